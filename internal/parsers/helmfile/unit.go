package helmfile

import (
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A job is one unit of a run.
type job struct {
	Run  run
	Role role
}

// A role says which part of a run a unit is.
type role struct {
	// Release is an index of the plan's releases, or noRelease for the unit that only holds the gaps of the files.
	Release int
	Needs   []string
	// Presumed is true for an environment that may never be applied.
	Presumed bool
}

const noRelease = -1

// masked keeps what is unknown out of the name of a unit.
func masked(text string) string {
	if value.NewString(text).IsUnknown() || isSecretReference(text) {
		return "?"
	}
	return text
}

func (r *release) label() string {
	return path.Join(masked(r.text("namespace")), masked(r.text("name")))
}

// cluster gives releases with no context the one that is current when their environment is applied.
func (r *release) cluster(project, environment string) (cluster graph.Term, reason string) {
	switch {
	case r.context == "":
		return graph.Symbol("current context of " + project + " in " + environment), "the current kubeconfig context"
	case masked(r.context) != r.context:
		return graph.Symbol("context " + load.Digest(project, environment, r.context)), "its kubeContext"
	default:
		return kube.ContextCluster(project, r.context), "its kubeContext"
	}
}

// Load implements load.Job.
func (j job) Load(ctx *load.Context) {
	p := load.Get(ctx.Reader, j.Run)
	if j.Role.Release == noRelease {
		for _, gap := range p.gaps {
			ctx.Gap(gap)
		}
		return
	}
	each := p.releases[j.Role.Release]
	r := each.either()
	j.place(ctx, r)
	dir, ref := r.locateChart(ctx)
	if each.uninstalls() {
		// The unit stays, with nothing in it. That is what tells an uninstall from a release that is left running.
		if dir != "" {
			ctx.Use(load.ManifestsIn(dir))
		}
		return
	}
	for _, need := range j.Role.Needs {
		ctx.Unit.Needs = append(ctx.Unit.Needs, graph.Dependency{Unit: need, At: r.at})
	}
	chain, deletion := r.chain(), catalog.Deletion(engineName)
	key := kube.ReleaseKey(ctx.Unit.Target.Cluster, ctx.Unit.Target.Namespace, r.term(ctx, "name"))
	owner := ctx.Edge(graph.Edge{
		Key: key, Verb: graph.Owns, Address: "release " + r.label(), Locations: chain, Presumed: j.Role.Presumed,
		Source: chartName(ctx.Reader, dir, ref), Deletion: graph.Deletion{Paths: deletion.Paths, LetGo: deletion.LetGo},
	})
	chart, rendered := each.render(ctx, j.Run, helm.Installation{Dir: dir, Chart: ref, Release: owner})
	helm.Apply(ctx, chart, rendered, kube.Delivery{Edge: graph.Edge{Locations: chain, Presumed: j.Role.Presumed}})
}

func (r *release) term(ctx *load.Context, key string) graph.Term {
	return hideUnknowns(r.spec.Get(key)).Term(ctx.Unit.ID, key)
}

// place completes the unit's target with what the configuration says about its entry point.
func (j job) place(ctx *load.Context, r *release) {
	target, declared := &ctx.Unit.Target, settingsFor(ctx.Reader, j.Run.File, j.Run.Environment)
	cluster := target.Cluster
	if r.standsApart && declared.Cluster == ctx.Settings.Cluster {
		cluster, _ = r.cluster(j.Run.Project, j.Run.Environment)
	} else if declared.Cluster != "" && ctx.Settings.Cluster == "" {
		cluster = graph.Literal(declared.Cluster)
	}
	if cluster != target.Cluster {
		target.Cluster = cluster
		ctx.Unit.Evidence = slices.DeleteFunc(ctx.Unit.Evidence, func(e graph.Evidence) bool {
			return e.Part == "cluster"
		})
		ctx.Evidence("cluster", cluster, "its kubeContext, or what is declared for its entry point", r.at)
	}
	if r.text("namespace") != "" {
		target.Namespace = ctx.Evidence("namespace", r.term(ctx, "namespace"), "the release's namespace", r.at)
	}
	if declared.Namespace != "" {
		target.Namespace = target.Namespace.Or(graph.Literal(declared.Namespace))
	}
	target.Namespace = target.Namespace.Or(graph.Symbol("namespace of " + target.Cluster.String()))
}
