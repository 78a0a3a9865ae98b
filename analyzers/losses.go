package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// This file words what a change deletes, for destructive-change and unsafe-move.

func lossSeverity(l *change.Loss) Severity {
	switch {
	case l.Edge.Opaque && !l.Edge.Stateful:
		return Note
	case l.Edge.Opaque || l.Uncertain() != nil || l.IsUnseen() && l.DroppedGuard == "":
		return Warning
	default:
		return Error
	}
}

// lossFinding starts the finding for some losses, and returns their names. What takes them along is among the
// finding's resources, so that an exception may name either.
func lossFinding(losses []*change.Loss) (finding Finding, names []string) {
	var along []string
	for _, l := range losses {
		names = append(names, l.Edge.Resource())
		for each := range l.Cause.Chain {
			along = append(along, each.Edge.Resource())
		}
		finding.Severity = max(finding.Severity, lossSeverity(l))
		finding.causes = append(finding.causes, cause{l.Edge.Unit, l.Edge.Address, l.Edge.Key})
	}
	finding.name(slices.Concat(names, along))
	finding.Why = lossText(losses[0])
	return finding, lists.Map(lists.Distinct(names), graph.Title)
}

// mattersFirst puts what holds data in front of what does not.
func mattersFirst(losses []*change.Loss) []*change.Loss {
	return slices.Concat(lists.Filter(losses, (*change.Loss).Matters), lists.Filter(losses, func(l *change.Loss) bool {
		return !l.Matters()
	}))
}

// lossText says how the resource goes.
func lossText(l *change.Loss) string {
	var route graph.Route
	for each := range l.Chain {
		path, listed := each.Edge.Path(each.On)
		if !listed {
			path = graph.DeletePath{On: each.On, How: "the engine deletes {it} when its declaration goes"}
		}
		route = append(route, graph.Hop{Edge: each.Edge, Path: path})
	}
	text := WordRoute(l.In, route)
	if l.Triggered {
		text = "it is set to be replaced when " + prose.Series(l.ForcedBy, 4) +
			" changes, and the new resource starts empty"
	} else if len(l.ForcedBy) > 0 {
		text = prose.Series(l.ForcedBy, 4) + " cannot change in place, and the new resource starts empty"
	}
	if l.DroppedGuard != "" {
		text += "; " + l.DroppedGuard + " goes with the declaration, so it stops nothing"
	}
	return joinClauses(text, unseenText(l), doubtText(l))
}

func unseenText(l *change.Loss) string {
	switch {
	case !l.IsUnseen():
		return ""
	case l.Holds == nil:
		return "its chart was not read, but its values ask for a volume"
	case l.Holds.Unseen == graph.Operator:
		return "it holds the operator " + l.Holds.Title() + ", and what users made for that is in no file"
	default:
		return "it holds " + l.Holds.Title() + ", whose chart was not read and may keep data"
	}
}

const mayHaveValue = "the cloud chose the old value, so nothing happens if it chose the one that is now stated"

// isRefused reports whether a guard should make the delete fail.
func isRefused(l *change.Loss) bool { return l.Uncertain() != nil && l.Uncertain().RefusedBy != "" }

// doubtText says why the loss, or one that it follows from, might not happen.
func doubtText(l *change.Loss) string {
	uncertain := l.Uncertain()
	if uncertain == nil {
		return ""
	}
	if uncertain.RefusedBy != "" {
		return uncertain.RefusedBy + " should make the delete fail, which blocks the apply"
	}
	doubt := uncertain.Doubt
	switch doubt.Kind {
	case change.UnknownGuard:
		return doubt.Subject + " may stop it, but the files do not say whether it is in force"
	case change.MayNotExist:
		return "whether it exists depends on values that the files do not give"
	case change.RenamedUnit:
		return "this assumes that " + doubt.Subject + " carries on after its folder or entry point is renamed"
	case change.NewVariant:
		return "this assumes that " + doubt.Subject + " carries on the state of " + doubt.Other
	case change.ImpliedMove:
		return "one engine that may run this unit moves it to " + doubt.Subject +
			" by itself and another destroys it, and the files do not say which is used"
	case change.RenamedInPlace:
		return "it keeps its data and becomes " + doubt.Subject + ", and what takes its name starts empty"
	case change.MayHaveValue:
		return mayHaveValue
	case change.NameTaken:
		return "the new resource is made first and cannot have the same name, so the update should fail"
	case change.Recreated:
		return "if the API server rejects the edit, force deletes " + doubt.Subject + ", and its operator the resource"
	case change.OutOfReach:
		return "if the provider cannot reach the old " + doubt.Subject + ", the resource stays there with no owner"
	default:
		return WordForgetDoubt(doubt.Forget)
	}
}

