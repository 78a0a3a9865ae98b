package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/lists"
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
		{r.Summary.Accepted, "accepted by exceptions"}, {r.Summary.Baselined, "in the baseline"},
		{r.Summary.Preexisting, "from before the change"},
	} {
		if left.count > 0 {
			text += fmt.Sprintf(" %d %s.", left.count, left.how)
		}
	}
	if len(r.Fixed) > 0 {
		text += " " + prose.Count(len(r.Fixed), "finding") + " fixed."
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
	return lists.Filter(r.Accepted, func(accepted Accepted) bool { return isAboutChange(accepted.Rule) })
}

func isAboutChange(rule string) bool {
	return slices.ContainsFunc(analyzers.All(), func(a *analyzers.Analyzer) bool {
		return a.Name == rule && a.AboutChange
	})
}

// nextStep names the one command that is likeliest to help.
func (r *Report) nextStep(o Options) string {
	listed := o.listed(r)
	switch {
	case r.hasFetchable():
		return r.fetchHint()
	case o.fixHint() != "":
		return o.fixHint()
	case len(listed) > 0:
		return "Next: `ownlint explain " + Printable(listed[0].Rule) + "` says more, and `ownlint baseline` accepts " +
			"what is there today."
	case len(r.Gaps) > 0 && !o.Gaps:
		return "Next: `ownlint check --gaps` lists what was not read, and so not checked."
	default:
		return "Next: `ownlint check --base main` checks what a branch would delete."
	}
}

func (o Options) fixHint() string {
	switch {
	case o.Fixing || o.MayFix == nil || !o.MayFix():
		return ""
	case o.Changed != nil:
		return "Add `--fix --dry-run` to see the edits that ownlint can make for you."
	default:
		return "Next: `ownlint check --fix --dry-run` shows the edits that ownlint can make for you."
	}
}
