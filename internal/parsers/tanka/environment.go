package tanka

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/jsonnet"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// An environment is the job of one unit.
type environment struct {
	File, Project string
	// Static is true for a main.jsonnet with a spec.json. Otherwise Name picks one of the file's Environment objects.
	Static bool
	Name   string
}

func (e environment) info() load.UnitInfo {
	info := load.UnitInfo{Engine: engineName, Name: e.File, Variant: e.Name, Path: e.File, At: graph.File(e.File)}
	if path.Base(e.File) == mainFile {
		info.Name, info.Path = path.Dir(e.File), path.Dir(e.File)
	}
	return info
}

func (e environment) candidate() load.Candidate {
	// An Application that evaluates the file itself takes its place.
	return load.Candidate{Spec: load.Spec{UnitInfo: e.info(), Job: e}, Source: jsonnet.Source(e.File)}
}

func (e environment) specFile() string { return path.Join(path.Dir(e.File), specFile) }

// environmentsIn defines a function that lists Environment objects. It evaluates none of their data.
const environmentsIn = `
local environments(v) =
  if std.isArray(v) then std.flatMap(environments, v)
  else if !std.isObject(v) then []
  else if !std.objectHas(v, 'apiVersion') || !std.objectHas(v, 'kind') then environments(std.objectValues(v))
  else if v.kind == 'Environment' && std.startsWith(v.apiVersion, 'tanka.dev/') then [v]
  else [];
`

// program takes nil where charts and overlays do not matter.
func (e environment) program(r *load.Reader, tools *renderers) jsonnet.Program {
	base := path.Dir(e.File)
	program := jsonnet.Program{
		File: e.File, Natives: tools.natives(), ImportFix: "run jb install, if it is a dependency",
		Libraries: []string{
			base, path.Join(e.Project, "lib"), path.Join(base, "vendor"), path.Join(e.Project, "vendor"),
		},
		Builtins: map[string]string{"tk": `{ env: std.extVar("tanka.dev/environment") }`},
	}
	vars := r.SettingsFor(e.info()).Vars
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		program.Externals = append(program.Externals, jsonnet.Variable{Name: name, Text: vars[name]})
		program.Arguments = append(program.Arguments, jsonnet.Variable{Name: name, Text: vars[name], Optional: true})
	}
	if e.Static {
		program.Externals = append(program.Externals, jsonnet.Code("tanka.dev/environment", e.staticObject(r)))
	}
	return program
}

// staticObject is spec.json as Tanka completes it.
func (e environment) staticObject(r *load.Reader) *value.Value {
	written := r.Document(e.specFile()).Body
	inProject := strings.TrimPrefix(e.File, e.Project+"/")
	defaults := value.NewMap().With(value.NewString("default"), "spec", "namespace").
		With(value.NewMap(), "metadata", "labels")
	return defaults.Merge(written).With(value.NewString(path.Dir(inProject)), "metadata", "name").
		With(value.NewString(inProject), "metadata", "namespace")
}

// pick returns an expression over the unit's Environment object, which it has as e.
func (e environment) pick(expression string) string {
	name, _ := json.Marshal(e.Name) // any string can be
	return environmentsIn + "[" + expression + " for e in environments(main) if e.metadata.name == " + string(name) +
		"]"
}

// spec is nil for an inline environment that cannot be evaluated.
func (e environment) spec(r *load.Reader) *value.Value {
	if e.Static {
		return e.staticObject(r).Get("spec")
	}
	return load.Get(r, inlineSpec(e))
}

type inlineSpec environment

// Answer implements load.Query.
func (q inlineSpec) Answer(r *load.Reader) *value.Value {
	program := environment(q).program(r, nil)
	program.Select = environment(q).pick("std.get(e, 'spec', {})")
	if specs := jsonnet.Evaluate(r, program).Value.Items(); len(specs) > 0 {
		return specs[0]
	}
	return nil
}

// Prepare implements load.Preparer.
func (e environment) Prepare(ctx *load.Context, info *load.UnitInfo) {
	spec := e.spec(ctx.Reader)
	contexts := spec.Get("contextNames").Texts()
	if server := spec.Get("apiServer").Text(); server != "" {
		info.Cluster, info.ClusterReason = kube.ServerCluster(e.Project, server), "the environment's apiServer"
	} else if len(contexts) > 0 {
		info.Cluster = kube.ContextCluster(e.Project, strings.Join(contexts, " or "))
		info.ClusterReason = "the environment's contextNames"
	}
}

// Load implements load.Job.
func (e environment) Load(ctx *load.Context) {
	at := ctx.Unit.At
	if e.Static {
		at = graph.File(e.specFile())
	}
	if spec := e.spec(ctx.Reader); spec != nil {
		namespace := spec.Get("namespace").Or(value.NewString("default")).Term(ctx.Unit.ID, "namespace")
		ctx.Unit.Target.Namespace = ctx.Evidence("namespace", namespace, "the environment's spec", at)
	}
	var objects []kube.Object
	doubted := map[*value.Value]bool{}
	for _, manifest := range e.manifests(ctx) {
		objects = append(objects, kube.Object{Body: manifest.Body, Locations: manifest.Locations})
		doubted[manifest.Body] = manifest.Maybe
	}
	// tk apply deletes nothing, so there are no delete paths.
	kube.Apply(ctx, objects, kube.Delivery{
		Labels: graph.LabelSite{At: at, Where: "spec.resourceDefaults.labels of the environment"},
		Adjust: func(object kube.Object, edge *graph.Edge) { edge.Maybe = edge.Maybe || doubted[object.Body] },
	})
}

func (e environment) manifests(ctx *load.Context) []load.Manifest {
	tools := &renderers{ctx: ctx, origins: map[objectName]origin{}}
	program, spec := e.program(ctx.Reader, tools), e.spec(ctx.Reader)
	if e.Static {
		for _, gap := range ctx.Document(e.specFile()).Gaps {
			ctx.Gap(gap)
		}
	} else {
		program.Select = e.pick("std.get(e, 'data', {})")
	}
	objects := jsonnet.Objects(ctx.Reader, e.File, jsonnet.Load(ctx, program))
	return lists.Map(objects, func(object kube.Object) load.Manifest {
		from := tools.origins[nameOf(object.Body)]
		return load.Manifest{
			Body: withDefaults(object.Body, spec), Locations: slices.Concat(from.locations, object.Locations),
			Maybe: from.maybe,
		}
	})
}

func withDefaults(body, spec *value.Value) *value.Value {
	for _, field := range []string{"labels", "annotations"} {
		if defaults := spec.Get("resourceDefaults", field); defaults.Len() > 0 {
			body = body.With(defaults.Merge(body.Get("metadata", field).Or(nil)), "metadata", field)
		}
	}
	return body
}
