package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/view"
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
		escaped[i] = stringEscaper.Replace(bounded(report.Printable(line), longest))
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

func (f font) cell(attributes, markup string) string {
	return fmt.Sprintf(`<td %s height="%g">%s</td>`, attributes, f.lineHeight(), markup)
}

// A label is lines of text that are wrapped to a width, so that its size is known before Graphviz sets it.
type label struct {
	width, height float64
	// widest is the width of the longest line.
	widest float64
	rows   []string
}

// add adds a text, unless it is empty.
func (l *label) add(f font, colour, text string) {
	for _, line := range f.wrap(report.Printable(text), l.width) {
		l.row(f, f.span(colour, line))
		l.widest = max(l.widest, f.width(line))
	}
}

func (l *label) row(f font, markup string) {
	l.rows = append(l.rows, "<tr>"+f.cell(`align="left" colspan="2"`, markup)+"</tr>")
	l.height += f.lineHeight()
}

// addWithAside puts the first of some remarks that fits at the right end of a text's line, if any does.
func (l *label) addWithAside(f font, colour, text string, asideFont font, asides ...string) {
	for _, aside := range asides {
		room := asideFont.width("  " + report.Printable(aside))
		if f.width(report.Printable(text))+room <= l.width {
			l.rows = append(l.rows, "<tr>"+
				f.cell(fmt.Sprintf(`align="left" width="%.0f"`, l.width-room), f.span(colour, text))+
				f.cell(fmt.Sprintf(`align="right" width="%.0f"`, room), asideFont.span(muted, aside))+"</tr>")
			l.height += f.lineHeight()
			return
		}
	}
	l.add(f, colour, text)
}

// String spells the label for DOT, at its whole width.
func (l *label) String() string {
	return fmt.Sprintf(`<<table border="0" cellspacing="0" cellpadding="0" width="%.0f">%s</table>>`, l.width,
		strings.Join(l.rows, ""))
}

// snug spells the label no wider than its text, on white.
func (l *label) snug() string {
	return `<<table border="0" cellspacing="0" cellpadding="0" bgcolor="white">` + strings.Join(l.rows, "") +
		"</table>>"
}

// nodeLabel says what a node is, which it is, what it holds and what is wrong with it.
func nodeLabel(node *view.Node, width float64) *label {
	l := &label{width: width}
	var environments []string
	if len(node.Environments) > 0 {
		environments = []string{strings.Join(node.Environments, ", "), prose.Count(len(node.Environments), "env")}
	}
	l.addWithAside(strongFont, EngineColour(node.Engine), times(node.Caption, node.Count), smallFont, environments...)
	l.add(titleFont, ink, node.Title)
	l.add(smallFont, ink, smallFont.list("", node.Detail, width, 1))
	if len(node.Stores) > 0 {
		l.add(smallFont, ink, smallFont.list("data: ", node.Stores, width, 1))
	} else {
		l.add(smallFont, muted, smallFont.list("owns ", node.Holds, width, 1))
	}
	l.addFaults(smallFont, node.Faults, 1)
	return l
}

// layerLabel is nodeLabel for a whole layer.
func layerLabel(band *view.Band, width float64) *label {
	l, node := &label{width: width}, band.Nodes[0]
	l.addWithAside(layerFont, ink, band.Name, largeFont, strings.Join(bandFacts(band), ", "))
	l.add(titleFont, EngineColour(node.Engine), node.Caption)
	l.add(largeFont, ink, largeFont.list("data: ", node.Stores, width, 2))
	l.add(largeFont, muted, largeFont.list("owns ", node.Holds, width, 1))
	l.add(largeFont, muted, largeFont.list("", node.Detail, width, 1))
	l.addFaults(largeFont, node.Faults, 2)
	return l
}

func (l *label) addFaults(f font, faults view.Faults, lines int) {
	f.bold = faults.Severe()
	l.add(f, faultLine, f.list("", faultText(faults), l.width, lines))
}

// faultLabel names the rules that an arrow breaks, a line each.
func faultLabel(arrow *view.Arrow) *label {
	l := &label{width: 150}
	for _, name := range arrow.Faults.Names() {
		l.add(strongFont, faultLine, name)
	}
	return l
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
		facts = append(facts, prose.Count(band.Units, "unit"))
	}
	if band.Resources > 0 {
		facts = append(facts, prose.Count(band.Resources, "resource"))
	}
	if band.Inferred {
		facts = append(facts, "inferred layer")
	}
	return facts
}

func bandLabel(band *view.Band, width float64) *label {
	l := &label{width: width}
	l.add(bandFont, ink, band.Name)
	for _, fact := range bandFacts(band) {
		l.add(smallFont, muted, fact)
	}
	return l
}

func (l *label) addHeading(p *view.Picture) {
	if headingFont.width(p.Title)+largeFont.width("    "+p.Summary) <= l.width {
		l.row(headingFont, headingFont.span(ink, p.Title)+largeFont.span(muted, "    "+p.Summary))
		return
	}
	l.add(headingFont, ink, p.Title)
	l.add(largeFont, muted, p.Summary)
}

// Violations are spelled out under a picture until there are this many, or this many bytes of them.
const maxViolations, maxViolationText = 4, 600

// violationLines spells the first violations, and counts the others.
func violationLines(p *view.Picture) (lines [][2]string) {
	if p.Unjudged {
		return [][2]string{{"", "Findings are not shown."}}
	}
	if len(p.Violations) == 0 {
		return [][2]string{{"", "No findings to mark."}}
	}
	length := 0
	for _, finding := range eachRuleFirst(p.Violations) {
		lines = lists.AppendNew(lines, [2]string{
			fmt.Sprintf("%s[%s]: ", finding.Severity, finding.Rule), finding.Message,
		})
		length += len(finding.Message)
		if len(lines) == maxViolations || length > maxViolationText {
			break
		}
	}
	if more := len(p.Violations) - len(lines); more > 0 {
		lines = append(lines, [2]string{"", "and " + prose.Number(more) + " more; ownlint check lists them."})
	}
	return lines
}

// eachRuleFirst moves the first finding of each rule ahead of the others of its severity.
func eachRuleFirst(findings []*analyzers.Finding) []*analyzers.Finding {
	turns, seen := map[*analyzers.Finding]int{}, view.Tally{}
	for _, finding := range findings {
		turns[finding] = seen[finding.Rule]
		seen[finding.Rule]++
	}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *analyzers.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(turns[a], turns[b]))
	})
}

func (l *label) addViolations(p *view.Picture) {
	rule := font{plainFont.size, true}
	for _, line := range violationLines(p) {
		bolder := rule.width(line[0]) - plainFont.width(line[0])
		for _, text := range plainFont.wrap(report.Printable(line[0]+line[1]), l.width-bolder) {
			if rest, first := strings.CutPrefix(text, line[0]); first {
				l.row(plainFont, rule.span(faultLine, line[0])+plainFont.span(ink, rest))
			} else {
				l.row(plainFont, plainFont.span(ink, text))
			}
		}
	}
}

func (l *label) addNotes(p *view.Picture) {
	for _, note := range append([]string{legendNote(p)}, p.Notes...) {
		l.add(plainFont, muted, note)
	}
}

func legendNote(p *view.Picture) string {
	note := "Upstream layers come first. A unit is applied as one, and has its engine's colour."
	if p.Level == view.LayerLevel {
		note = "Upstream layers come first. ×N on an arrow counts what it stands for."
	}
	if len(p.Violations) > 0 {
		note += " Red marks a finding."
	}
	return note
}
