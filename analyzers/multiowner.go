package analyzers

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/rules"
)

var multiOwner = rule(groupOwnership, "multi-owner", func(pass *Pass) {
	var disputes []dispute
	for _, namesakes := range namesakeOwners(pass.Graph) {
		disputes = append(disputes, disputesAmong(pass.Graph, namesakes)...)
	}
	for _, group := range groupByFault(pass.Graph, disputes) {
		pass.Report(multiOwnerFinding(pass.Graph, group))
	}
})

// A dispute is a set of rival owners of one resource.
type dispute struct {
	owners []*graph.Edge
	// match relates the first owner to its surest rival.
	match graph.Match
}

// namesakeOwners groups owners whose keys differ at most in account, region and cluster.
func namesakeOwners(g *graph.Graph) [][]*graph.Edge {
	owners := slices.DeleteFunc(slices.Clone(g.Edges()), func(e *graph.Edge) bool {
		return e.Verb != graph.Owns || e.CreateOnly || e.Opaque || e.Leaving()
	})
	groups := lists.Group(owners, func(edge *graph.Edge) graph.Key {
		name := edge.Key
		name.Account, name.Region, name.Cluster = graph.Term{}, graph.Term{}, graph.Term{}
		return name
	})
	return slices.DeleteFunc(groups, func(group []*graph.Edge) bool { return len(group) < 2 })
}

// disputesAmong gives one dispute for each exact key, and one for all that are only maybe the same.
func disputesAmong(g *graph.Graph, namesakes []*graph.Edge) []dispute {
	var disputes []dispute
	nodes := lists.Group(namesakes, func(edge *graph.Edge) graph.Key { return edge.Key })
	for _, owners := range nodes {
		if found, ok := surestDispute(g, owners, graph.Proven, true); ok {
			disputes = append(disputes, found)
		}
	}
	if len(nodes) > 1 {
		if found, ok := surestDispute(g, withoutPlaced(g, nodes), unprovenCeiling(g, namesakes), false); ok {
			disputes = append(disputes, found)
		}
	}
	return disputes
}

// withoutPlaced leaves out an owner that is proven to meet one cluster's copy of a unit. It is on that
// cluster, and so is no rival of the other copies.
func withoutPlaced(g *graph.Graph, nodes [][]*graph.Edge) []*graph.Edge {
	copies := map[string]int{}
	all := slices.Concat(nodes...)
	for _, edge := range all {
		copies[g.Unit(edge.Unit).Family()]++
	}
	isCopy := func(edge *graph.Edge) bool {
		return !edge.Key.Cluster.IsZero() && copies[g.Unit(edge.Unit).Family()] > 1
	}
	placed := map[graph.Key]bool{}
	for _, owners := range nodes {
		placed[owners[0].Key] = slices.ContainsFunc(owners, isCopy)
	}
	return slices.DeleteFunc(all, func(edge *graph.Edge) bool { return placed[edge.Key] && !isCopy(edge) })
}

// unprovenCeiling spares the search for an assumed match among a thousand siblings that can have none.
func unprovenCeiling(g *graph.Graph, edges []*graph.Edge) graph.Confidence {
	engine := g.Unit(edges[0].Unit).Engine
	if slices.ContainsFunc(edges, func(e *graph.Edge) bool { return e.ScopeHint != "" || g.Unit(e.Unit).Engine != engine }) {
		return graph.Assumed
	}
	return graph.Possible
}

// surestDispute returns the edges that have a rival at the highest confidence that any has.
func surestDispute(g *graph.Graph, edges []*graph.Edge, ceiling graph.Confidence, sameKey bool) (dispute, bool) {
	var found dispute
	for _, edge := range edges {
		var best graph.Match
		for _, other := range edges {
			if other == edge || (other.Key == edge.Key) != sameKey {
				continue
			}
			if match := g.Relate(edge, other); match.Confidence > best.Confidence && areRivals(g, edge, other) {
				if best = match; best.Confidence == ceiling {
					break
				}
			}
		}
		if best.Confidence > found.match.Confidence {
			found = dispute{match: best}
		}
		if best.Confidence == found.match.Confidence {
			found.owners = append(found.owners, edge)
		}
	}
	return found, found.match.Confidence > graph.Unrelated
}

