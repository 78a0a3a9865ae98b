package report

import (
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var gitlabSeverities = map[analyzers.Severity]string{
	analyzers.Error: "critical", analyzers.Warning: "minor", analyzers.Note: "info",
}

// writeGitLab writes a Code Quality report. It has no related locations, so the text names them.
func writeGitLab(w io.Writer, r *Report, o Options) error {
	issues := []gitlabIssue{}
	add := func(issue gitlabIssue, at graph.Location) {
		issue.Location.Path, issue.Location.Lines.Begin = o.InRepository(at.Path), max(at.Line, 1)
		issues = append(issues, issue)
	}
	for _, finding := range o.listed(r) {
		add(gitlabIssue{
			Description: plainText(finding), CheckName: finding.Rule, Fingerprint: finding.Fingerprint,
			Severity: gitlabSeverities[finding.Severity],
		}, o.anchor(finding))
	}
	if o.Gaps {
		for _, gap := range r.Gaps {
			sum := sha256.Sum256([]byte(gap.At.String() + gap.Reason()))
			add(gitlabIssue{
				Description: Printable(gap.Reason()), CheckName: "gap", Fingerprint: fmt.Sprintf("%x", sum[:16]),
				Severity: "info",
			}, gap.At)
		}
	}
	return WriteJSON(w, issues)
}
