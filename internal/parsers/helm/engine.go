// Package helm renders local Helm charts. It is the only package that imports Helm.
//
// Helm's engine has no way to bound a render, so it runs in a worker process: see render.go. Nor can it replace a
// function, so templates are rewritten before it sees them: see instrument.go. Nor does it keep what it has
// parsed, so a shortcut comes first: see parsed.go. Unknown inputs and random functions take stand-ins, and further
// renders show what depends on them: see compare.go.
package helm

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Engine makes standalone units of the charts that nothing installs.
var Engine = load.Engine{Find: find}

const (
	engineName = "helm"
	// ChartFile is the file that makes a folder a chart.
	ChartFile = "Chart.yaml"
)

func find(r *load.Reader) []load.Candidate {
	var dirs []string
	for _, file := range r.Inventory() {
		if path.Base(file) == ChartFile && !isSubchart(r, path.Dir(file)) {
			dirs = append(dirs, path.Dir(file))
		}
	}
	return slices.Concat(load.Map(r, dirs, candidatesIn)...)
}

func isSubchart(r *load.Reader, dir string) bool {
	holder := path.Dir(dir)
	return path.Base(holder) == "charts" && r.IsFile(path.Join(path.Dir(holder), ChartFile))
}

var libraryType = regexp.MustCompile(`(?mi)^type:\s*["']?library\b`)

func candidatesIn(r *load.Reader, dir string) []load.Candidate {
	file := path.Join(dir, ChartFile)
	text, _ := r.Read(file) // loading reports a failed read
	if libraryType.Match(text) {
		return nil
	}
	plain := load.Candidate{Round: load.Charts, Source: load.ManifestsIn(dir)}
	plain.UnitInfo = load.UnitInfo{Engine: engineName, Name: dir, Path: dir, At: graph.File(file), Standalone: true}
	settings := r.SettingsFor(plain.UnitInfo)
	deploys := mayDeploy(r, path.Join(dir, "templates"), 0)
	var variants []variant
	for _, configured := range settings.Variants {
		variants = append(variants, variant{name: configured.Name})
	}
	if len(variants) == 0 && len(settings.Values) == 0 {
		variants = variantsByFile(r, dir, deploys)
	}
	if len(variants) == 0 {
		variants = []variant{{}}
	}
	switch {
	case settings.Release != "" || len(settings.Values) > 0 || len(settings.Variants) > 0:
		plain.Round, plain.Source = load.Roots, load.Source{}
	case deploys:
		plain.Round = load.Deployers
	default:
		plain.Template = variants[0].name == "" && settings.Cluster == "" && convention.IsPublishedChart(text)
	}
	candidates := make([]load.Candidate, len(variants))
	for i, variant := range variants {
		candidates[i] = plain
		candidates[i].Variant, candidates[i].Job = variant.name, standalone{Chart: dir, ValuesFile: variant.file}
	}
	return candidates
}

func mayDeploy(r *load.Reader, dir string, depth int) bool {
	const deepest = 8 // ends a walk through linked folders
	for _, entry := range r.List(dir) {
		name := path.Join(dir, entry.Name)
		if entry.Dir {
			if depth < deepest && mayDeploy(r, name, depth+1) {
				return true
			}
		} else if text, _ := r.Read(name); kube.MayDeploy(text) &&
			!bytes.Contains(text, []byte("kind: CustomResourceDefinition")) {
			return true
		}
	}
	return false
}

type variant struct{ name, file string }

// variantsByFile lists the values files that are named after an environment. A chart that deploys
// others has one file for each cluster, so there the siblings of such a file count whatever their name.
func variantsByFile(r *load.Reader, dir string, deploys bool) []variant {
	var all []variant
	add := func(name, file string) {
		if !convention.IsSharedValues(name) &&
			!slices.ContainsFunc(all, func(v variant) bool { return v.name == name }) {
			all = append(all, variant{name, file})
		}
	}
	for _, entry := range r.List(dir) {
		if name := convention.ValuesVariant(entry.Name); name != "" && !entry.Dir {
			add(name, entry.Name)
		}
	}
	for _, folder := range convention.ValuesFolders {
		for _, entry := range r.List(path.Join(dir, folder)) {
			file := path.Join(folder, entry.Name)
			if nested := path.Join(file, "values.yaml"); entry.Dir && r.IsFile(path.Join(dir, nested)) {
				add(entry.Name, nested)
			} else if load.HasExtension(file, ".yaml", ".yml") && !entry.Dir {
				add(strings.TrimPrefix(strings.TrimSuffix(entry.Name, path.Ext(file)), "values-"), file)
			}
		}
	}
	named := slices.DeleteFunc(slices.Clone(all), func(v variant) bool {
		return convention.EnvironmentIn(v.name) == ""
	})
	if deploys && len(named) > 0 {
		return all
	}
	return named
}

// A standalone is a chart that a person or pipeline installs.
type standalone struct {
	Chart string
	// ValuesFile is relative to the chart. The configuration's values replace it.
	ValuesFile string
}

func (s standalone) Load(ctx *load.Context) {
	release := Release{
		Chart: s.Chart, Name: ctx.Symbol("release"), Namespace: ctx.Unit.Target.Namespace.Or(ctx.Symbol("namespace")),
		At: ctx.Unit.At,
	}
	files := ctx.Settings.Values
	if files == nil && s.ValuesFile != "" {
		files = []string{s.ValuesFile}
	}
	for _, file := range files {
		release.Values = append(release.Values, ReadValues(ctx, path.Join(s.Chart, file), release.At))
	}
	if name := ctx.Settings.Release; name != "" {
		release.Name = graph.Literal(name)
		key := kube.ReleaseKey(ctx.Unit.Target.Cluster, release.Namespace, release.Name)
		ctx.Edge(graph.Edge{
			Key: key, Verb: graph.Owns, Address: key.String(), Locations: []graph.Location{release.At},
			Source: ChartName(ctx.Reader, s.Chart),
		})
	}
	Job{release}.Load(ctx)
}

// ReadValues returns the values in a file. When it cannot be read, it records a gap and they are unknown.
func ReadValues(ctx *load.Context, file string, at graph.Location) *value.Value {
	read := load.Get(ctx.Reader, valuesFile(file))
	switch {
	case read.err != nil:
		ctx.Gap(load.ReadGap(at, file, read.err))
	case read.syntax != nil:
		ctx.Gap(load.SyntaxGap(file, read.syntax))
	}
	return read.values
}

type valuesFile string

type valuesRead struct {
	values *value.Value
	err    error
	syntax *value.SyntaxError
}

func (f valuesFile) Answer(r *load.Reader) valuesRead {
	text, err := r.Read(string(f))
	if err != nil {
		return valuesRead{values: value.NewUnknown(""), err: err}
	}
	values, syntax := ParseValues(text)
	return valuesRead{values: values, syntax: syntax}
}

// ParseValues reads the text of a values file. The values are unknown when it is broken.
func ParseValues(text []byte) (*value.Value, *value.SyntaxError) {
	documents, errs := value.ParseYAML(text)
	if len(errs) > 0 {
		return value.NewUnknown(""), errs[0]
	}
	values := value.NewMap()
	for _, document := range documents {
		if document.Kind() != value.Map && !document.IsUnknown() {
			return value.NewUnknown(""), &value.SyntaxError{Line: document.Line(), Cause: "values must be a map"}
		}
		values = values.Merge(document)
	}
	return values, nil
}
