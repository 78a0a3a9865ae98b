package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/rules"
)

var multiOwner = &Analyzer{
	Name: "multi-owner", Group: groupOwnership, Supersedes: []*Analyzer{reverseMutation, layerScope, fieldConflict},
	Run: func(pass *Pass) {
		g := pass.Graph
		disputes := slices.Concat(parallel.Map(namesakeOwners(g), func(namesakes []*graph.Edge) []dispute {
			return disputesAmong(g, namesakes)
		})...)
		for _, group := range groupByFault(g, disputes) {
			ReportEach(pass, group, func(some []dispute) Finding { return multiOwnerFinding(g, some) })
		}
	},
}

// A dispute is a set of rival owners of one resource.
type dispute struct {
	owners []*graph.Edge
	// match relates the first owner to its surest rival.
	match graph.Match
}

// namesakeOwners groups owners whose keys differ at most in account, region and cluster.
func namesakeOwners(g *graph.Graph) [][]*graph.Edge {
	owners := lists.Filter(g.Edges(), func(e *graph.Edge) bool {
		return e.Verb == graph.Owns && !e.CreateOnly && !e.Opaque && !e.Leaving()
	})
	return lists.Filter(lists.Group(owners, namesakeKey), func(group []*graph.Edge) bool { return len(group) > 1 })
}

// A namesake is a key without its account, region and cluster.
type namesake struct {
	kind, group             string
	name, namespace, parent graph.Term
}

func namesakeKey(edge *graph.Edge) namesake {
	key := &edge.Key
	return namesake{key.Kind, key.Group, key.Name, key.Namespace, key.Parent}
}

// targetOf is what tells namesakes apart.
func targetOf(edge *graph.Edge) [3]graph.Term {
	return [...]graph.Term{edge.Key.Account, edge.Key.Region, edge.Key.Cluster}
}

