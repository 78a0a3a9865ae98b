package diagram

import (
	"fmt"
	"strings"

	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/view"
)

var (
	headingFont = font{17, true}
	bandFont    = font{12, true}
	titleFont   = font{11.25, true}
	plainFont   = font{9.75, false}
	smallFont   = font{9, false}
	strongFont  = font{9, true}
)

// Graphviz expands backslash escapes and entities even in HTML-like labels and in quoted strings.
var (
	markupEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "]", "&#93;", `\`, `\\`)
	stringEscaper = strings.NewReplacer("&", "&amp;", `"`, `\"`, `\`, `&#92;&#92;`)
)

// quoted spells lines of users' text as a DOT string.
func quoted(lines ...string) string {
	const longest = 300 // dot cannot read a string of more than 16 KB
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = stringEscaper.Replace(font{size: 1}.clip(report.Printable(line), longest/2))
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}

// span spells users' text for an HTML-like label.
func (f font) span(colour, text string) string {
	if text == "" {
		return ""
	}
	text = markupEscaper.Replace(report.Printable(text))
	if f.bold {
		text = "<b>" + text + "</b>"
	}
	return fmt.Sprintf(`<font point-size="%g" color="%s">%s</font>`, f.size, colour, text)
}

// table returns a label with a left-aligned row for each span that is not empty.
func table(width float64, spans ...string) string {
	var rows strings.Builder
	for _, span := range spans {
		if strings.HasPrefix(span, "<td") {
			fmt.Fprintf(&rows, "<tr>%s</tr>", span)
		} else if span != "" {
			fmt.Fprintf(&rows, `<tr><td align="left" colspan="2" width="%.0f">%s</td></tr>`, width, span)
		}
	}
	return `<<table border="0" cellspacing="0" cellpadding="0">` + rows.String() + "</table>>"
}

// nodeLabel says what a node is, which it is, what it holds and what is wrong with it, a line each.
func nodeLabel(node *view.Node, width float64) string {
	count := ""
	if node.Count > 1 {
		count = " ×" + prose.Number(node.Count)
	}
	caption := strongFont.clip(node.Caption, width-strongFont.width(count)) + count
	environments := ""
	for _, text := range []string{prose.Count(len(node.Environments), "env"), strings.Join(node.Environments, ", ")} {
		if len(node.Environments) > 0 && strongFont.width(caption)+smallFont.width("  "+text) <= width {
			environments = text
		}
	}
	faults := strongFont
	faults.bold = node.Faults.Severe()
	holds := smallFont.list(node.Holds, width-smallFont.width("owns "))
	if holds != "" {
		holds = "owns " + holds
	}
	return table(width,
		fmt.Sprintf(`<td align="left">%s</td><td align="right">%s</td>`,
			strongFont.span(EngineColour(node.Engine), caption), smallFont.span(muted, environments)),
		titleFont.span(ink, titleFont.clipPath(node.Title, width)),
		smallFont.span(ink, smallFont.list(node.Detail, width)),
		smallFont.span(muted, holds),
		faults.span(faultLine, faults.list(faultText(node.Faults), width)),
	)
}

func nodeTooltip(node *view.Node) string {
	const maxMembers = 12
	lines := node.Members[:min(len(node.Members), maxMembers)]
	if more := len(node.Members) - len(lines); more > 0 {
		lines = append(lines[:maxMembers:maxMembers], "and "+prose.Number(more)+" more")
	}
	return quoted(lines...)
}

// bandFacts are the lines under a band's name.
func bandFacts(band *view.Band) []string {
	var facts []string
	if band.Units > 0 {
		facts = append(facts, prose.Count(band.Units, "unit"), prose.Count(band.Resources, "resource"))
	}
	if band.Inferred {
		facts = append(facts, "inferred layer")
	}
	return facts
}

func bandLabel(band *view.Band, width float64) string {
	spans := []string{bandFont.span(ink, bandFont.clip(band.Name, width))}
	for _, fact := range bandFacts(band) {
		spans = append(spans, smallFont.span(muted, fact))
	}
	return table(width, spans...)
}

func headingLabel(p *view.Picture, width float64) string {
	summary := font{11, false}
	return table(width, headingFont.span(ink, headingFont.clip(p.Title, width/2))+
		summary.span(muted, "    "+summary.clip(p.Summary, width/2-20)))
}

// maxViolations are spelled out under a picture.
const maxViolations = 5

// violationLines spells the first violations, and counts the others.
func violationLines(p *view.Picture) (lines [][2]string) {
	shown := len(p.Violations)
	if shown > maxViolations {
		shown = maxViolations - 1
	}
	for _, finding := range p.Violations[:shown] {
		lines = append(lines, [2]string{fmt.Sprintf("%s[%s]: ", finding.Severity, finding.Rule), finding.Message})
	}
	if more := len(p.Violations) - shown; more > 0 {
		lines = append(lines, [2]string{"", "and " + prose.Number(more) + " more; ownlint check lists them."})
	}
	return lines
}

func violationsLabel(p *view.Picture, width float64) (label string, lines int) {
	var spans []string
	for _, line := range violationLines(p) {
		rule := font{plainFont.size, true}
		spans = append(spans, rule.span(faultLine, line[0])+
			plainFont.span(ink, plainFont.clip(line[1], width-rule.width(line[0]))))
	}
	if len(spans) == 0 {
		spans = append(spans, plainFont.span(muted, "No violations."))
	}
	return table(width, spans...), len(spans)
}

func notesLabel(p *view.Picture, width float64) (label string, lines int) {
	var spans []string
	for _, note := range append([]string{legendNote(p)}, p.Notes...) {
		spans = append(spans, plainFont.span(muted, plainFont.clip(note, width)))
	}
	return table(width, spans...), len(spans)
}

func legendNote(p *view.Picture) string {
	if p.Level == view.LayerLevel {
		return "Upstream layers come first. ×N counts a layer's units. Red marks a violation."
	}
	return "Upstream layers come first. A unit is applied as one, and has its engine's colour. Red marks a violation."
}
