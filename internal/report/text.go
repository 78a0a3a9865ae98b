package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/prose"
)

// ANSI styles.
const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "1;36"
)

var severityStyles = map[analyzers.Severity]string{analyzers.Error: red, analyzers.Warning: yellow, analyzers.Note: cyan}

const (
	textWidth  = 100
	maxVias    = 4
	maxParties = 6
	// A report with more findings than longReport ends in a tally, and can be abridged.
	longReport     = 20
	abridgedReport = 10
)

type textWriter struct {
	*bufio.Writer
	Options
}

// writeText writes in the manner of a compiler: every party in its own source, the reason, the fix.
func writeText(w io.Writer, r *Report, o Options) error {
	t := textWriter{bufio.NewWriter(w), o}
	findings := o.listed(r)
	shown := fold(findings)
	long := len(shown) > longReport
	if long && o.Abridge {
		shown = shown[:abridgedReport]
	}
	for _, finding := range shown {
		t.finding(finding)
	}
	for _, approved := range r.approvals() {
		t.approval(approved)
	}
	if o.Gaps {
		t.gaps(r.Gaps)
	}
	if long && o.Abridge {
		t.line(fmt.Sprintf("The first %d findings are shown. For the rest, name a path or pass --all.\n", len(shown)))
	}
	if long {
		t.tally(findings)
	}
	if len(o.SkippedSamples) > 0 {
		t.line(SamplesHint(o.SkippedSamples))
	}
	t.line(r.sentence(o))
	return t.Flush()
}

// Printable keeps users' text from moving the cursor or forging lines of output.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (t textWriter) paint(style, text string) string {
	if t.Color {
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	return text
}

// line writes one line. The buffer keeps the first error, which Flush returns.
func (t textWriter) line(parts ...string) { _, _ = t.WriteString(strings.Join(parts, "") + "\n") }

func (t textWriter) heading(severity analyzers.Severity, rule, message string) {
	t.line(t.paint(severityStyles[severity], severity.String()+"["+Printable(rule)+"]"), t.paint(bold, ": "+Printable(message)))
}

func (t textWriter) finding(finding analyzers.Finding) {
	t.heading(finding.Severity, finding.Rule, finding.Message)
	digits := 2
	for _, party := range finding.Parties {
		digits = max(digits, len(strconv.Itoa(party.Chain[0].Line)))
	}
	margin := strings.Repeat(" ", digits)
	for _, party := range finding.Parties[:min(len(finding.Parties), maxParties)] {
		t.party(party, margin, severityStyles[finding.Severity])
	}
	if more := len(finding.Parties) - maxParties; more > 0 {
		t.line(t.paint(blue, margin+"--> "), "and ", prose.Count(more, "more place"))
	}
	t.remark(margin, "why", finding.Why)
	t.remark(margin, "fix", finding.Fix)
	t.line()
}

func (t textWriter) party(party analyzers.Party, margin, style string) {
	at, bar := party.Chain[0], t.paint(blue, margin+" |")
	t.line(t.paint(blue, margin+"--> "), Printable(placeOf(party)))
	indent := " "
	if code, ok := excerptAt(t.Read(at.Path, party.AtBase), at); ok {
		t.line(bar)
		t.line(t.paint(blue, fmt.Sprintf("%*d | ", len(margin), at.Line)), code.text)
		t.line(bar, strings.Repeat(" ", 1+code.start), t.paint(style, strings.Repeat("^", code.width)+" "+Printable(party.Note)))
		indent = strings.Repeat(" ", 2+code.start+code.width)
	} else {
		t.line(bar, " ", t.paint(style, Printable(party.Note)))
	}
	vias := party.Chain[1:]
	for i, via := range vias {
		// The nearest and the outermost places say most.
		if skipped := len(vias) - maxVias; i < maxVias-1 || i == len(vias)-1 {
			t.line(bar, indent, "via ", Printable(via.String()))
		} else if i == maxVias-1 {
			t.line(bar, indent, "via ", prose.Count(skipped, "more place"))
		}
	}
}

func (t textWriter) remark(margin, label, text string) {
	if text == "" {
		return
	}
	lead := t.paint(blue, margin+" = ") + t.paint(bold, label+": ")
	indent := strings.Repeat(" ", len(margin)+len(" = : ")+len(label))
	for _, part := range splitRemark(text) {
		lines := part.lines
		if !part.code {
			lines = wrap(lines[0], textWidth-len(indent))
		}
		for _, line := range lines {
			if part.code {
				line = "  " + line
			}
			t.line(lead, line)
			lead = indent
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

// fold keeps one of the findings that nobody configured ownlint to look for, and counts the rest in it.
func fold(findings []analyzers.Finding) []analyzers.Finding {
	foldable := func(finding analyzers.Finding) bool { return finding.Foldable }
	rest := slices.DeleteFunc(slices.Clone(findings), foldable)
	count := len(findings) - len(rest)
	if count < 2 {
		return findings
	}
	first := findings[slices.IndexFunc(findings, foldable)]
	first.Message += fmt.Sprintf("; likewise %s (--format json lists all)", prose.Count(count-1, "more unit"))
	first.Parties = first.Parties[:min(len(first.Parties), 2)]
	return append(rest, first)
}

func (t textWriter) approval(approved analyzers.Accepted) {
	t.line(t.paint(cyan, "approved["+approved.Rule+"]"), t.paint(bold, ": "+Printable(approved.Message)))
	t.line(t.paint(blue, "  --> "), Printable(approved.Exception.File), ":", strconv.Itoa(approved.Exception.Line))
	t.remark("  ", "reason", approved.Exception.Reason)
	t.line()
}
