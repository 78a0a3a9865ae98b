package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var unsafeMove = &Analyzer{
	Name: "unsafe-move", Group: groupDeletes, AboutChange: true, Supersedes: []*Analyzer{destructiveChange},
	Run: func(pass *Pass) {
		c := pass.Change()
		moves := lists.Filter(c.Losses, func(l *change.Loss) bool {
			return l.Carrier() != nil && (l.IsMove() || l.Matters())
		})
		for _, group := range lists.Group(moves, func(l *change.Loss) move { return moveOf(c, l) }) {
			reportMove(pass, group)
		}
	},
}

// A move is what a reader takes for one: all that leaves one unit for another, however many files it spans.
type move struct {
	change.Edit
	to string
}

func moveOf(c *change.Change, l *change.Loss) move {
	origin := l.Origin()
	switch {
	case !origin.IsMove():
		return move{Edit: l.Edit()}
	case c.StaysInUnit(origin):
		return move{l.Edit(), origin.MovedTo.Edge.Unit}
	default:
		return move{change.Edit{Unit: origin.Edge.Unit}, origin.MovedTo.Edge.Unit}
	}
}

// reportMove makes no fault of a Namespace or release whose data is reported, or approving the loss of that data
// would leave a second finding about what carries it.
func reportMove(pass *Pass, losses []*change.Loss) {
	c, carries := pass.Change(), map[*change.Loss]bool{}
	for _, l := range lists.Filter(losses, (*change.Loss).Matters) {
		for above := range l.Cause.Chain {
			carries[above] = !above.Matters()
		}
	}
	faults := lists.Filter(losses, func(l *change.Loss) bool { return !carries[l] })
	ReportEach(pass, faults, func(some []*change.Loss) Finding { return unsafeMoveFinding(c, mattersFirst(some)) })
}

func unsafeMoveFinding(c *change.Change, losses []*change.Loss) Finding {
	first, lead := losses[0], losses[0].Carrier()
	finding, _ := lossFinding(losses)
	// The old owner's delete is what loses the data, however unsure it is that the new owner is the same.
	finding.Severity, finding.Confidence = lossSeverity(first), lead.MovedTo.Confidence
	to := lead.MovedTo.Edge
	engine := engineOf(c.Head, to)
	if c.StaysInUnit(lead) && lead.Cause == nil {
		finding.Why = joinClauses(engine.Title+
			" tracks a resource by its address, and nothing links the old one to the new", doubtText(first))
	}
	if !first.Matters() {
		finding.Severity = Warning
		finding.Why = joinClauses(finding.Why, stakeText(losses))
	}
	finding.Why = joinClauses(finding.Why, moveAssumption(c, lead))

	// Where data is at stake, the report is about that. The fix still covers all that one edit can save.
	shown := lists.Filter(losses, func(l *change.Loss) bool { return l.Matters() == first.Matters() })
	finding.Message = moveMessage(c, shown, engine.Title)
	declares := "declares it now"
	if lead != first {
		declares = "declares " + lead.Edge.Title() + " now"
	}
	finding.Parties = append([]Party{declarationParty(c.Head, to, declares)},
		lossParties(c, shown[:min(len(shown), maxExamples)])...)
	saved := lists.Filter(losses, func(l *change.Loss) bool { return l.Matters() == first.Matters() || l.Cause == nil })
	finding.Fix = bounded(moveSteps(c, lists.Distinct(lists.Map(saved, (*change.Loss).Carrier))))
	finding.repairs = func() []Repair { return []Repair{moveRepair(c, first)} }
	if engineOf(lead.In, lead.Edge).StateEdits != nil && lead.In == c.Base {
		finding.Fix = append(finding.Fix, Step{
			Text: "if the state was moved by hand, add an exception for unsafe-move with a reason", Otherwise: true,
		})
	}
	return finding
}

// stakeText says what is lost with resources that hold no data themselves.
func stakeText(losses []*change.Loss) string {
	text := "it holds no data, but it is gone until it is created again"
	for _, l := range losses {
		switch l.In.HoldsData(l.Edge) {
		case graph.Same:
			return "it is gone until it is created again, and so is the data that " + l.Edge.Title() + " takes along"
		case graph.Unknown:
			text = "it is gone until it is created again; not all that goes with it was read, so it may hold data"
		case graph.Different:
		}
	}
	return text
}

