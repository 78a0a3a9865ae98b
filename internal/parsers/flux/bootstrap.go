package flux

import (
	"cmp"
	"path"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A Bootstrap installs Flux on a cluster and points it at a folder, as flux_bootstrap_git does.
type Bootstrap struct {
	// URL is the repository's address, or "" when it is unknown. Path is relative to that repository.
	URL, Path string
	Namespace string
	Cluster   graph.Term
	// By is the bootstrapping unit's edge for the bootstrap itself.
	By *graph.Edge
}

// Deploy makes the folder an entry point on the cluster, deployed by the calling unit.
func (b Bootstrap) Deploy(ctx *load.Context) {
	namespace := graph.Literal(cmp.Or(b.Namespace, systemName))
	sync := value.NewMap().With(value.NewString(b.URL), "url").With(value.NewString(b.Path), "path")
	deploySync(ctx, sync, graph.Scope{Cluster: b.Cluster, Namespace: namespace}, b.By)
}

// Installed follows the charts whose values point Flux at an entry point, although they are remote.
// It does nothing for any other chart. release is the calling unit's edge for the release.
func Installed(ctx *load.Context, chart string, values *value.Value, release *graph.Edge) {
	switch path.Base(chart) {
	case "flux-instance":
		deployInstance(ctx, values.Get("instance"), release.Key.Namespace, release)
	case "flux2-sync":
		sync := values.Get("gitRepository", "spec").With(values.Get("kustomization", "spec", "path"), "path")
		deploySync(ctx, sync.With(value.FromTerm(release.Key.Name), "name"), release.Key.Scope, release)
	}
}

// deployInstance follows the spec of a FluxInstance.
func deployInstance(ctx *load.Context, spec *value.Value, namespace graph.Term, by *graph.Edge) {
	if spec.Get("cluster", "multitenant").IsTrue() {
		ctx.Publish(lockdownTopic(by.Key.Cluster), load.Object{Edge: by})
	}
	if sync := spec.Get("sync"); sync.IsSet() {
		deploySync(ctx, sync, graph.Scope{Cluster: by.Key.Cluster, Namespace: namespace}, by)
	}
}

// deploySync deploys the source and the pruning Kustomization that are made for a url and a path.
func deploySync(ctx *load.Context, sync *value.Value, scope graph.Scope, by *graph.Edge) {
	if !scope.Namespace.IsLiteral() {
		scope.Namespace = graph.Literal(systemName)
	}
	name := graph.Literal(cmp.Or(sync.Get("name").Text(), scope.Namespace.Text))
	sourceKey := graph.Key{Kind: cmp.Or(sync.Get("kind").Text(), gitRepository), Name: name, Scope: scope}
	job := kustomization{
		declaration: declaration{
			Key:  graph.Key{Kind: "Kustomization", Group: kustomizeGroup, Name: name, Scope: scope},
			Spec: value.NewMap().With(sync.Get("path"), "path").With(value.NewBool(true), "prune"),
		},
		Made: &fluxSource{declaration: declaration{sourceKey, value.NewMap().With(sync.Get("url"), "url")}},
	}
	head := load.Object{Edge: by}.Child(engineName)
	head.Name, head.Cluster = job.Key.String(), scope.Cluster
	ctx.Deploy(load.Spec{UnitInfo: head, Job: job})
}

// settleCluster publishes the source that was made, and records that the folder is the cluster's entry point.
func (k kustomization) settleCluster(ctx *load.Context, found location) {
	if len(found.names) == 0 {
		return
	}
	made := k.Made.declaration
	if _, mapped := ctx.Remotes().Locate(made.Spec.Get("url").Text()); !mapped {
		made.Spec = value.NewMap() // the entry point was found here all the same
	}
	made.Key.Cluster = ctx.Unit.Target.Cluster
	publishMade(ctx, made, []graph.Location{ctx.Unit.At})
	if ctx.Unit.Parent != "" {
		ctx.SameCluster(k.Key.Cluster, ctx.Unit.Target.Cluster)
		ctx.SameCluster(ctx.Unit.Target.Cluster, entryCluster(found.names[0]))
	}
}

// writtenAmong returns the spec with which the folder itself declares the Kustomization that was made.
func (k kustomization) writtenAmong(objects []kube.Object) *value.Value {
	for _, object := range objects {
		group, kind := kube.GroupKind(object.Body)
		metadata := object.Body.Get("metadata")
		if kube.Is(k.Key, group, kind) && metadata.Get("name").Text() == k.Key.Name.Text && metadata.Get("namespace").Text() == k.Key.Namespace.Text {
			return object.Body.Get("spec")
		}
	}
	return nil
}