func areRivals(g *graph.Graph, a, b *graph.Edge) bool {
	if a.Untracked && b.Untracked && (a.Unit == b.Unit || a.Content != b.Content) {
		return false
	}
	// Templates that nothing uses are alternatives to each other, and to the units of their own engine.
	if unitA, unitB := g.Unit(a.Unit), g.Unit(b.Unit); (unitA.Template || unitB.Template) && unitA != unitB && unitA.Engine == unitB.Engine {
		return false
	}
	// What a controller makes of an object that is declared twice is no second fault.
	if mine, theirs := declarationOf(g, a), declarationOf(g, b); mine != a && theirs != b && mine.Key.Kind == theirs.Key.Kind && mine.Key.Name == theirs.Key.Name && mine.Key.Namespace == theirs.Key.Namespace {
		return false
	}
	// When what carries the two is itself owned twice, that is the fault, and this follows from it.
	theirs, enough := carriers(g, b, a), min(graph.Assumed, g.Relate(a, b).Confidence)
	return !slices.ContainsFunc(carriers(g, a, b), func(mine *graph.Edge) bool {
		return slices.ContainsFunc(theirs, func(other *graph.Edge) bool {
			return mine != other && g.Relate(mine, other).Confidence >= enough &&
				(!mine.Untracked || !other.Untracked || mine.Content == other.Content)
		})
	})
}

// declarationOf returns the edge that an indirect one follows from, or else the edge itself.
func declarationOf(g *graph.Graph, edge *graph.Edge) *graph.Edge {
	if !edge.Indirect {
		return edge
	}
	for _, other := range g.EdgesOf(g.Unit(edge.Unit)) {
		if other.Address == edge.Address && other.Verb == graph.Owns && !other.Indirect {
			return other
		}
	}
	return edge
}

// carriers returns the release and the deploying objects that lead to an edge but not to another.
func carriers(g *graph.Graph, edge, other *graph.Edge) []*graph.Edge {
	if edge.Unit == other.Unit {
		return nil
	}
	var found []*graph.Edge
	shared := g.Lineage(g.Unit(other.Unit))
	for _, unit := range g.Lineage(g.Unit(edge.Unit)) {
		if slices.Contains(shared, unit) {
			break
		}
		found = append(found, releaseOf(g, edge)...)
		if edge = g.Deployer(unit); edge == nil {
			break
		}
		found = append(found, edge)
	}
	return found
}

func releaseOf(g *graph.Graph, edge *graph.Edge) []*graph.Edge {
	if edge.Release == nil {
		return nil
	}
	release := g.Resource(*edge.Release)
	if release == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(release.Edges), func(e *graph.Edge) bool { return e.Unit != edge.Unit })
}

// groupByFault joins the disputes that arise because the same units apply the same source.
func groupByFault(g *graph.Graph, disputes []dispute) [][]dispute {
	return lists.Group(disputes, func(d dispute) string {
		shared := isSharedOnPurpose(d.owners)
		key := fmt.Sprint(d.match.Confidence, shared)
		// That two clusters run the same bases against one account is one decision.
		if tops := topUnitsOf(g, d.owners); shared && len(tops) > 1 {
			return fmt.Sprint(key, tops)
		}
		if !slices.ContainsFunc(d.owners, isPartOfAddOn) && (!isOneDeclaration(d.owners) || d.owners[0].Unit == d.owners[1].Unit) {
			key += d.owners[0].Key.ID()
		}
		for _, owner := range d.owners {
			key += "\n" + owner.Unit
		}
		return key
	})
}

// isPartOfAddOn recognises the objects that a managed add-on installs, which are one fault together.
func isPartOfAddOn(edge *graph.Edge) bool {
	return edge.Indirect && edge.Release != nil && edge.Content != ""
}

func topUnitsOf(g *graph.Graph, owners []*graph.Edge) []string {
	var tops []string
	for _, owner := range owners {
		line := g.Lineage(g.Unit(owner.Unit))
		tops = lists.AppendNew(tops, line[len(line)-1].ID)
	}
	slices.Sort(tops)
	return tops
}

func isOneDeclaration(owners []*graph.Edge) bool {
	return !slices.ContainsFunc(owners, func(e *graph.Edge) bool { return e.At() != owners[0].At() })
}

// isSharedOnPurpose recognises one declaration that each of its owners is told to leave behind.
func isSharedOnPurpose(owners []*graph.Edge) bool {
	return isOneDeclaration(owners) && !slices.ContainsFunc(owners, func(e *graph.Edge) bool {
		return !slices.ContainsFunc(e.Guards, func(guard graph.Guard) bool {
			return !guard.Refuses && slices.Contains(guard.Stops, graph.Removal)
		})
	})
}