// lossParty places a loss at its declaration: at the base, unless a plan tells of it.
func lossParty(c *change.Change, l *change.Loss, party Party) Party {
	party.AtBase = l.In == c.Base
	if l.Edge.Planned != nil && !party.AtBase {
		party.Chain = lists.AppendNew(party.Chain, l.Edge.Planned.At)
	}
	return party
}

// lossParties lists each declaration of the losses once, and then the one that sets them off.
func lossParties(c *change.Change, losses []*change.Loss) []Party {
	var parties []Party
	type place struct {
		at     graph.Location
		atBase bool
	}
	shown := map[place]bool{}
	add := func(party Party) {
		if at := (place{party.Chain[0], party.AtBase}); !shown[at] {
			parties, shown[at] = append(parties, party), true
		}
	}
	for _, l := range losses {
		does := "deletes it"
		switch {
		case l.Successor != nil && l.Successor != l.Edge:
			changed := cmp.Or(prose.Series(l.ForcedBy, 3), "name") + " of "
			if l.Triggered {
				changed = "what triggers the replacement of "
			}
			add(edgeParty(c.Head, l.Successor, "changes "+changed+l.Successor.Address))
			continue
		case l.On == graph.Replacement:
			does = "replaces it"
		case l.On == "":
			does = "owns it"
		}
		add(lossParty(c, l, declarationParty(l.In, l.Edge, does)))
	}
	if origin := losses[0].Origin(); origin != losses[0] {
		add(
			lossParty(c, origin, edgeParty(origin.In, origin.Edge,
				"deletes "+origin.Edge.Title()+", which takes it along")))
	}
	return parties
}

// keepSteps tells how to make the old owners let go of what the losses take.
func keepSteps(c *change.Change, losses []*change.Loss) Fix {
	var steps Fix
	var toGuard []*change.Loss
	for _, l := range losses {
		if edits := engineOf(l.In, l.Origin().Edge).StateEdits; edits != nil {
			steps = append(steps, forgetStep(c, edits, l.Origin()))
			continue
		}
		// Nothing on a resource saves it from its container, so the container must stay.
		for l.On == "" {
			l = l.Cause
		}
		toGuard = append(toGuard, l)
	}
	if len(toGuard) == 0 {
		return steps
	}
	var guards Fix
	for _, alike := range lists.Group(toGuard, func(l *change.Loss) string { return retainText(l, "") }) {
		names := lists.Distinct(lists.Map(alike, func(l *change.Loss) string { return l.Edge.Title() }))
		guards = append(guards, Step{Text: retainText(alike[0], prose.Series(names, maxSteps))})
	}
	guards = guards.after("hold this change back. First, in a commit of its own, ")
	return slices.Concat(steps, guards, Do("once that is applied, make the change"))
}

// retainText names the setting with which the old owner leaves the resource alone. Protection will not do,
// since it only makes the delete fail.
func retainText(l *change.Loss, subject string) string {
	path, _ := l.Edge.Path(l.On)
	remedies := lists.Filter(path.Remedies, func(remedy graph.Remedy) bool { return remedy.Kind == graph.Retain })
	if len(remedies) == 0 {
		remedies = []graph.Remedy{{Syntax: graph.Manual, Value: letGo(l.In, l.Edge).String()}}
	}
	return remedyText(remedies, subject)
}

func forgetStep(c *change.Change, edits *catalog.StateEdits, l *change.Loss) Step {
	forget, blockStays := c.ForgetAddress(l)
	if blockStays {
		return advise(edits.ForgetInstance, "{address}", forget)
	}
	return advise(edits.Forget, "{block}", address.Block(forget))
}

// renameSteps tells how to carry a resource's state to its new address.
func renameSteps(engine catalog.Engine, rename *change.Rename) Fix {
	var steps Fix
	if rename.Rekey != "" {
		steps = Do("in " + rename.Rekey + ", " + engine.StateEdits.Rekey)
	}
	advice := engine.Move
	if rename.Occupied {
		advice = engine.StateEdits.MoveByHand
	}
	withKey := strings.NewReplacer(address.AnyKey, "[KEY]")
	for _, move := range rename.Moves {
		steps = append(steps, advise(advice, "{from}", withKey.Replace(move.From), "{to}", withKey.Replace(move.To)))
	}
	return steps
}
