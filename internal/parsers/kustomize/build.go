package kustomize

import (
	"cmp"
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A Request asks for one build.
type Request struct {
	Dir string
	// Generate makes a folder without a kustomization build as Flux does: all manifests below it, with
	// each subfolder that has a kustomization taken whole. Flux also accepts an empty kustomization there.
	Generate bool
	// Ignore is what a generated kustomization leaves out.
	Ignore Ignore
	// Overrides holds kustomization fields that a deployer lays over the folder's own. Its lists, such
	// as patches and components, are appended, its maps are merged, and anything else replaces.
	Overrides *value.Value
	// At is the place that asks for the build, for gaps that have no better one.
	At graph.Location
}

// Build returns the objects of a build, and records its gaps. Each object is located at its document,
// then at the kustomizations that lead to it. Every folder that the build reads is marked as used.
func Build(ctx *load.Context, request Request) []kube.Object {
	query := buildQuery{Dir: path.Clean(request.Dir), Generate: request.Generate}
	if _, written := FileIn(ctx.Reader, query.Dir); !written {
		query.Ignore = request.Ignore
	}
	if request.Overrides.Len() > 0 {
		query.Overrides = string(encode(request.Overrides))
	}
	built := load.Get(ctx.Reader, query)
	if built.needsCharts {
		built = query.build(ctx.Reader, ctx)
	}
	return built.deliver(ctx, request.At)
}

// deliver hands a result, which may be shared, to one unit.
func (r result) deliver(ctx *load.Context, at graph.Location) []kube.Object {
	for _, gap := range r.gaps {
		if gap.At.IsZero() {
			gap.At = at
		}
		ctx.Gap(gap)
	}
	for _, violation := range r.violations {
		violation.At = cmp.Or(violation.At, at)
		ctx.Violation(violation)
	}
	for _, dir := range r.folders {
		ctx.Use(load.ManifestsIn(dir))
	}
	objects := slices.Clone(r.objects)
	for i := range objects {
		if len(objects[i].Locations) == 0 {
			objects[i].Locations = []graph.Location{at}
		}
	}
	return objects
}

var fileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// FileIn returns the kustomization file of a folder.
func FileIn(r *load.Reader, dir string) (string, bool) {
	for _, name := range fileNames {
		if file := path.Join(dir, name); r.IsFile(file) {
			return file, true
		}
	}
	return "", false
}

// A buildQuery lets the units of many clusters share one build.
type buildQuery struct {
	Dir       string
	Generate  bool
	Ignore    Ignore
	Overrides string
}

type result struct {
	objects []kube.Object
	// A gap in the overrides has no location.
	gaps       []graph.Gap
	violations []graph.Violation
	folders    []string
	// needsCharts means that nothing was built, since rendering a chart takes a unit's context.
	needsCharts bool
}

func (q buildQuery) Answer(r *load.Reader) result { return q.build(r, nil) }

func (q buildQuery) build(r *load.Reader, ctx *load.Context) result {
	var overrides *value.Value
	if documents, _ := value.ParseYAML([]byte(q.Overrides)); len(documents) > 0 {
		overrides = documents[0]
	}
	p := &plan{Reader: r, ctx: ctx, findings: &findings{}}
	root := p.root(q, overrides)
	if p.needsCharts {
		return result{needsCharts: true}
	}
	objects := p.run(root)
	slices.Sort(p.folders)
	return result{objects: objects, gaps: p.gaps, violations: p.violations, folders: slices.Compact(p.folders)}
}

// Transform applies the fields of a kustomization, such as patches and images, to objects that are at
// hand. The objects keep their locations. at is the place of the fields.
func Transform(ctx *load.Context, objects []kube.Object, fields *value.Value, at graph.Location) []kube.Object {
	p := &plan{Reader: ctx.Reader, ctx: ctx, findings: &findings{}}
	s := &scope{layer: &layer{}, dir: path.Dir(at.Path), overrides: fields}
	p.addObjects(s, objects, graph.Location{})
	p.planTransformers(s)
	objects = p.run(s.layer)
	return result{objects: objects, gaps: p.gaps}.deliver(ctx, at)
}
