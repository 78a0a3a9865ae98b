package analyzers

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var brokenReference = &Analyzer{
	Name: "broken-reference", Group: groupLayers, AboutChange: true,
	Run: func(pass *Pass) {
		type thing struct {
			maker  *graph.Edge
			unit   *graph.Unit
			output string
		}
		c := pass.Change()
		for _, group := range lists.Group(c.Broken(), func(b change.Broken) thing {
			return thing{b.Maker, b.Unit, b.Output}
		}) {
			pass.Report(brokenFinding(c, group))
		}
	},
}

func brokenFinding(c *change.Change, readers []change.Broken) Finding {
	slices.SortStableFunc(readers, func(a, b change.Broken) int {
		return cmp.Compare(b.Match.Confidence, a.Match.Confidence)
	})
	first := readers[0]
	finding := Finding{Severity: Warning, Confidence: first.Match.Confidence, Unproven: first.Match.Open}
	if first.Match.Confidence == graph.Proven && !first.MayBeUnread {
		finding.Severity = Error
	}
	for _, each := range readers {
		does := "needs it"
		if each.Reader.Address != "" {
			does += " for " + each.Reader.Address
		}
		if party := edgeParty(c.Head, each.Reader, does); !slices.ContainsFunc(finding.Parties, func(p Party) bool {
			return p.Unit == party.Unit && p.Chain[0] == party.Chain[0]
		}) {
			finding.Parties = append(finding.Parties, party)
		}
	}
	var thing string
	var maker Party
	switch {
	case first.Maker != nil:
		thing, maker = first.Maker.Title(), declarationParty(c.Base, first.Maker, "made it")
		finding.Resource = first.Maker.Resource()
		finding.Why = joinClauses(consequence(first.Reader), brokenDoubt(c, first))
		finding.unlessReported = cause{first.Maker.Unit, first.Maker.Address, first.Maker.Key}
	case first.Output != "":
		thing = "the output " + first.Output + " of " + first.Unit.String()
		maker, finding.Why = placeParty(c.Base, first.Unit, first.Unit.At, "had it"), consequence(first.Reader)
	default:
		thing = first.Unit.String()
		maker, finding.Why = placeParty(c.Base, first.Unit, first.Unit.At, "was here"), consequence(first.Reader)
	}
	maker.AtBase = true
	finding.Detail = first.Output + finding.Resource
	finding.Parties = append(finding.Parties, maker.asContext())
	finding.Key = fmt.Sprint(maker.Chain[0], first.Output, finding.Resource)
	finding.Message = "this change removes " + thing + ", which is still needed"
	finding.Fix = Do("keep it until nothing refers to it, or change what refers to it in the same commit")
	return finding
}

func consequence(reader *graph.Edge) string {
	if reader.ReadsAtRunTime() {
		return "nothing makes it any more, so what names it cannot start or reconcile"
	}
	return "nothing makes it any more, so the reader's next plan fails"
}

func brokenDoubt(c *change.Change, b change.Broken) string {
	switch {
	case len(b.Match.Open) > 0:
		return "this assumes the same " + prose.Series(b.Match.Open, 3) + " for " +
			c.Head.Unit(b.Reader.Unit).String() +
			" and " + c.Base.Unit(b.Maker.Unit).String()
	case b.MayBeUnread:
		return "the change also touches a source that was not read, which may make it now"
	case b.Match.Confidence < graph.Proven:
		return "this assumes that both take effect, which depends on values that the files do not give"
	default:
		return ""
	}
}