// disputesAmong gives one dispute for each exact key, and one for all that are only maybe the same.
func disputesAmong(g *graph.Graph, namesakes []*graph.Edge) []dispute {
	var disputes []dispute
	nodes := lists.Group(namesakes, targetOf)
	for _, owners := range nodes {
		if len(owners) == 1 {
			continue
		}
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
	all := slices.Concat(nodes...)
	if len(all) == len(nodes) {
		return all
	}
	copies := map[string]int{}
	for _, edge := range all {
		copies[g.Unit(edge.Unit).Family()]++
	}
	isCopy := func(edge *graph.Edge) bool {
		return !edge.Key.Cluster.IsZero() && copies[g.Unit(edge.Unit).Family()] > 1
	}
	return slices.Concat(lists.Map(nodes, func(owners []*graph.Edge) []*graph.Edge {
		if slices.ContainsFunc(owners, isCopy) {
			return lists.Filter(owners, isCopy)
		}
		return owners
	})...)
}

// unprovenCeiling spares the search for an assumed match among a thousand siblings that can have none.
func unprovenCeiling(g *graph.Graph, edges []*graph.Edge) graph.Confidence {
	engine := g.Unit(edges[0].Unit).Engine
	if slices.ContainsFunc(edges, func(e *graph.Edge) bool {
		return e.ScopeHint != "" || g.Unit(e.Unit).Engine != engine || g.Unit(e.Unit).Selection != nil
	}) {
		return graph.Assumed
	}
	return graph.Possible
}

// surestDispute returns the edges that have a rival at the highest confidence that any has.
func surestDispute(g *graph.Graph, edges []*graph.Edge, ceiling graph.Confidence, sameKey bool) (dispute, bool) {
	var found dispute
	index := graph.NewScopeIndex(len(edges), func(i int) graph.Scope { return edges[i].Key.Scope })
	for _, edge := range edges {
		var best graph.Match
		for i := range index.Near(edge.Key.Scope) {
			other := edges[i]
			if other == edge || (other.Key == edge.Key) != sameKey {
				continue
			}
			if match := g.Relate(edge, other); match.Confidence > best.Confidence && areRivals(g, edge, match) {
				best = match
				if best.Confidence == ceiling {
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

// areRivals takes an owner, and its match with another.
func areRivals(g *graph.Graph, a *graph.Edge, match graph.Match) bool {
	b := match.Edge
	if a.Untracked && b.Untracked && (a.Unit == b.Unit || a.Source != b.Source) {
		return false
	}
	unitA, unitB := g.Unit(a.Unit), g.Unit(b.Unit)
	if unitA != unitB && unitA.Engine == unitB.Engine {
		// Templates that nothing uses are alternatives to the units of their own engine, and a plan that lies
		// apart from its root is still a plan of that root.
		if unitA.Template || unitB.Template || a.Address == b.Address && (isLonePlan(g, a) || isLonePlan(g, b)) {
			return false
		}
	}
	// What a controller makes of an object that is declared twice is no second fault.
	mine, theirs := declarationOf(g, a), declarationOf(g, b)
	if mine != a && theirs != b && namesakeKey(mine) == namesakeKey(theirs) {
		return false
	}
	// When what carries the two is itself owned twice, that is the fault, and this follows from it.
	others, enough := carriers(g, b, a), min(graph.Assumed, match.Confidence)
	return !slices.ContainsFunc(carriers(g, a, b), func(carrier *graph.Edge) bool {
		return slices.ContainsFunc(others, func(other *graph.Edge) bool {
			return carrier != other && g.Relate(carrier, other).Confidence >= enough &&
				(!carrier.Untracked || !other.Untracked || carrier.Source == other.Source)
		})
	})
}

func isLonePlan(g *graph.Graph, edge *graph.Edge) bool {
	return edge.Planned != nil && g.Unit(edge.Unit).Path == edge.Planned.At.Path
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
		found = append(found, g.ReleasesOf(edge)...)
		edge = g.Deployer(unit)
		if edge == nil {
			break
		}
		found = append(found, edge)
	}
	return found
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
		if !slices.ContainsFunc(d.owners, isPartOfAddOn) &&
			(!isOneDeclaration(d.owners) || d.owners[0].Unit == d.owners[1].Unit) {
			key += d.owners[0].Key.ID()
		}
		return fmt.Sprintf("%s %q", key, lists.Map(d.owners, func(owner *graph.Edge) string { return owner.Unit }))
	})
}

// isPartOfAddOn recognises the objects that a managed add-on installs, which are one fault together.
func isPartOfAddOn(edge *graph.Edge) bool {
	return edge.Indirect && edge.Release != nil && edge.Source != ""
}

func topUnitsOf(g *graph.Graph, owners []*graph.Edge) []string {
	var tops []string
	for _, owner := range owners {
		line := g.Lineage(g.Unit(owner.Unit))
		tops = append(tops, line[len(line)-1].ID)
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

func isOneDeclaration(owners []*graph.Edge) bool {
	return lists.All(owners, func(e *graph.Edge) bool { return e.At() == owners[0].At() })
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
	return !slices.ContainsFunc(owners, func(e *graph.Edge) bool {
		return e.Unit != first.Unit || e.Address != first.Address
	})
}

// maxNoteParties keeps a note about a name that hundreds of sibling roots share readable.
const maxNoteParties = 4

func multiOwnerFinding(g *graph.Graph, group []dispute) Finding {
	d := group[0]
	owners := slices.Clone(d.owners)
	// As an unsigned number, no layer comes last.
	slices.SortStableFunc(owners, func(a, b *graph.Edge) int {
		return cmp.Compare(uint(g.Rank(a.Layer)), uint(g.Rank(b.Layer)))
	})
	finding := Finding{Severity: severityOf(d.match.Confidence), Confidence: d.match.Confidence, Unproven: d.match.Open}
	resources := []string{owners[0].Resource()}
	for _, each := range group[1:] {
		resources = append(resources, each.owners[0].Resource())
	}
	finding.name(resources)
	owned := ownerCount(g, d) + " lifecycle owners"
	if len(finding.Also) > 0 {
		owned += ", as do " + titles(finding.Also, 12)
	}
	title := graph.Title(finding.Resource)
	finding.Message, finding.hedged = title+" has "+owned, title+" may have "+owned
	if d.match.Confidence < graph.Proven || areInLooseFiles(g, d.owners) {
		finding.Message = finding.hedged
	}
	finding.Why, finding.Fix = multiOwnerAdvice(g, d, owners)
	if finding.Severity == Note {
		owners = owners[:min(len(owners), maxNoteParties)]
	}
	finding.Parties = []Party{declarationParty(g, owners[0], "owns it")}
	for _, owner := range owners[1:] {
		finding.Parties = append(finding.Parties, declarationParty(g, owner, "owns it too"))
	}
	finding.Key, finding.causes = finding.sourceKey(), causesIn(d.owners...)
	finding.areRivals = func(i, j int) bool {
		match := g.Relate(owners[i], owners[j])
		return match.Confidence >= d.match.Confidence && areRivals(g, owners[i], match)
	}
	return finding
}

// ownerCount counts no owners together that are provably apart, as those on two clusters are.
func ownerCount(g *graph.Graph, d dispute) string {
	var together []*graph.Edge
	for _, owner := range d.owners {
		mayMeet := func(other *graph.Edge) bool { return g.Relate(owner, other).Confidence > graph.Unrelated }
		if d.match.Confidence != graph.Assumed || lists.All(together, mayMeet) {
			together = append(together, owner)
		}
	}
	if len(together) > 2 {
		return strconv.Itoa(len(together))
	}
	return "two"
}

// multiOwnerAdvice takes the owners with the one to keep first.
func multiOwnerAdvice(g *graph.Graph, d dispute, owners []*graph.Edge) (why string, fix Fix) {
	const mergeCopies = "merge the copies into one, or rename one"
	switch {
	case areInLooseFiles(g, owners):
		const settle = "this assumes that the folder is applied whole; " +
			"settle it under units: in %s with `{path: %s, cluster: NAME}`"
		return fmt.Sprintf(settle, rules.ConfigName, g.Unit(owners[0].Unit).Path),
			Do("if both files are applied, " + mergeCopies)
	case isRepeatedInOneUnit(owners):
		return "one unit declares it more than once, and only one copy takes effect", Do(mergeCopies)
	}
	choose := "make one owner let go, since deleting its declaration can delete the resource. To keep the first, in " +
		g.Unit(owners[1].Unit).String() + " "
	fix = append(letGo(g, owners[1]).after(choose), Step{
		Text: "if these are meant to be different resources, give one another name or scope", Otherwise: true,
	})
	return cmp.Or(assumption(g, d.owners[0], d.match), sameScope(owners[0].Key)), fix
}

// areInLooseFiles reports whether the owners are one object, each in another file of a folder that nothing deploys,
// lists or places.
func areInLooseFiles(g *graph.Graph, owners []*graph.Edge) bool {
	unit := g.Unit(owners[0].Unit)
	if !unit.Standalone || unit.Target.Cluster.IsLiteral() || !isRepeatedInOneUnit(owners) {
		return false
	}
	var files []string
	for _, owner := range owners {
		if owner.Unit != unit.ID || len(owner.Locations) > 1 || owner.Release != nil {
			return false
		}
		files = append(files, owner.At().Path)
	}
	return len(lists.Distinct(files)) == len(owners)
}

// sameScope says why two proven keys are one resource.
func sameScope(key graph.Key) string {
	var parts []string
	for _, part := range []struct {
		name string
		term graph.Term
	}{{"account", key.Account}, {"region", key.Region}, {"cluster", key.Cluster}} {
		if part.term.IsLiteral() {
			parts = append(parts, part.name+" "+part.term.Text)
		} else if !part.term.IsZero() {
			parts = append(parts, "the same "+part.name)
		}
	}
	switch {
	case len(parts) > 0:
		return "they are in " + prose.Series(parts, len(parts))
	case key.Name.IsLiteral():
		return "this name is global"
	default:
		return "both lead to the same resource"
	}
}
