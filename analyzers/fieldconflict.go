package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/wildcard"
)

var fieldConflict = &Analyzer{Name: "field-conflict", Group: groupOwnership, Run: func(pass *Pass) {
	g, fighting := pass.Graph, map[*graph.Edge]bool{}
	var fights []fight
	for _, writers := range namesakeWriters(g) {
		for _, f := range fightsAmong(g, writers) {
			fighting[f.setter], fights = true, append(fights, f)
		}
	}
	for _, instances := range lists.Group(fights, fight.blocks) {
		ReportEach(pass, instances, func(some []fight) Finding {
			finding := some[0].finding(g)
			finding.name(lists.Map(some, func(f fight) string { return writtenResource(g, f.setter) }))
			if len(finding.Also) > 0 {
				finding.Message += "; likewise " + titles(finding.Also, 6)
			}
			return finding
		})
	}
	reportOutsiders(pass, fighting)
}}

// reportOutsiders reports the whole writes that remove members which no code declares, unless they
// are in a fight with a declared one.
func reportOutsiders(pass *Pass, fighting map[*graph.Edge]bool) {
	for _, edge := range pass.Graph.Edges() {
		i := slices.IndexFunc(edge.Writes, func(w graph.Write) bool { return w.Outsiders })
		if i < 0 || fighting[edge] || edge.Leaving() {
			continue
		}
		write := edge.Writes[i]
		finding := Finding{
			Severity: Warning, Resource: edge.Resource(), Detail: write.Field, causes: causesIn(edge),
			Message: "one writer sets all " + write.Field + " of " + edge.Title() +
				", which the whole account shares",
			Why: "this assumes that people or services add " + write.Field + " too, which each apply removes",
			Fix: Do(write.Fix), Parties: []Party{writerParty(pass.Graph, edge, write)},
		}
		finding.Key = finding.sourceKey()
		pass.Report(finding)
	}
}

// namesakeWriters groups the edges that write to resources of one name, owners first. Groups in
// which only owners write are left out, since those are a matter of multi-owner.
func namesakeWriters(g *graph.Graph) [][]*graph.Edge {
	var groups [][]*graph.Edge
	index := map[graph.Key]int{}
	nameOf := func(key graph.Key) graph.Key {
		return graph.Key{Kind: key.Kind, Group: key.Group, Name: key.Name, Scope: graph.Scope{Namespace: key.Namespace}}
	}
	for _, edge := range g.Edges() {
		if edge.Verb == graph.Owns || len(edge.Writes) == 0 || edge.Leaving() {
			continue
		}
		// A writer that finds its target by an alias joins those that use the owner's own key.
		key := edge.Key
		if owners := g.Owners(edge); len(owners) > 0 && owners[0].Confidence >= graph.Assumed {
			key = owners[0].Edge.Key
		}
		i, seen := index[nameOf(key)]
		if !seen {
			i, index[nameOf(key)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], edge)
	}
	owners := make([][]*graph.Edge, len(groups))
	for _, edge := range g.Edges() {
		if edge.Verb == graph.Owns && len(edge.Writes) > 0 && !edge.CreateOnly && !edge.Leaving() {
			if i, written := index[nameOf(edge.Key)]; written {
				owners[i] = append(owners[i], edge)
			}
		}
	}
	for i := range groups {
		groups[i] = append(owners[i], groups[i]...)
	}
	return groups
}

// A fight is one declaration that sets fields whole, and those whose writes it undoes.
type fight struct {
	setter *graph.Edge
	// match relates the setter to one of its rivals.
	match  graph.Match
	rivals []*graph.Edge
	// clashes holds the setter's write and the rival's, for each rival.
	clashes [][2]graph.Write
	// assumes is what the fight rests on, where the match does not tell.
	assumes string
}

// blocks is equal for the fights between instances of the same declarations, which are one fault.
func (f fight) blocks() string {
	var blocks []string
	for _, edge := range append([]*graph.Edge{f.setter}, f.rivals...) {
		blocks = append(blocks, fmt.Sprint(edge.Unit, edge.At(), address.Block(edge.Address)))
	}
	return fmt.Sprint(f.match.Confidence, f.clashes[0][0].Field, lists.Distinct(blocks))
}

