package flux

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/value"
)

// A helmRelease is the unit of a HelmRelease. It owns its release whether or not the chart is on disk.
type helmRelease struct{ declaration }

func (h helmRelease) Prepare(ctx *load.Context, head *load.UnitInfo) {
	h.followKubeConfig(ctx, head)
	if c := h.chart(ctx); c.path != "" {
		head.Path = c.path
	}
}

func (h helmRelease) Load(ctx *load.Context) {
	h.describe(ctx, "helm-controller")
	c := h.chart(ctx)
	namespace := termOr(ctx, h.Spec, "targetNamespace", h.Key.Namespace)
	key := kube.ReleaseKey(ctx.Unit.Target.Cluster, termOr(ctx, h.Spec, "storageNamespace", h.Key.Namespace),
		h.releaseName(ctx))
	edge := ctx.Edge(graph.Edge{
		Key: key, Verb: graph.Owns, Address: releaseAddress(key), Locations: []graph.Location{ctx.Unit.At},
		Source: c.name, Deletion: h.deletion(c.name, namespace),
	})
	installation := helm.Installation{
		Chart: c.remote, Release: edge, Namespace: namespace, Values: func() []*value.Value { return h.values(ctx) },
		Unpinned: graph.Violation{Code: graph.UnpinnedHelmRelease, Setting: c.pin},
	}
	if c.remote == (graph.Ref{}) {
		installation.Dir, installation.Gap = c.path, c.gap
	}
	if _, found := helm.Install(ctx, installation); !found {
		return
	}
	files := c.values(ctx)
	release := helm.Release{
		Chart: c.path, Name: key.Name, Namespace: namespace, Values: slices.Concat(files, h.values(ctx)),
		SkipDefaults: h.replacesDefaults(files),
		At:           ctx.Unit.At,
		SkipCRDs:     h.Spec.Get("install", "crds").Text() == "Skip" || h.Spec.Get("install", "skipCRDs").IsTrue(),
		ReplacesCRDs: h.Spec.Get("upgrade", "crds").Text() == "CreateReplace",
	}
	delivery := kube.Delivery{
		Namespace: namespace, Labels: h.labelSite(ctx), Edge: graph.Edge{Release: &key, Maybe: c.assumed},
	}
	delivery.Edge.Deletion = catalog.Deletion("flux-release-object")
	if h.Spec.Get("suspend").IsTrue() {
		delivery.Adjust = func(_ kube.Object, edge *graph.Edge) {
			edge.Paths = graph.Without(edge.Paths, graph.Cascade)
		}
	}
	helm.Apply(ctx, release, h.postRender(ctx, helm.Render(ctx, release)), delivery)
}

// replacesDefaults reports whether valuesFiles takes the place of the chart's values.yaml. Where a file was not
// read, the defaults are the best that is known of it.
func (h helmRelease) replacesDefaults(files []*value.Value) bool {
	return len(files) > 0 && !slices.ContainsFunc(
		slices.Concat(files, h.Spec.Get("chart", "spec", "valuesFiles").Items()), (*value.Value).IsUnknown)
}

func releaseAddress(key graph.Key) string {
	if key.Name.IsLiteral() {
		return key.String()
	}
	return "its release"
}

func (h helmRelease) releaseName(ctx *load.Context) graph.Term {
	name := termOr(ctx, h.Spec, "releaseName", graph.Term{})
	if name.IsZero() {
		name = h.Key.Name
		if target := termOr(ctx, h.Spec, "targetNamespace", graph.Term{}); target.IsLiteral() && name.IsLiteral() {
			name = graph.Literal(target.Text + "-" + name.Text)
		} else if !target.IsZero() {
			name = graph.Symbol(target.Text + "-" + name.Text)
		}
	}
	const longest, kept, digits = 53, 40, 12
	if name.IsLiteral() && len(name.Text) > longest {
		sum := sha256.Sum256([]byte(name.Text))
		name.Text = name.Text[:kept] + "-" + hex.EncodeToString(sum[:])[:digits]
	}
	return name
}

func (h helmRelease) deletion(chart string, namespace graph.Term) graph.Deletion {
	deletion := catalog.Deletion("flux-release")
	deletion.Fixed = graph.Arguments{}
	strategy := h.Spec.Get("upgrade", "chartNameChangeStrategy")
	if chart != "" && strategy.Text() != "InPlaceUpdate" && !strategy.IsUnknown() {
		deletion.Fixed["chart"] = graph.FixedAt(chart)
	}
	if namespace.IsLiteral() {
		deletion.Fixed["targetNamespace"] = graph.FixedAt(namespace.Text)
	}
	if h.Spec.Get("suspend").IsTrue() {
		deletion.Paths = graph.Without(deletion.Paths, graph.Cascade)
	}
	return deletion
}

// postRender applies postRenderers and commonMetadata. Helm hands neither hooks nor the crds folder to a post-renderer.
func (h helmRelease) postRender(ctx *load.Context, rendered []helm.Rendered) []helm.Rendered {
	rendered = slices.Clone(rendered)
	for _, renderer := range h.Spec.Get("postRenderers").Items() {
		var objects []kube.Object
		maybe := map[graph.Location]bool{}
		rendered = slices.DeleteFunc(rendered, func(r helm.Rendered) bool {
			if r.Hook || r.CRDsFolder {
				return false
			}
			objects, maybe[r.Locations[0]] = append(objects, r.Object), maybe[r.Locations[0]] || r.Maybe
			return true
		})
		for _, object := range kustomize.Transform(ctx, objects, currentFields(renderer.Get("kustomize")),
			ctx.Unit.At) {
			rendered = append(rendered, helm.Rendered{Object: object, Maybe: maybe[object.Locations[0]]})
		}
	}
	for i := range rendered {
		rendered[i].Body = h.withCommonMetadata(rendered[i].Body)
	}
	return rendered
}

// currentFields keeps the fields of a post-renderer that today's API has.
func currentFields(fields *value.Value) *value.Value {
	return value.NewMap().With(fields.Get("patches"), "patches").With(fields.Get("images"), "images")
}
