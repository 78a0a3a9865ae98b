package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var unsafeMove = changeRule("unsafe-move", func(pass *Pass, c *comparison) {
	type move struct {
		edit
		to string
	}
	moves := slices.DeleteFunc(slices.Clone(c.losses), func(l *loss) bool {
		return l.carrier() == nil || !l.isMove() && !l.matters() || c.movesUnderUnknownKey(l)
	})
	// What leaves one unit for another in one change is one move, however many files it spans.
	for _, group := range lists.Group(moves, func(l *loss) move {
		switch origin := l.origin(); {
		case !origin.isMove():
			return move{edit: l.edit()}
		case c.staysInUnit(origin):
			return move{l.edit(), origin.movedTo.Edge.Unit}
		default:
			return move{edit{unit: origin.edge.Unit}, origin.movedTo.Edge.Unit}
		}
	}) {
		reportLosses(pass, group, c.unsafeMoveFinding)
	}
})

func (c *comparison) staysInUnit(l *loss) bool {
	return c.pairOf(l).head == c.head.Unit(l.movedTo.Edge.Unit)
}

// unsafeMoveFinding takes the losses that matter first.
func (c *comparison) unsafeMoveFinding(group []*loss) Finding {
	first := group[0]
	lead, to := first.carrier(), first.carrier().movedTo.Edge
	finding := Finding{Why: first.how()}
	nameLosses(&finding, group)
	finding.Severity = min(first.severity(), severityOf(lead.movedTo.Confidence))
	engine := catalog.EngineNamed(c.head.Unit(to.Unit).Engine)
	if c.staysInUnit(lead) && lead.cause == nil {
		finding.Why = engine.Title + " tracks a resource by its address, and nothing links the old one to the new"
		if reservation := first.reservation(); reservation != "" {
			finding.Why += "; " + reservation
		}
	}
	if !first.matters() {
		finding.Severity = Warning
		finding.Why += "; it holds no data, but it is gone until it is created again"
	}
	finding.Why += c.moveAssumption(lead)

	// Where data is at stake, the report is about that. The fix still covers all that one edit can save.
	shown := slices.DeleteFunc(slices.Clone(group), func(l *loss) bool { return l.matters() != first.matters() })
	finding.Message = c.moveMessage(shown, engine.Title)
	declares := "declares it now"
	if lead != first {
		declares = "declares " + lead.edge.Resource() + " now"
	}
	finding.Parties = append([]Party{edgeParty(c.head, to, declares+as(to))}, c.lossParties(shown[:min(len(shown), maxExamples)])...)
	var carriers []*loss
	for _, l := range group {
		if l.matters() == first.matters() || l.cause == nil {
			carriers = lists.AppendNew(carriers, l.carrier())
		}
	}
	finding.Fix = joinSteps(c.moveSteps(carriers))
	if _, editsState := catalog.StateEditsOf(lead.in.Unit(lead.edge.Unit).Engine); editsState && lead.in == c.base {
		finding.Fix += ".\nIf the state was moved by hand, add an exception for unsafe-move with a reason"
	}
	return finding
}

func (c *comparison) moveMessage(group []*loss, engine string) string {
	var moved, along, places []string
	lead := group[0].carrier()
	for _, l := range group {
		carrier := l.carrier()
		moved, places = lists.AppendNew(moved, carrier.edge.Resource()), lists.AppendNew(places, c.head.Unit(carrier.movedTo.Edge.Unit).String())
		if carrier != l && l.matters() {
			along = lists.AppendNew(along, l.edge.Resource())
		}
	}
	names, pronoun := prose.Series(moved, 6), itOrThem(len(moved))
	if len(along) > 0 {
		pronoun += " along with " + prose.Series(along, 6)
	}
	switch {
	case !c.staysInUnit(lead):
		return fmt.Sprintf("this change moves %s to %s, but the old owner will delete %s", names, prose.Series(places, 3), pronoun)
	case len(moved) == 1:
		return fmt.Sprintf("this change gives %s a new address, so %s will delete %s", names, engine, pronoun)
	default:
		return fmt.Sprintf("this change gives %s new addresses, so %s will delete %s", names, engine, pronoun)
	}
}

// moveAssumption says why the old and the new declaration are only likely to be one resource.
func (c *comparison) moveAssumption(l *loss) string {
	to := l.movedTo.Edge
	text := assumption(c.head, to, l.movedTo)
	if text == "" {
		return ""
	}
	settable := slices.ContainsFunc(l.movedTo.Open, func(part string) bool { return part != "parent" })
	if old := l.in.Unit(l.edge.Unit).Path; settable && old != c.head.Unit(to.Unit).Path {
		text += ", and likewise for " + old
	}
	return "; " + text
}
