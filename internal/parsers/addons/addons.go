// Package addons adds what a cloud's managed add-on installs in its cluster.
package addons

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Declare makes the owner of an add-on an indirect owner of the same software's release and
// workloads. kind is the Terraform type; for most it does nothing.
func Declare(ctx *load.Context, owner *graph.Edge, kind string, attribute func(name string) *value.Value) {
	facts, ok := catalog.InCluster().AddOns[kind]
	if !ok {
		return
	}
	addOn, ok := facts.Known[attribute(facts.Name).Text()]
	if !ok {
		return
	}
	named := attribute(facts.Cluster)
	cluster := named.Term(ctx.Unit.ID, "cluster of "+owner.Address)
	if key, isReference := named.Ref(); isReference {
		cluster = key.Name
	}
	Own(ctx, owner, addOn, cluster, facts.LetGo)
}

// Own adds the edges for one add-on in a cluster.
func Own(ctx *load.Context, owner *graph.Edge, addOn catalog.AddOn, cluster graph.Term, letGo string) {
	release := usualRelease(addOn, cluster)
	edge := kube.IndirectEdge(owner, graph.Owns, release)
	edge.Content, edge.LetGo = addOn.Chart, letGo
	ctx.Edge(edge)
	edge.Release = &release
	for _, workload := range addOn.Workloads {
		edge.Key = workloadKey(workload, release.Scope)
		ctx.Edge(edge)
	}
	for _, name := range addOn.ConfigMaps {
		edge.Key = graph.Key{Kind: "ConfigMap", Name: graph.Literal(name), Scope: release.Scope}
		ctx.Edge(edge)
	}
}

// Installed lets the release of an unread chart meet the add-on of the same software, although it has
// another name than usual. One workload stands for all, and values may switch it off.
func Installed(ctx *load.Context, release *graph.Edge, namespace graph.Term) {
	for _, facts := range catalog.InCluster().AddOns {
		for _, addOn := range facts.Known {
			if !addOn.FixedNames || addOn.Chart != release.Content {
				continue
			}
			if usual := usualRelease(addOn, release.Key.Cluster); release.Key != usual && namespace == usual.Namespace {
				edge := kube.IndirectEdge(release, graph.Owns, workloadKey(addOn.Workloads[0], usual.Scope))
				edge.Maybe, edge.Release = true, &release.Key
				ctx.Edge(edge)
			}
		}
	}
}

func usualRelease(addOn catalog.AddOn, cluster graph.Term) graph.Key {
	return kube.ReleaseKey(cluster, graph.Literal(addOn.Namespace), graph.Literal(addOn.Chart))
}

func workloadKey(workload string, scope graph.Scope) graph.Key {
	kind, name, _ := strings.Cut(workload, "/")
	return graph.Key{Group: "apps", Kind: kind, Name: graph.Literal(name), Scope: scope}
}
