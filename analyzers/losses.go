package analyzers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// changeRule returns a built-in analyzer that judges a change.
func changeRule(name string, run func(*Pass, *comparison)) *Analyzer {
	analyzer := rule(groupDeletes, name, func(pass *Pass) { run(pass, pass.comparison()) })
	analyzer.AboutChange = true
	return analyzer
}

// matters is true for what holds data, and for what someone cared to guard.
func (l *loss) matters() bool { return l.edge.Stateful || l.droppedGuard != "" }

func (l *loss) isMove() bool { return l.movedTo.Edge != nil }

// isHandedOn reports whether a move or a removal names an address that passes a test.
func (c *comparison) isHandedOn(l *loss, names func(former string) bool) bool {
	unit := c.pairOf(l).head
	if l.in != c.base || l.on != graph.Removal || unit == nil {
		return false
	}
	return slices.ContainsFunc(c.head.EdgesOf(unit), func(edge *graph.Edge) bool { return slices.ContainsFunc(edge.Formerly, names) }) ||
		slices.ContainsFunc(unit.Forgets, func(forget graph.Forget) bool { return names(forget.Address) })
}

// isTakenApart is true for an unread module of which parts are moved or forgotten.
func (c *comparison) isTakenApart(l *loss) bool {
	return c.isHandedOn(l, func(former string) bool { return address.IsUnder(former, l.edge.Address) && former != l.edge.Address })
}

// movesUnderUnknownKey is true when a move names the lost instance, but for keys that one side leaves unknown.
func (c *comparison) movesUnderUnknownKey(l *loss) bool {
	block, keys := address.Block(l.edge.Address), address.InstanceKey.FindAllString(l.edge.Address, -1)
	return len(keys) > 0 && c.isHandedOn(l, func(former string) bool {
		return former != l.edge.Address && address.Block(former) == block &&
			slices.EqualFunc(address.InstanceKey.FindAllString(former, -1), keys, func(named, had string) bool {
				// An unknown key of an instance that surely exists is an id, and so no index.
				return named == had || address.IsUnknownKey(named) || address.IsUnknownKey(had) && (l.edge.Maybe || named[1] == '"')
			})
	})
}

// carrier returns the outermost move that the loss follows from, or nil. What is still declared in a
// Namespace or claim that changes hands is lost to that move.
func (l *loss) carrier() *loss {
	var outermost *loss
	for each := l; each != nil && (each.isMove() || each.stays || outermost != nil); each = each.cause {
		if each.isMove() {
			outermost = each
		}
	}
	return outermost
}

func (l *loss) way() (graph.DeletePath, bool) {
	i := slices.IndexFunc(l.edge.Paths, func(way graph.DeletePath) bool { return way.On == l.on })
	if i < 0 {
		return graph.DeletePath{On: l.on, How: "the engine deletes it when its declaration goes"}, false
	}
	return l.edge.Paths[i], true
}

// reservation returns why the loss, or one that it follows from, might not happen.
func (l *loss) reservation() string {
	for each := l; each != nil; each = each.cause {
		if each.refusedBy != "" {
			return each.refusedBy + " should make the delete fail, which blocks the apply"
		}
		if each.doubt != "" {
			return each.doubt
		}
	}
	return ""
}

func (l *loss) severity() Severity {
	switch {
	case l.edge.Opaque && !l.edge.Stateful:
		return Note
	case l.edge.Opaque || l.reservation() != "":
		return Warning
	default:
		return Error
	}
}

// An edit is the one change that sets losses off: a removed block, module call or deploying object.
type edit struct {
	unit    string
	at      graph.Location
	address string
}

func (l *loss) edit() edit {
	edge := l.origin().edge
	if edge.Planned != nil {
		return edit{unit: edge.Unit, address: address.Block(edge.Address)}
	}
	return edit{unit: edge.Unit, at: edge.Locations[len(edge.Locations)-1]}
}