func isRepeatedInOneUnit(owners []*graph.Edge) bool {
	first := owners[0]
	return !slices.ContainsFunc(owners, func(e *graph.Edge) bool { return e.Unit != first.Unit || e.Address != first.Address })
}

// askForTheSame recognises declarations for which a controller would write equal, known values.
func askForTheSame(owners []*graph.Edge) bool {
	equal := func(a, b graph.Write) bool { return a.Field == b.Field && a.Value != "" && a.Value == b.Value }
	return !slices.ContainsFunc(owners, func(e *graph.Edge) bool {
		return !e.Indirect || len(e.Writes) == 0 || !slices.EqualFunc(e.Writes, owners[0].Writes, equal)
	})
}

// maxNoteParties keeps a note about a name that hundreds of sibling roots share readable.
const maxNoteParties = 4

func multiOwnerFinding(g *graph.Graph, group []dispute) Finding {
	d := group[0]
	owners := slices.Clone(d.owners)
	slices.SortStableFunc(owners, func(a, b *graph.Edge) int { return cmp.Compare(uint(g.Rank(a.Layer)), uint(g.Rank(b.Layer))) })
	finding := Finding{Severity: severityOf(d.match.Confidence), Resource: owners[0].Resource(), Unproven: d.match.Open, rank: rankMultiOwner}
	count, verb := "two", "has"
	if len(owners) > 2 {
		count = fmt.Sprint(len(owners))
	}
	if finding.Severity < Error || areOptions(g, owners) || areStartedApart(g, owners) {
		verb = "may have"
	}
	finding.Message = fmt.Sprintf("%s %s %s lifecycle owners", finding.Resource, verb, count)
	finding.Why = cmp.Or(assumption(g, d.owners[0], d.match), sameScope(owners[0].Key))
	finding.Fix = fmt.Sprintf("if these are meant to be different resources, give one another name or scope. Otherwise choose one owner. "+
		"To keep the first, in %s %s. Deleting a declaration first can delete the resource", g.Unit(owners[1].Unit), letGo(g, owners[1]))
	softenMultiOwner(g, &finding, d)
	var others []string
	for i, each := range group {
		finding.causes = append(finding.causes, each.owners...)
		if resource := each.owners[0].Resource(); i > 0 && resource != finding.Resource {
			others = lists.AppendNew(others, resource)
		}
	}
	if len(others) > 0 {
		finding.Message += ", as do " + prose.Series(others, 12)
		finding.Also = others
	}
	for i, owner := range owners {
		if does := "owns it"; finding.Severity > Note || i < maxNoteParties {
			if i > 0 {
				does = "owns it too"
			}
			finding.Parties = append(finding.Parties, edgeParty(g, owner, does+as(owner)))
		}
	}
	return finding
}

// softenMultiOwner lowers the forms of the fault that lose nothing, or that may be options to choose from.
func softenMultiOwner(g *graph.Graph, finding *Finding, d dispute) {
	const mergeCopies = "merge the copies into one, or rename one"
	switch owners := d.owners; {
	case areOptions(g, owners):
		finding.Severity, finding.Fix = Note, "if both files are applied, "+mergeCopies
		finding.Why = appliedWhole(g.Unit(owners[0].Unit).Path)
	case areStartedApart(g, owners):
		finding.Severity, finding.Why = Note, appliedWhole(path.Dir(startedByHand(g, g.Unit(owners[0].Unit)).At.Path))
	case isOneMoreCopy(g, d):
		finding.Severity = Note
	case isRepeatedInOneUnit(owners):
		finding.Fix = mergeCopies
		finding.Why = "one unit declares it more than once, and only one copy takes effect"
		if !slices.ContainsFunc(owners, func(e *graph.Edge) bool { return e.Content != owners[0].Content }) {
			finding.Severity, finding.Why = min(finding.Severity, Warning), "one unit repeats it, identically so far"
		}
	case askForTheSame(owners):
		finding.Severity = min(finding.Severity, Warning)
		finding.Why = "they ask a controller for the same thing so far; the first gets it, and a change to any other is ignored"
	case isSharedOnPurpose(owners):
		finding.Severity = min(finding.Severity, Warning)
		finding.Why = "they share one declaration and none of them deletes it, but each applies it"
	}
}

func appliedWhole(folder string) string {
	return fmt.Sprintf("this assumes that the folder is applied whole; settle it under units: in %s with `{path: %s, cluster: NAME}`", rules.ConfigName, folder)
}