// fightsAmong puts each writer into one fight at most, the surest.
func fightsAmong(g *graph.Graph, writers []*graph.Edge) []fight {
	var fights []fight
	engaged := map[*graph.Edge]bool{}
	setters := slices.DeleteFunc(slices.Clone(writers), func(e *graph.Edge) bool {
		return !slices.ContainsFunc(e.Writes, setsWhole)
	})
	for confidence := graph.Proven; confidence >= graph.Assumed; confidence-- {
		for _, setter := range setters {
			if engaged[setter] {
				continue
			}
			f := fight{setter: setter}
			for _, rival := range writers {
				if engaged[rival] || !canFight(setter, rival) {
					continue
				}
				if clash, ok := firstClash(setter, rival); ok {
					if match := relateWriters(g, setter, rival, clash); match.Confidence == confidence {
						f.match, f.rivals, f.clashes = match, append(f.rivals, rival), append(f.clashes, clash)
					}
				}
			}
			f.assumes = cmp.Or(implication(f), invitation(f), agreement(f))
			for _, cause := range f.causes() {
				engaged[cause] = true
			}
			if len(f.rivals) > 0 {
				fights = append(fights, f)
			}
		}
	}
	return fights
}

// implication states the assumption when no declaration points the rival at the resource.
func implication(f fight) string {
	if len(f.clashes) == 0 {
		return ""
	}
	whole, write := f.clashes[len(f.clashes)-1][0], f.clashes[len(f.clashes)-1][1]
	if whole.Implied == graph.ByOmission && f.match.Confidence == graph.Proven {
		return "the owner leaves " + whole.Field + " out, which its provider takes to mean none, so each apply " +
			"removes what the other wrote"
	}
	switch write.Implied {
	case graph.ByManager:
		if f.match.Confidence < graph.Proven {
			return ""
		}
		return "they apply under one field manager, and a server-side apply drops the fields of its manager " +
			"that it leaves out"
	case graph.ByOwnerID:
		return "this assumes that the installations reach the same zone. One that syncs deletes every record " +
			"with its owner id that it does not need itself"
	case graph.ByRequests:
		return "the horizontal autoscaler measures use as a share of the requests that the vertical one moves, " +
			"so each reacts to the other"
	case graph.ByAutoscaler:
		return "this assumes that " + write.Member + " finds the groups of its cluster, as it does by default"
	case graph.ByEnrolment:
		return "the list lacks the role " + write.Member +
			", which the cloud adds for its nodes. Without it they cannot join the cluster"
	default:
		return ""
	}
}

// invitation states the assumption when a declaration fights only a controller that it asks for itself.
func invitation(f fight) string {
	if len(f.rivals) == 1 && f.rivals[0].Maybe && !f.setter.Maybe && f.rivals[0].Unit == f.setter.Unit &&
		f.rivals[0].Address == f.setter.Address {
		return "this assumes that the controller which the declaration asks for is installed"
	}
	return ""
}

// agreement says what is at stake when the setter repeats all that its rivals write.
func agreement(f fight) string {
	for i, rival := range f.rivals {
		if !agree(f.setter, rival, f.clashes[i]) {
			return ""
		}
	}
	return "they agree for now, but changing or deleting one of them takes away what the other wrote"
}

func agree(setter, rival *graph.Edge, clash [2]graph.Write) bool {
	return repeats(setter, clash[1]) || repeats(rival, clash[0])
}

// repeats is true when a writer provably puts into a part of a field what another write does.
func repeats(writer *graph.Edge, other graph.Write) bool {
	return other.Part != "" && slices.ContainsFunc(writer.Writes, func(own graph.Write) bool {
		return own.Field == other.Field && own.Part == other.Part && own.Value != "" &&
			(own.Value == other.Value || slices.Contains(own.Keeps, other.Member))
	})
}

func setsWhole(write graph.Write) bool { return write.Member == "" }

// canFight is false for two owners, and for a declaration and itself. What a controller does because
// of a declaration can fight it.
func canFight(a, b *graph.Edge) bool {
	if a.Verb == graph.Owns && b.Verb == graph.Owns {
		return false
	}
	return a.Unit != b.Unit || a.Address != b.Address || a.Indirect != b.Indirect
}

func firstClash(setter, rival *graph.Edge) ([2]graph.Write, bool) {
	for _, whole := range setter.Writes {
		for _, other := range rival.Writes {
			if setsWhole(whole) && undoes(whole, other) {
				return [2]graph.Write{whole, other}, true
			}
		}
	}
	return [2]graph.Write{}, false
}

func undoes(whole, other graph.Write) bool {
	keeps := func(write graph.Write, member string) bool {
		return slices.ContainsFunc(write.Keeps, func(pattern string) bool { return wildcard.Match(pattern, member) })
	}
	switch {
	case whole.Field != other.Field, whole.Part != "" && other.Part != "" && whole.Part != other.Part:
		return false
	case setsWhole(other):
		return (whole.Value == "" || whole.Value != other.Value) && !keeps(whole, "") && !keeps(other, "")
	default:
		return !keeps(whole, other.Member)
	}
}

