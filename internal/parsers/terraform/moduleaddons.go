package terraform

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// declareAddOns adds the add-ons that the call of a well-known, unread cluster module asks for.
func (d *declarer) declareAddOns(in *instance, call *graph.Edge) {
	address := strings.TrimPrefix(strings.TrimPrefix(call.Source, "registry.terraform.io/"), "registry.opentofu.org/")
	types := catalog.InCluster().AddOns
	for _, kind := range slices.Sorted(maps.Keys(types)) {
		facts := types[kind]
		module := facts.Modules[address]
		for _, input := range module.Inputs {
			for name := range in.Attribute(input).Fields() {
				if _, known := facts.Known[name]; known {
					cluster := value.FromTerm(in.clusterMade(module.Outputs))
					addOn := value.NewMap().With(value.NewString(name), facts.Name).With(cluster, facts.Cluster)
					d.ctx.Declared(load.Resource{Type: kind, Attribute: cloud.Snake{Value: addOn}.Attribute, Edge: call})
				}
			}
		}
	}
}

// clusterMade returns the cluster that some outputs of an unread module all stand for.
func (in *instance) clusterMade(outputs []string) graph.Term {
	ev := in.module.ev
	cluster := cloud.Stated(ev.settings.Cluster)
	for _, output := range outputs {
		term := in.value().Field(output).Export(in.origin()+"."+output).Term(ev.id, output)
		cluster = cluster.Or(term)
		ev.sameCluster(cluster, term)
	}
	return cluster
}
