package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

var undeclaredHandoff = &Analyzer{Name: "undeclared-handoff", Group: groupLayers, Run: func(pass *Pass) {
	if len(pass.Config.Handoffs) == 0 {
		return
	}
	g := pass.Graph
	links := slices.DeleteFunc(g.Links(), func(link graph.Link) bool {
		return link.Read == nil || isHandedOff(pass, link)
	})
	type read struct {
		unit *graph.Unit
		key  graph.Key
	}
	for _, group := range lists.Group(links, func(link graph.Link) read { return read{link.From, link.Owner.Key} }) {
		read, owner := group[0].Read, group[0].Owner
		pass.Report(Finding{
			Severity: pass.layerSeverity(group[0].Confidence),
			Resource: owner.Resource(),
			Message: fmt.Sprintf("layer %s reads %s, which layer %s does not hand off to it", read.Layer,
				owner.Title(), owner.Layer),
			Why: pass.layerWhy("its owner does not know that anything depends on it",
				assumption(g, read, g.Relate(read, owner))),
			Fix: Do(fmt.Sprintf("add %s to the reads of the handoff from %s to %s, or use something that it lists",
				owner.Resource(), owner.Layer, read.Layer)),
			Parties: []Party{declarationParty(g, read, "reads it"), declarationParty(g, owner, "owns it")},
		})
	}
}}

// isHandedOff is also true between layers whose handoffs list no reads: those are not restricted.
func isHandedOff(pass *Pass, link graph.Link) bool {
	handoffs := pass.handoffs(link.Owner.Layer, link.Read.Layer)
	restricted := slices.ContainsFunc(handoffs, func(h rules.Handoff) bool { return h.Reads != nil })
	return !restricted || slices.ContainsFunc(handoffs, func(h rules.Handoff) bool {
		return namesAny(slices.Concat(h.Reads, h.MayMutate), link.Read, link.Owner)
	})
}
