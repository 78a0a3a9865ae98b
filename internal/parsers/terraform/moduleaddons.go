package terraform

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/addons"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
)

// declareAddOns adds the add-ons that the call of a well-known, unread cluster module asks for.
func (in *instance) declareAddOns(call *graph.Edge) {
	ev := in.module.ev
	address := strings.TrimPrefix(strings.TrimPrefix(call.Content, "registry.terraform.io/"), "registry.opentofu.org/")
	types := catalog.InCluster().AddOns
	for _, kind := range slices.Sorted(maps.Keys(types)) {
		facts := types[kind]
		module := facts.Modules[address]
		for _, input := range module.Inputs {
			for name := range in.Attribute(input).Fields() {
				if addOn, known := facts.Known[name]; known {
					addons.Own(ev.ctx, call, addOn, in.clusterMade(module.Outputs), facts.LetGo)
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
		ev.ctx.SameCluster(cluster, term)
	}
	return cluster
}
