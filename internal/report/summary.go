package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/prose"
)

// sentence sums a report up in one line, and says how to see what is only counted.
func (r *Report) sentence(o Options) string {
	var counts []string
	for _, severity := range []analyzers.Severity{analyzers.Error, analyzers.Warning} {
		if count := r.Count(severity); count > 0 {
			counts = append(counts, prose.Count(count, severity.String()))
		}
	}
	text := fmt.Sprintf("%s in %s, %s.", cmp.Or(strings.Join(counts, " and "), "No findings"),
		prose.Count(r.Summary.Units, "unit"), prose.Count(r.Summary.Resources, "resource"))
	for _, left := range []struct {
		count int
		how   string
	}{
		{len(r.Accepted), "accepted by exceptions"}, {r.Summary.Baselined, "in the baseline"},
		{r.Summary.Preexisting, "from before the change"},
	} {
		if left.count > 0 {
			text += fmt.Sprintf(" %d %s.", left.count, left.how)
		}
	}
	if skipped := r.Summary.SkippedFolders; skipped > 0 {
		text += " " + prose.Count(skipped, "example or test folder") + " skipped."
	}
	return text + counted(r.Count(analyzers.Note), "note", o.Notes) + counted(len(r.Gaps), "gap", o.Gaps) +
		r.Summary.Change.sentence()
}

const maxNamedSamples = 3

// SkippedHint says in one line that folders were skipped for their names, and how to include them.
func SkippedHint(folders []string) string {
	return "Example and test folders are skipped, and there is infrastructure code in " +
		Printable(prose.Series(folders, maxNamedSamples)) +
		". To check one, name it on the command line or under units: in .ownlint.yaml."
}

func counted(count int, noun string, listed bool) string {
	switch {
	case count == 0:
		return ""
	case listed:
		return " " + prose.Count(count, noun) + "."
	default:
		return " " + prose.Count(count, noun) + " (ownlint check --" + noun + "s)."
	}
}

// approvals returns the deliberate deletes, which stay in view. Other accepted findings are only counted.
func (r *Report) approvals() []Accepted {
	return slices.DeleteFunc(slices.Clone(r.Accepted), func(accepted Accepted) bool {
		return !slices.ContainsFunc(analyzers.All(), func(a *analyzers.Analyzer) bool {
			return a.Name == accepted.Rule && a.AboutChange
		})
	})
}

const maxTalliedUnits = 5

// tally counts findings by rule, errors first, and under each rule by unit.
func (t textWriter) tally(findings []analyzers.Finding) {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b analyzers.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(unitOf(a), unitOf(b)))
	})
	for _, alike := range runs(findings, func(f analyzers.Finding) string { return f.Severity.String() + f.Rule }) {
		units := runs(alike, unitOf)
		slices.SortStableFunc(units, func(a, b []analyzers.Finding) int { return cmp.Compare(len(b), len(a)) })
		t.heading(alike[0].Severity, alike[0].Rule,
			fmt.Sprintf("%d in %s", len(alike), prose.Count(len(units), "unit")))
		for _, inUnit := range units[:min(len(units), maxTalliedUnits)] {
			t.line(fmt.Sprintf("%6d  ", len(inUnit)), Printable(unitOf(inUnit[0])))
		}
		if more := len(units) - maxTalliedUnits; more > 0 {
			t.line("        and ", prose.Count(more, "more unit"))
		}
	}
	t.line()
}

func unitOf(finding analyzers.Finding) string {
	if unit := finding.Parties[0].Unit; unit != nil {
		return unit.String()
	}
	return finding.At().Path
}
