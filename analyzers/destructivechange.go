package analyzers

import (
	"fmt"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var destructiveChange = &Analyzer{Name: "destructive-change", Group: groupDeletes, AboutChange: true,
	Run: func(pass *Pass) {
		c := pass.Change()
		type edit struct {
			change.Edit
			isMove bool // which unsafe-move reports
		}
		losses := lists.Filter(c.Losses, func(l *change.Loss) bool { return l.Matters() || l.Edge.Opaque })
		for _, group := range lists.Group(losses, func(l *change.Loss) edit {
			return edit{l.Edit(), l.Carrier() != nil}
		}) {
			ReportEach(pass, group, func(some []*change.Loss) Finding {
				return destructiveFinding(c, mattersFirst(some))
			})
		}
		for _, group := range lists.Group(c.Abandoned, func(edge *graph.Edge) string { return edge.Unit }) {
			ReportEach(pass, group, func(some []*graph.Edge) Finding { return abandonedFinding(c, some) })
		}
		for _, refusal := range c.Refusals {
			pass.Report(refusalFinding(c, refusal))
		}
		for _, move := range c.StateMoves {
			pass.Report(Finding{
				Severity: Note, Detail: "state",
				Message: fmt.Sprintf("the state of %s moves from %s to %s", move.Unit, move.From, move.To),
				Why: "from an empty state, the next apply creates everything again and leaves the old " +
					"resources with no owner",
				Fix:     Do("migrate the state to the new place before the next apply"),
				Parties: []Party{stateParty(c.Head, move.Unit)},
			})
		}
	}}

func destructiveFinding(c *change.Change, losses []*change.Loss) Finding {
	first := losses[0]
	finding, names := lossFinding(losses)
	finding.Parties = lossParties(c, losses)
	verb := "delete"
	if first.On == graph.Replacement {
		verb = "replace"
	}
	finding.Message = "this change " + verb + "s " + prose.Series(names, 6)
	if isRefused(first) {
		finding.Message = "this change tries to " + verb + " " + prose.Series(names, 6)
	}
	switch {
	case first.Edge.Opaque && lists.All(losses, c.IsTakenApart):
		finding.Severity = Note
		finding.Message = "this change deletes what " + first.Edge.Address +
			" holds besides the parts that are moved or forgotten"
		finding.Why = "its code was not read, so whether it holds more is not known"
	case first.Edge.Opaque:
		finding.Message = "this change deletes all that " + first.Edge.Address + " holds"
		finding.Why = "its code was not read, so what it holds is not known"
		if first.Edge.Stateful {
			finding.Why += ", but its source's name suggests a data store or a cluster"
		}
	case first.Successor != nil && first.Successor.Key != first.Edge.Key && !c.IsNew(first.Successor):
		finding.Message = "this change deletes " + prose.Series(names, 6)
		finding.Why = first.Successor.Title() + " takes its place at " + first.Successor.Address
		finding.Fix = Do("to keep it, put it back in its place")
	case first.Origin().On == graph.Replacement:
		finding.Fix = Do("undo the edit, or create a second resource and copy the data over")
	}
	if finding.Fix == nil {
		finding.Fix = keepAdvice(c, losses, itOrThem(len(names)))
	}
	finding.Fix = append(finding.Fix, Step{
		Text: "if the loss is meant, add an exception for destructive-change with a reason",
	})
	return finding
}

// keepAdvice offers moves for the losses that may be renames, and else tells how to let go.
func keepAdvice(c *change.Change, losses []*change.Loss, pronoun string) Fix {
	var moves, steps Fix
	var others []*change.Loss
	for _, l := range losses {
		if rename := c.LikelyRename(l); rename != nil {
			moves = append(moves, renameSteps(engineOf(l.In, l.Edge), rename)...)
		} else {
			others = append(others, l)
		}
	}
	if len(moves) > 0 {
		steps = bounded(moves).after("if this is a rename, ")
	}
	if len(others) > 0 {
		steps = append(steps, bounded(keepSteps(c, others)).after("to keep "+pronoun+", ")...)
	}
	return steps
}

func abandonedFinding(c *change.Change, edges []*graph.Edge) Finding {
	party := declarationParty(c.Base, edges[0], "owned it")
	party.AtBase = true
	finding := Finding{Severity: Note, Parties: []Party{party}}
	finding.name(lists.Map(edges, (*graph.Edge).Resource))
	names := finding.resources()
	finding.Message = fmt.Sprintf("%s is gone, which leaves %s in place with no owner", party.Unit,
		titles(names, 4))
	finding.Fix = Do(fmt.Sprintf("declare %s in another unit, or delete %[1]s by hand", itOrThem(len(names))))
	return finding
}

// refusalFinding is a note, since nothing is deleted.
func refusalFinding(c *change.Change, r change.Refusal) Finding {
	engine, parts := catalog.EngineNamed(c.Head.Unit(r.After.Unit).Engine), prose.Series(r.Parts, 4)
	finding := Finding{
		Severity: Note, Detail: "refused",
		Message: fmt.Sprintf("this change to %s of %s cannot be applied", parts, r.Before.Resource()),
		Why:     parts + " cannot change in place. " + engine.FixedEdits.Outcome,
		Fix:     Do("undo the edit, or create a second resource and copy the data over"),
		Parties: []Party{edgeParty(c.Head, r.After, "changes "+parts+" of "+r.After.Address)},
	}
	if r.MayHaveValue {
		finding.Message = fmt.Sprintf("this change to %s of %s may not be applied", parts, r.Before.Resource())
		finding.Why = joinClauses(finding.Why, mayHaveValue)
	}
	if r.Strays {
		finding.Message = fmt.Sprintf("this change to %s leaves %s in place with no owner", parts, r.Before.Resource())
		finding.Why = engine.Title + " looks for the resource under its new identity, and makes an empty one if " +
			"there is none"
	}
	finding.name([]string{r.Before.Resource()})
	return finding
}