func moveMessage(c *change.Change, losses []*change.Loss, engine string) string {
	var moved, along, places []string
	for _, l := range losses {
		carrier := l.Carrier()
		moved = append(moved, carrier.Edge.Title())
		places = append(places, c.Head.Unit(carrier.MovedTo.Edge.Unit).String())
		if carrier != l && l.Matters() {
			along = append(along, l.Edge.Title())
		}
	}
	moved, lead := lists.Distinct(moved), losses[0].Carrier()
	names, outcome := prose.Series(moved, 6), "delete "+itOrThem(len(moved))
	if lead.Doubt.Kind == change.RenamedInPlace {
		outcome = "rename " + itOrThem(len(moved))
	}
	if isRefused(losses[0]) {
		outcome = "try to " + outcome
	}
	if len(along) > 0 {
		outcome += " along with " + prose.Series(lists.Distinct(along), 6)
	}
	switch {
	case !c.StaysInUnit(lead):
		return fmt.Sprintf("this change moves %s to %s, but the old owner will %s", names,
			prose.Series(lists.Distinct(places), 3), outcome)
	case len(moved) == 1:
		return fmt.Sprintf("this change gives %s a new address, so %s will %s", names, engine, outcome)
	default:
		return fmt.Sprintf("this change gives %s new addresses, so %s will %s", names, engine, outcome)
	}
}

// moveAssumption says why the old and the new declaration are only likely to be one resource.
func moveAssumption(c *change.Change, l *change.Loss) string {
	to := l.MovedTo.Edge
	text := assumption(c.Head, to, l.MovedTo)
	settable := slices.ContainsFunc(l.MovedTo.Open, func(part string) bool { return part != "parent" })
	if old := l.Unit().Path; text != "" && settable && old != c.Head.Unit(to.Unit).Path {
		text += ", and likewise for " + old
	}
	return text
}

// moveSteps tells how to hand resources from their old declarations to the new ones.
func moveSteps(c *change.Change, moves []*change.Loss) Fix {
	var steps Fix
	var handed []*change.Loss
	for _, l := range moves {
		if rename := c.RenameTo(l, l.MovedTo.Edge); rename != nil {
			steps = append(steps, renameSteps(engineOf(l.In, l.Edge), rename)...)
		} else if origin := l.Origin(); origin != l && origin.On == graph.Replacement {
			// A new release would refuse objects that are marked as the old one's.
			steps = append(steps, Step{Text: "undo the change to " + prose.Series(origin.ForcedBy, 3) + " of " +
				origin.Edge.Address + ", or bring a second one up beside it and copy the data over"})
		} else {
			handed = append(handed, l)
		}
	}
	for _, fromOne := range lists.Group(handed, func(l *change.Loss) string { return l.Origin().Edge.Unit }) {
		origin, keep := fromOne[0].Origin(), keepSteps(c, fromOne)
		if engineOf(origin.In, origin.Edge).StateEdits != nil {
			keep = lists.Distinct(keep).after("in " + origin.Unit().Path + ", ")
		}
		steps = append(steps, keep...)
	}
	for _, l := range handed {
		to := l.MovedTo.Edge
		if adopt := engineOf(c.Head, to).Adopt; adopt.Text != "" && !to.Adopts && c.IsVacant(to) {
			steps = append(steps, adoptSteps(adopt, to).after("then, in "+c.Head.Unit(to.Unit).Path+", ")...)
		}
	}
	return steps
}

// adoptSteps leaves the id to the reader where the files do not give it.
func adoptSteps(advice catalog.Advice, edge *graph.Edge) Fix {
	id := edge.ImportID
	var remark Fix
	if advice.TakesID && id == "" {
		id, remark = "ID", Do("where ID is the id by which that engine knows "+edge.Title())
	}
	return append(Fix{advise(advice, append(placeholdersOf(edge), "{id}", id)...)}, remark...)
}
