package flux

import (
	"cmp"
	"path"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// onResource makes the folder of a flux_bootstrap_git an entry point on its cluster.
func onResource(ctx *load.Context, resource load.Resource) {
	if resource.Type != "flux_bootstrap_git" {
		return
	}
	text := func(name string) *value.Value { return value.NewString(resource.Attribute(name).Text()) }
	scope := graph.Scope{Cluster: resource.Edge.Key.Cluster, Namespace: graph.Literal(text("namespace").Text())}
	deploySync(ctx, value.NewMap().With(text("url"), "url").With(resource.Attribute("path"), "path"), scope,
		resource.Edge)
}

// onUnreadChart follows the charts whose values point Flux at an entry point.
func onUnreadChart(ctx *load.Context, chart load.UnreadChart) {
	release := chart.Release
	switch path.Base(release.Source) {
	case "flux-instance":
		deployInstance(ctx, chart.Values().Get("instance"), release.Key.Namespace, release)
	case "flux2-sync":
		values := chart.Values()
		sync := values.Get("gitRepository", "spec").With(values.Get("kustomization", "spec", "path"), "path")
		sync = sync.With(value.FromTerm(release.Key.Name), "name").With(values.Get("kustomization", "spec"), "spec")
		deploySync(ctx, sync, release.Key.Scope, release)
	}
}

// deployInstance follows the spec of a FluxInstance.
func deployInstance(ctx *load.Context, spec *value.Value, namespace graph.Term, by *graph.Edge) {
	if spec.Get("cluster", "multitenant").IsTrue() {
		ctx.Publish(lockdownTopic(by.Key.Cluster), load.Object{Edge: by})
	}
	if sync := spec.Get("sync"); sync.Kind() == value.Map {
		sync = sync.With(spec.Get("kustomize", "patches"), "patches")
		deploySync(ctx, sync, graph.Scope{Cluster: by.Key.Cluster, Namespace: namespace}, by)
	}
}

// deploySync deploys the source and the pruning Kustomization that are made for a url and a path. Under
// spec and patches, sync may hold more fields of the Kustomization, and the installer's patches.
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
	job.Spec = job.Spec.Merge(sync.Get("spec").Or(nil))
	job.Spec = job.patched(ctx, sync.Get("patches"), by.At())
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
	if _, mapped := ctx.Mapped(made.Spec.Get("url").Text()); !mapped {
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
		if kube.Is(k.Key, group, kind) && metadata.Get("name").Text() == k.Key.Name.Text &&
			metadata.Get("namespace").Text() == k.Key.Namespace.Text {
			return object.Body.Get("spec")
		}
	}
	return nil
}
