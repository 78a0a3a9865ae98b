package report

import (
	"bufio"
	"bytes"
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// This file decides how much of each finding the text report shows.

const (
	// Up to shortReport lines, all findings are shown in full. Beyond, one warning of each rule is, while the
	// findings stay within longReport lines.
	shortReport = 100
	longReport  = 185
	// The places that are shown of one unit's part in a finding, and the units.
	placesOfUnit = 2
	maxUnits     = 4
)

// findings writes errors in full, and gives every other finding at least a line. It returns how many it shortened.
func (t textWriter) findings(findings []analyzers.Finding) (shortened int) {
	if t.All {
		t.inFull(findings)
		return 0
	}
	unowned := lists.Filter(findings, func(f analyzers.Finding) bool { return f.Foldable })
	findings = lists.Filter(findings, func(f analyzers.Finding) bool { return !f.Foldable })
	defer t.unowned(unowned)
	if t.linesOf(findings) <= shortReport {
		t.inFull(findings)
		return 0
	}
	errs := lists.Filter(findings, func(f analyzers.Finding) bool { return f.Severity == analyzers.Error })
	t.inFull(errs)
	byRule := lists.Group(findings[len(errs):], func(f analyzers.Finding) string {
		return f.Severity.String() + f.Rule
	})
	// What a change does matters more than what was there, and a rare rule more than one that fires everywhere.
	slices.SortStableFunc(byRule, func(a, b []analyzers.Finding) int {
		return cmp.Or(cmp.Compare(b[0].Severity, a[0].Severity), cmp.Compare(ruleRank(a[0]), ruleRank(b[0])),
			cmp.Compare(len(a), len(b)))
	})
	room := longReport - t.linesOf(errs) - (len(findings) - len(errs)) - len(byRule)
	for _, alike := range byRule {
		if cost := t.linesOf(alike[:1]) - 1; cost <= room {
			t.finding(alike[0])
			room, alike = room-cost, alike[1:]
		}
		for _, finding := range alike {
			t.oneLine(finding)
		}
		if len(alike) > 0 {
			t.line()
		}
		shortened += len(alike)
	}
	return shortened
}

func ruleRank(finding analyzers.Finding) int {
	if isAboutChange(finding.Rule) {
		return 0
	}
	return 1
}

func (t textWriter) inFull(findings []analyzers.Finding) {
	for _, finding := range findings {
		t.finding(finding)
	}
}

// linesOf stops counting once the findings are too long for any layout.
func (t textWriter) linesOf(findings []analyzers.Finding) (lines int) {
	var out bytes.Buffer
	t.Writer = bufio.NewWriter(&out)
	for i := 0; i < len(findings) && lines <= longReport; i++ {
		t.finding(findings[i])
		_ = t.Flush() // into memory
		lines = bytes.Count(out.Bytes(), []byte("\n"))
	}
	return lines
}

func (t textWriter) oneLine(finding analyzers.Finding) {
	text := placeOf(finding.Parties[0]) + ": " + finding.Message
	if refusal := t.fixes[finding.Fingerprint].Refusal; refusal != "" {
		text += " (not fixed: " + refusal + ")"
	}
	t.line(t.label(finding.Severity, finding.Rule), ": ", Printable(text))
}

// unowned sums up in three lines the findings about labels that nobody configured ownlint to look for.
func (t textWriter) unowned(findings []analyzers.Finding) {
	if len(findings) == 0 {
		return
	}
	// The finding that speaks for the whole repository has only examples for parties.
	overall := slices.IndexFunc(findings, func(f analyzers.Finding) bool { return len(f.AtFault()) == 0 })
	first := findings[max(overall, 0)]
	if others := len(findings) - 1; others > 0 && overall < 0 {
		first.Message += "; likewise " + prose.Count(others, "more unit") + ", which --all lists"
	}
	t.heading(first.Severity, first.Rule, first.Message)
	t.line(t.paint(blue, "  --> "), Printable(placeOf(first.Parties[0])))
	t.line(t.paint(blue, "   = "), t.paint(bold, "fix: "), Printable(first.Fix[0].Text))
	t.line()
}

// shownParties keeps a few places of each unit, and always the last, which is the other side of the dispute.
func (o Options) shownParties(parties []analyzers.Party) (shown []analyzers.Party) {
	if o.All {
		return parties
	}
	counts := map[*graph.Unit]int{}
	for i, party := range parties {
		if counts[party.Unit] < placesOfUnit && (counts[party.Unit] > 0 || len(counts) < maxUnits) ||
			i == len(parties)-1 && !party.IsContext() {
			counts[party.Unit]++
			shown = append(shown, party)
		}
	}
	return shown
}

// shownRemarks gives one reason and the recommended fix.
func (o Options) shownRemarks(finding analyzers.Finding) []remark {
	if !o.All {
		finding.Besides = ""
		finding.Fix = lists.Filter(finding.Fix, func(step analyzers.Step) bool { return !step.Otherwise })
	}
	return remarksOf(finding)
}