// party places a loss at its declaration: at the base, unless a plan tells of it.
func (c *comparison) party(l *loss, does string) Party {
	party := edgeParty(l.in, l.edge, does)
	party.AtBase = l.in == c.base
	if l.edge.Planned != nil && !party.AtBase {
		party.Chain = lists.AppendNew(party.Chain, l.edge.Planned.At)
	}
	return party
}

// lossParties lists each declaration of the losses once, and then the one that sets them off.
func (c *comparison) lossParties(group []*loss) []Party {
	var parties []Party
	add := func(party Party) {
		if !slices.ContainsFunc(parties, func(p Party) bool { return p.Chain[0] == party.Chain[0] && p.AtBase == party.AtBase }) {
			parties = append(parties, party)
		}
	}
	for _, l := range group {
		switch {
		case l.successor != nil && l.successor != l.edge:
			add(edgeParty(c.head, l.successor, "changes "+prose.Series(l.forcedBy, 3)+" of "+l.successor.Address))
		case l.on == graph.Replacement:
			add(c.party(l, "replaces it"+as(l.edge)))
		case l.on == "":
			add(c.party(l, "owns it"+as(l.edge)))
		default:
			add(c.party(l, "deletes it"+as(l.edge)))
		}
	}
	if origin := group[0].origin(); origin != group[0] {
		add(c.party(origin, "deletes "+origin.edge.Resource()+", which takes it along"))
	}
	return parties
}

// how says by what way the resource goes.
func (l *loss) how() string {
	var steps route
	for each := l; each != nil; each = each.cause {
		way, _ := each.way()
		steps = append(steps, step{each.edge, way})
	}
	text := steps.describe()
	if len(l.forcedBy) > 0 {
		text = prose.Series(l.forcedBy, 4) + " cannot change in place, and the new resource starts empty"
	}
	if l.droppedGuard != "" {
		text += "; " + l.droppedGuard + " goes with the declaration, so it stops nothing"
	}
	if reservation := l.reservation(); reservation != "" {
		text += "; " + reservation
	}
	return text
}

// nameLosses fills in the resources of a finding, and returns those of the group. Those that take
// them along are among the finding's, so that an exception may name either.
func nameLosses(finding *Finding, group []*loss) []string {
	var names []string
	for _, l := range group {
		names = lists.AppendNew(names, l.edge.Resource())
		finding.Severity = max(finding.Severity, l.severity())
	}
	all := slices.Clone(names)
	for _, l := range group {
		for cause := l.cause; cause != nil; cause = cause.cause {
			all = lists.AppendNew(all, cause.edge.Resource())
		}
	}
	finding.Resource, finding.Also = all[0], all[1:]
	return names
}

// reportLosses keeps losses apart that different exceptions name, so that approving one delete never
// approves another. What holds no data stays with the first that does.
func reportLosses(pass *Pass, group []*loss, describe func([]*loss) Finding) {
	minor := slices.DeleteFunc(slices.Clone(group), (*loss).matters)
	major := slices.DeleteFunc(slices.Clone(group), func(l *loss) bool { return !l.matters() })
	if len(major) == 0 {
		major, minor = minor, nil
	}
	approval := func(l *loss) string {
		for ; l != nil; l = l.cause {
			if named := exceptionNaming(pass, l.edge); named != "" {
				return named
			}
		}
		return ""
	}
	for _, part := range lists.Group(major, approval) {
		finding := describe(append(part, minor...))
		finding.detail, minor = approval(part[0]), nil
		pass.Report(finding)
	}
}

// exceptionNaming returns the pattern by which an exception to the pass's rule names a resource, or "".
func exceptionNaming(pass *Pass, edge *graph.Edge) string {
	for _, exception := range pass.Config.Exceptions {
		applies := exception.Rule == pass.analyzer.Name || exception.Rule == pass.analyzer.Group
		if applies && exception.Resource != "" && matchResource(exception.Resource, edge.Resource()) {
			return exception.Resource
		}
	}
	return ""
}

func itOrThem(count int) string {
	if count == 1 {
		return "it"
	}
	return "them"
}
