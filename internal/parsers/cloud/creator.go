package cloud

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// creatorEntry returns the access entry that the cloud makes for whoever creates a cluster.
func (d declaration) creatorEntry(owner *graph.Edge) []graph.Edge {
	if d.Caller == nil {
		return nil
	}
	access := catalog.ClusterAccess()
	facts := access.Creator
	if d.Type.Kind != access.Cluster || !d.stated(facts.When).IsTrue() || !slices.Contains(facts.Modes, d.stated(access.ModeField).Text()) {
		return nil
	}
	entry := d.other(facts.Type)
	entry.Attributes = Overlay{Values: map[string]*value.Value{facts.Cluster: Exported(d.Resource, owner.Key, "id"), facts.Principal: d.Caller()}}
	edge := beside(owner, entry.namedKey())
	// Someone else may have created the cluster.
	edge.Verb, edge.Indirect, edge.Maybe, edge.LetGo = graph.Owns, true, true, facts.LetGo
	return []graph.Edge{edge}
}
