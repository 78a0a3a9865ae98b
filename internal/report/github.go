package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
)

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	githubLevels   = map[analyzers.Severity]string{
		analyzers.Error: "error", analyzers.Warning: "warning", analyzers.Note: "notice",
	}
)

// writeGitHub writes workflow commands, which GitHub Actions turns into annotations.
func writeGitHub(w io.Writer, r *Report, o Options) error {
	out := bufio.NewWriter(w)
	annotate := func(level, title string, at graph.Location, text string) {
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", level,
			Printable(githubProperty.Replace(o.InRepository(at.Path))),
			max(at.Line, 1), max(at.Column, 1), githubProperty.Replace("ownlint "+title), githubData.Replace(text))
	}
	for _, finding := range o.listed(r) {
		annotate(githubLevels[finding.Severity], finding.Rule, o.anchor(finding), plainText(finding))
	}
	for _, approved := range r.approvals() {
		by := approved.Exception
		annotate("notice", approved.Rule+" (approved)", graph.Location{Path: by.File, Line: by.Line},
			Printable(approved.Message+": "+by.Reason))
	}
	if o.Gaps {
		for _, gap := range r.Gaps {
			annotate("notice", "gap", gap.At, Printable(gap.Reason()))
		}
	}
	fmt.Fprintln(out, r.sentence(o))
	return out.Flush()
}