// relateWriters tells how sure it is that two writes land on one resource and differ.
func relateWriters(g *graph.Graph, setter, rival *graph.Edge, clash [2]graph.Write) graph.Match {
	match := g.Relate(setter, rival)
	if setter.Verb == graph.Owns && match.Confidence == graph.Assumed && len(match.Open) > 0 {
		if owners := g.Owners(rival); len(owners) > 0 && owners[0].Confidence == graph.Proven {
			return graph.Match{} // the rival provably writes to another owner's resource
		}
	}
	if clash[1].Implied == graph.ByOwnerID || clash[1].Implied == graph.ByRequests {
		match.Confidence = min(match.Confidence, graph.Assumed)
	}
	// An unknown member may be among those that are kept.
	if len(clash[0].Keeps) > 0 && strings.HasPrefix(clash[1].Member, "<") || agree(setter, rival, clash) {
		match.Confidence = min(match.Confidence, graph.Assumed)
	}
	return match
}

// causes returns the writers that do not own the resource.
func (f fight) causes() []*graph.Edge {
	if len(f.rivals) == 0 {
		return nil
	}
	return slices.DeleteFunc(append([]*graph.Edge{f.setter}, f.rivals...), func(e *graph.Edge) bool {
		return e.Verb == graph.Owns
	})
}

func (f fight) finding(g *graph.Graph) Finding {
	whole, other := f.clashes[0][0], f.clashes[0][1]
	finding := Finding{Severity: severityOf(f.match.Confidence), Confidence: f.match.Confidence}
	finding.Resource, finding.causes = writtenResource(g, f.setter), causesIn(f.causes()...)
	var fields []string
	for i, rival := range f.rivals {
		fields = lists.AppendNew(fields, fieldOf(f.clashes[i][0]))
		finding.Parties = append(finding.Parties, writerParty(g, rival, f.clashes[i][1]))
	}
	finding.Parties = append(finding.Parties, writerParty(g, f.setter, whole))
	count, verb := "two", "undo"
	if len(f.rivals) > 1 {
		count = fmt.Sprint(len(f.rivals) + 1)
	}
	if finding.Severity < Error {
		verb = "may undo"
	}
	finding.Detail = prose.Series(fields, 4)
	finding.Message = fmt.Sprintf("%s writers %s each other on %s of %s", count, verb, finding.Detail,
		graph.Title(finding.Resource))
	finding.Why = cmp.Or(f.assumes, assumption(g, f.setter, f.match),
		"applying one of them removes or resets what the other wrote")
	finding.Fix = Do(cmp.Or(omissionFix(f.setter, whole), other.Fix, whole.Fix,
		"keep one writer of "+finding.Detail+", and move what the others write into it. "+
			"Make them let go before you delete them, since deleting a writer can take away what it wrote"))
	finding.repairs = f.repairs
	// The setter comes last, and each rival fights only it.
	finding.Key, finding.areRivals = finding.sourceKey(), func(_, j int) bool { return j == len(f.rivals) }
	return finding
}

// repairs chooses between no writers. It only lets an owner accept what the catalogue leaves to others.
func (f fight) repairs() (repairs []Repair) {
	for _, clash := range f.clashes {
		if f.setter.Verb != graph.Owns || clash[0].Yields == "" {
			return nil
		}
		repairs = append(repairs, YieldField{f.setter, clash[0]})
	}
	return repairs
}

func omissionFix(owner *graph.Edge, write graph.Write) string {
	if write.Implied != graph.ByOmission {
		return ""
	}
	return fmt.Sprintf("add `lifecycle { ignore_changes = [%s] }` to %s", write.Field, address.Block(owner.Address))
}

// writtenResource spells a resource as its owner does, where there is one.
func writtenResource(g *graph.Graph, writer *graph.Edge) string {
	if writer.Verb != graph.Owns {
		if owners := g.Owners(writer); len(owners) > 0 && owners[0].Confidence == graph.Proven {
			return owners[0].Edge.Resource()
		}
	}
	return writer.Resource()
}

func fieldOf(write graph.Write) string {
	if write.Part == "" {
		return write.Field
	}
	return write.Field + " (" + write.Part + ")"
}

func writerParty(g *graph.Graph, edge *graph.Edge, write graph.Write) Party {
	does := "sets " + fieldOf(write)
	switch {
	case write.Implied == graph.ByOmission:
		does = "resets " + fieldOf(write)
	case write.Implied == graph.ByRequests && !setsWhole(write):
		does = "scales by " + fieldOf(write)
	case edge.Indirect:
		does = "has a controller write " + fieldOf(write)
	case !setsWhole(write):
		does = "writes to " + fieldOf(write)
	}
	party := declarationParty(g, edge, does)
	if !write.At.IsZero() {
		party.Chain[0] = write.At
	}
	return party
}
