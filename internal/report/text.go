package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/fix"
	"github.com/ownlint/ownlint/internal/prose"
)

// ANSI styles.
const (
	bold   = "1"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "1;36"
)

var severityStyles = map[analyzers.Severity]string{
	analyzers.Error: red, analyzers.Warning: yellow, analyzers.Note: cyan,
}

const textWidth = 100

type textWriter struct {
	*bufio.Writer
	Options
	// fixes holds what --fix had to say about the findings that are left.
	fixes map[string]fix.Fix
	lines *lineReader
}

// writeText writes in the manner of a compiler: every party in its own source, the reason, the fix.
func writeText(w io.Writer, r *Report, o Options) error {
	t := textWriter{Writer: bufio.NewWriter(w), Options: o, lines: o.lineReader()}
	if o.Fixing {
		t.fixes = r.fixesByFinding()
		t.fixed("fixed", r.Fixed)
	}
	shortened := t.findings(o.listed(r))
	for _, approved := range r.approvals() {
		t.approval(approved)
	}
	if o.Gaps {
		t.gaps(r.Gaps)
	}
	if len(o.Skipped) > 0 && o.Gaps {
		t.line(SkippedHint(o.Skipped))
	}
	if shortened > 0 {
		t.line("`ownlint check --all` shows every finding in full, and `ownlint check PATH` those of one folder.")
	}
	// The verdict on a change is what a reviewer must see last.
	lines := []string{r.sentence(o), r.nextStep(o)}
	if r.Summary.Change != nil {
		lines = []string{cmp.Or(r.fetchHint(), o.fixHint()), r.sentence(o)}
	}
	for _, line := range lines {
		if line != "" {
			t.line(line)
		}
	}
	return t.Flush()
}

// logCommands are what the runners of GitHub and Azure obey anywhere in a line. A space of no width disarms them.
var logCommands = strings.NewReplacer("##[", "##\u200b[", "##vso[", "##\u200bvso[")

// Printable keeps users' text from moving the cursor, forging lines of output or commanding a CI runner.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, logCommands.Replace(text))
}

func (t textWriter) paint(style, text string) string {
	if t.Color {
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	return text
}

// line writes one line. The buffer keeps the first error, which Flush returns.
func (t textWriter) line(parts ...string) { _, _ = t.WriteString(strings.Join(parts, "") + "\n") }

func (t textWriter) label(severity analyzers.Severity, rule string) string {
	return t.paint(severityStyles[severity], severity.String()+"["+Printable(rule)+"]")
}

func (t textWriter) heading(severity analyzers.Severity, rule, message string) {
	t.line(t.label(severity, rule), t.paint(bold, ": "+Printable(message)))
}

func (t textWriter) finding(finding analyzers.Finding) {
	t.heading(finding.Severity, finding.Rule, finding.Message)
	digits := 2
	for _, party := range finding.Parties {
		digits = max(digits, len(strconv.Itoa(party.Chain[0].Line)))
	}
	margin := strings.Repeat(" ", digits)
	parties := t.shownParties(finding.Parties)
	for _, party := range parties {
		t.party(party, margin, severityStyles[finding.Severity])
	}
	if more := len(finding.Parties) - len(parties); more > 0 {
		t.line(t.paint(blue, margin+"--> "), "and ", prose.Count(more, "more place"))
	}
	for _, each := range t.shownRemarks(finding) {
		t.remark(margin, each)
	}
	t.remark(margin, remark{"not fixed", analyzers.Do(t.fixes[finding.Fingerprint].Refusal)})
	t.line()
}

func (t textWriter) party(party analyzers.Party, margin, style string) {
	at, bar := party.Chain[0], t.paint(blue, margin+" |")
	t.line(t.paint(blue, margin+"--> "), Printable(placeOf(party)))
	indent := " "
	if code, ok := excerptAt(t.lines.line(at, party.AtBase), at); ok {
		t.line(bar)
		t.line(t.paint(blue, fmt.Sprintf("%*d | ", len(margin), at.Line)), code.text)
		t.line(bar, strings.Repeat(" ", 1+code.start),
			t.paint(style, strings.Repeat("^", code.width)+" "+Printable(cmp.Or(party.Brief, party.Note))))
		indent = strings.Repeat(" ", 2+code.start+code.width)
	} else {
		t.line(bar, " ", t.paint(style, Printable(party.Note)))
	}
	vias := party.Chain[1:]
	if len(vias) > 1 && !t.All {
		t.line(bar, indent, "via ", Printable(vias[0].String()), " and ", prose.Count(len(vias)-1, "more place"))
		return
	}
	for _, via := range vias {
		t.line(bar, indent, "via ", Printable(via.String()))
	}
}

func (t textWriter) remark(margin string, r remark) {
	lead := t.paint(blue, margin+" = ") + t.paint(bold, r.label+": ")
	indent := strings.Repeat(" ", len(margin)+len(" = : ")+len(r.label))
	for _, step := range r.steps {
		for _, line := range wrap(Printable(step.Text), textWidth-len(indent)) {
			t.line(lead, line)
			lead = indent
		}
		for _, line := range codeLines(step) {
			t.line(indent, "  ", line)
		}
	}
}

// wrap breaks text at spaces, except inside backquotes, so that code can be copied in one piece.
func wrap(text string, width int) []string {
	var lines []string
	start, lastSpace, quoted := 0, -1, false
	for i, r := range text + " " {
		if r == '`' {
			quoted = !quoted
		}
		if r != ' ' || quoted {
			continue
		}
		if i-start > width && lastSpace > start {
			lines, start = append(lines, text[start:lastSpace]), lastSpace+1
		}
		lastSpace = i
	}
	return append(lines, text[start:])
}

func (t textWriter) approval(approved Accepted) {
	t.line(t.paint(cyan, "approved["+approved.Rule+"]"), t.paint(bold, ": "+Printable(approved.Message)))
	t.line(t.paint(blue, "  --> "), Printable(approved.Exception.File), ":", strconv.Itoa(approved.Exception.Line))
	t.remark("  ", remark{"reason", analyzers.Do(approved.Exception.Reason)})
	t.line()
}

// gaps writes one heading for each cause, and under it one line for each source.
func (t textWriter) gaps(gaps []graph.Gap) {
	gaps = slices.Clone(gaps)
	slices.SortStableFunc(gaps, func(a, b graph.Gap) int {
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Source, b.Source))
	})
	for _, alike := range runs(gaps, func(gap graph.Gap) string { return gap.Cause }) {
		t.line(t.paint(cyan, "gap"), t.paint(bold, ": "+Printable(alike[0].Cause)))
		for _, same := range runs(alike, func(gap graph.Gap) string { return cmp.Or(gap.Source, gap.At.String()) }) {
			text := same[0].At.String()
			if len(same) > 1 {
				text += " and " + prose.Count(len(same)-1, "more place")
			}
			if same[0].Source != "" {
				text += ": " + same[0].Source
			}
			t.line(t.paint(blue, "  --> "), Printable(text))
		}
		t.remark("  ", remark{"fix", analyzers.Do(alike[0].Fix)})
		t.line()
	}
}

// runs splits a list wherever the key changes.
func runs[T any](list []T, key func(T) string) [][]T {
	var all [][]T
	start := 0
	for i := range list {
		if i+1 == len(list) || key(list[i+1]) != key(list[i]) {
			all, start = append(all, list[start:i+1]), i+1
		}
	}
	return all
}
