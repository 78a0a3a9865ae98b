// Package report writes findings for people and for machines, one file for each format.
package report

import (
	"io"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/fix"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

// A Report is the outcome of one check.
type Report struct {
	Findings []analyzers.Finding
	// Accepted holds the findings that an exception suppresses.
	Accepted []Accepted
	// Gaps holds each place and reason once.
	Gaps    []graph.Gap
	Summary Summary
	// Changes lists what the change does, when two revisions were compared.
	Changes []Entry
	// Fixes holds what an edit can do about the findings, where that was asked. Fixed holds the edits that were made.
	Fixes, Fixed []fix.Fix
}

// An Accepted is a finding with the exception that accepts it.
type Accepted struct {
	analyzers.Finding
	Exception rules.Exception
}

// A Summary counts what was checked.
type Summary struct {
	Files     int `json:"files"`
	Units     int `json:"units"`
	Resources int `json:"resources"`
	// SkippedFolders counts the example and test folders that hold infrastructure code and were not read.
	SkippedFolders int `json:"skippedFolders,omitempty"`
	// Baselined and Preexisting count the errors and warnings that the baseline and --new-only leave out.
	Baselined   int `json:"baselined,omitempty"`
	Preexisting int `json:"preexisting,omitempty"`
	// Accepted counts the findings that exceptions suppress.
	Accepted int `json:"-"`
	// Change is nil when nothing was compared.
	Change *ChangeSummary `json:"change,omitempty"`
}

// DistinctGaps drops the gaps that repeat an earlier one for another unit. It takes sorted gaps.
func DistinctGaps(gaps []graph.Gap) []graph.Gap {
	return slices.CompactFunc(slices.Clone(gaps), func(a, b graph.Gap) bool {
		return a.At == b.At && a.Cause == b.Cause && a.Source == b.Source
	})
}

// Count returns the number of findings of one severity.
func (r *Report) Count(severity analyzers.Severity) int {
	count := 0
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// AtLeast returns the findings of a severity or above.
func (r *Report) AtLeast(least analyzers.Severity) []analyzers.Finding {
	return lists.Filter(r.Findings, func(finding analyzers.Finding) bool { return finding.Severity >= least })
}

// A Format writes a report.
type Format struct {
	Name  string
	Write func(io.Writer, *Report, Options) error
	// ShowsEdits is true when the format holds the edits that cure each finding.
	ShowsEdits bool
	// ListsAccepted is true when it holds every finding that an exception suppresses.
	ListsAccepted bool
}

// Formats returns all formats, the default first.
func Formats() []Format {
	return []Format{
		{Name: "text", Write: writeText},
		{Name: "json", Write: writeJSONReport, ShowsEdits: true, ListsAccepted: true},
		{Name: "sarif", Write: writeSARIF, ShowsEdits: true},
		{Name: "github", Write: writeGitHub},
		{Name: "gitlab", Write: writeGitLab},
		{Name: "junit", Write: writeJUnit},
		{Name: "markdown", Write: writeMarkdown},
	}
}
