package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// Options says how a report is written.
type Options struct {
	// Gaps lists the gaps, and Notes the notes, in the formats that otherwise only count them.
	Gaps, Notes bool
	Color       bool
	// Fixing is true when the files have been edited, and the report is of what is left.
	Fixing bool
	// AllChanges folds no list of a diff.
	AllChanges bool
	// All leaves nothing out of the text report.
	All bool
	// MayFix reports whether some finding asks for an edit. It may be nil.
	MayFix func() bool
	// Read returns the text of a file, at the base revision if asked, or nothing.
	Read func(path string, atBase bool) []byte
	// InRepository returns a file's path from the top of its git repository, which CI systems need.
	InRepository func(path string) string
	// Changed reports whether a file differs from the base revision. It is nil when nothing was compared.
	Changed func(path string) bool
	// Unit returns a unit as it is now, or nil when it is gone.
	Unit func(id string) *graph.Unit
	// Rules are the analyzers that ran, and Version is ownlint's.
	Rules   []*analyzers.Analyzer
	Version string
	// Skipped lists the folders that the summary counts as skipped.
	Skipped []string
}

// listed returns the findings that a format for people shows.
func (o Options) listed(r *Report) []analyzers.Finding {
	if o.Notes {
		return r.Findings
	}
	return r.AtLeast(analyzers.Warning)
}

// IsAttached tells a name such as <stdin> from the path of a file in a root.
func IsAttached(name string) bool {
	return strings.HasPrefix(name, "<") && !strings.Contains(name, "/")
}

func (o Options) exists(at graph.Location) bool {
	return !IsAttached(at.Path) && !graph.IsFetched(at.Path) && len(o.Read(at.Path, false)) > 0
}

// anchor returns the place at which a CI system shows a finding. A pull request shows only the files
// that it changes, so those come first. What a change has deleted is anchored on the nearest file that
// survives.
func (o Options) anchor(finding analyzers.Finding) graph.Location {
	var present []graph.Location
	for _, party := range finding.Concerned() {
		if !party.AtBase {
			present = append(present, party.Chain...)
		}
	}
	present = slices.DeleteFunc(present, func(at graph.Location) bool { return !o.exists(at) })
	if len(present) > 0 {
		changed := slices.IndexFunc(present, func(at graph.Location) bool {
			return o.Changed != nil && o.Changed(at.Path)
		})
		return present[max(changed, 0)]
	}
	for _, party := range finding.Parties {
		places := party.Chain
		if party.Unit != nil {
			places = append(slices.Clip(places), cmp.Or(o.Unit(party.Unit.ID), party.Unit).At)
		}
		for _, at := range places {
			if o.exists(at) {
				return graph.File(at.Path) // the old line may be gone, or hold something else
			}
		}
	}
	return finding.At()
}

// plainText is a whole finding for the formats that take one block of text.
func plainText(finding analyzers.Finding) string {
	lines := []string{Printable(finding.Message)}
	for _, party := range finding.Parties {
		lines = append(lines, Printable(placeOf(party)+": "+party.Note))
	}
	for _, each := range remarksOf(finding) {
		lines = append(lines, each.label+": "+each.plain())
	}
	return strings.Join(lines, "\n")
}

// A remark is the reason or the fix of a finding.
type remark struct {
	label string
	steps analyzers.Fix
}

func remarksOf(finding analyzers.Finding) []remark {
	remarks := []remark{{"why", analyzers.Do(finding.Reasons())}, {"fix", finding.Fix}}
	return lists.Filter(remarks, func(r remark) bool { return len(r.steps) > 0 })
}

func (r remark) title() string { return strings.ToUpper(r.label[:1]) + r.label[1:] }

// plain gives each step and each line of its code a line, without markup.
func (r remark) plain() string {
	var lines []string
	for _, step := range r.steps {
		lines = append(append(lines, Printable(step.Text)), codeLines(step)...)
	}
	return strings.Join(lines, "\n")
}

func codeLines(step analyzers.Step) []string {
	if step.Code == "" {
		return nil
	}
	return lists.Map(strings.Split(step.Code, "\n"), Printable)
}

func placeOf(party analyzers.Party) string {
	if party.AtBase {
		return party.Chain[0].String() + " (before the change)"
	}
	return party.Chain[0].String()
}
