package controllers

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
)

// declareAddOn makes the owner of a cloud's managed add-on an indirect owner of the same software's release and
// workloads.
func declareAddOn(ctx *load.Context, resource load.Resource) {
	owner, attribute := resource.Edge, resource.Attribute
	facts, ok := catalog.InCluster().AddOns[resource.Type]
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
	release := usualRelease(addOn, cluster)
	edge := kube.IndirectEdge(owner, graph.Owns, release)
	edge.Source, edge.LetGo = addOn.Chart, facts.LetGo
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

// meetAddOn lets the release of an unread chart meet the add-on of the same software, although it has
// another name than usual. One workload stands for all, and values may switch it off.
func meetAddOn(ctx *load.Context, release *graph.Edge, namespace graph.Term) {
	for _, facts := range catalog.InCluster().AddOns {
		for _, addOn := range facts.Known {
			if !addOn.FixedNames || addOn.Chart != release.Source {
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
