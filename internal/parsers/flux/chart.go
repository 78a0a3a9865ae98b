package flux

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A chart is what a HelmRelease installs.
type chart struct {
	// name is "" when it is unknown, and path when the chart is not on disk.
	name, path string
	assumed    bool
	// remote names a chart in a repository or registry, and pin is the field that takes its version.
	remote graph.Ref
	pin    string
	// gap says why a chart that is not remote is not on disk.
	gap graph.Gap
	// valuesFiles are in the tree.
	valuesFiles []string
}

// chart finds the chart. Installing it records the gap.
func (h helmRelease) chart(ctx *load.Context) chart {
	reference := h.Spec.Get("chartRef")
	if !reference.IsSet() {
		return h.chartFrom(ctx, h.Spec.Get("chart", "spec"))
	}
	from := h.source(ctx, reference)
	switch url := from.Spec.Get("url").Text(); {
	case from.Key.Kind == "HelmChart" && from.Spec != nil:
		return from.chartFrom(ctx, from.Spec)
	case url != "":
		pinned := from.Spec.Get("ref")
		repository, name := path.Split(strings.TrimSuffix(source.PrintableURL(url), "/"))
		c := chart{name: name, pin: "spec.ref.tag or spec.ref.digest of " + formatKey(from.Key)}
		version := pinned.Get("digest").Or(pinned.Get("semver")).Or(pinned.Get("tag")).Or(value.NewString("latest"))
		c.remote = helm.Ref(strings.TrimSuffix(repository, "/"), name, version)
		c.path, _ = ctx.Resolve(c.remote)
		return c
	default:
		return chartAt(ctx, from.locate(ctx, nil))
	}
}

// chartFrom follows the spec of a HelmChart.
func (d declaration) chartFrom(ctx *load.Context, spec *value.Value) chart {
	from, name := d.source(ctx, spec.Get("sourceRef")), spec.Get("chart")
	if from.Key.Kind != "HelmRepository" {
		c := chartAt(ctx, from.locate(ctx, name))
		if c.name == "" && inside(name.Text()) != "." {
			c.name = path.Base(name.Text())
		}
		for _, file := range spec.Get("valuesFiles").Items() {
			if found := from.locate(ctx, file).names; len(found) > 0 &&
				(ctx.IsFile(found[0]) || !spec.Get("ignoreMissingValuesFiles").IsTrue()) {
				c.valuesFiles = append(c.valuesFiles, found[0])
			}
		}
		return c
	}
	c := chart{name: name.Text(), pin: "chart.spec.version"}
	switch url := from.Spec.Get("url").Text(); {
	case url == "":
		c.gap = from.missing()
		c.gap.At, c.gap.Ref = ctx.Unit.At, helm.Ref("", c.name, spec.Get("version"))
	case c.name == "":
		ctx.Gap(graph.Gap{At: ctx.Unit.At, Cause: "chart's name depends on an unknown value"})
	default:
		c.remote = helm.Ref(url, c.name, spec.Get("version"))
		c.path, _ = ctx.Resolve(c.remote)
	}
	for _, file := range spec.Get("valuesFiles").Texts() {
		c.valuesFiles = append(c.valuesFiles, path.Join(c.path, inside(file)))
	}
	return c
}

func chartAt(ctx *load.Context, found location) chart {
	if len(found.names) == 0 && len(found.gaps) == 1 {
		gap := found.gaps[0]
		gap.At = ctx.Unit.At
		return chart{gap: gap}
	}
	found.report(ctx, nil)
	if len(found.names) == 0 {
		return chart{}
	}
	dir := found.names[0]
	if !exists(ctx, dir) {
		ctx.Gap(graph.Gap{At: ctx.Unit.At, Cause: "chart does not exist", Source: dir})
		return chart{}
	}
	return chart{name: helm.ChartName(ctx.Reader, dir), path: dir, assumed: found.assumed}
}

func (c chart) values(ctx *load.Context) []*value.Value {
	var layers []*value.Value
	for _, file := range c.valuesFiles {
		layers = append(layers, helm.ReadValues(ctx, file, ctx.Unit.At))
	}
	return layers
}

// values returns valuesFrom and then values. What a Secret holds is unknown.
func (h helmRelease) values(ctx *load.Context) []*value.Value {
	var layers, clashes []*value.Value
	inline := h.Spec.Get("values")
	for _, reference := range h.Spec.Get("valuesFrom").Items() {
		key, data := h.data(ctx, reference)
		entry := data.Get(reference.Get("valuesKey").Or(value.NewString("values.yaml")).Raw())
		hidden := entry.Kind() == value.Unknown || strings.HasPrefix(entry.Raw(), "ENC[")
		if hidden {
			entry = value.NewSecret()
		}
		switch target := reference.Get("targetPath").Raw(); {
		case !entry.IsSet():
		case target != "":
			layers = append(layers, helm.Set(nil, target, entry, false))
			// Flux's documentation and its code disagree on which of the two wins.
			if inline.Get(strings.Split(target, ".")...).IsSet() {
				clashes = append(clashes, helm.Set(nil, target, value.NewUnknown(""), false))
			}
		case hidden:
			ctx.Gap(unreadData(ctx, key, "values"))
			layers = append(layers, entry)
		default:
			layer, err := helm.ParseValues([]byte(entry.Raw()))
			layers = append(layers, layer)
			if err != nil {
				ctx.Gap(graph.Gap{At: ctx.Unit.At, Cause: "values do not parse", Source: formatKey(key)})
			}
		}
	}
	if inline.IsSet() {
		layers = append(layers, inline)
	}
	return append(layers, clashes...)
}
