package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
)

const (
	toolName = "ownlint"
	// The codes of the diagnostics that are no rule's.
	gapCode    = "gap"
	syntaxCode = "syntax"
	// maxRelated bounds the places that each diagnostic of a finding with many parties lists.
	maxRelated = 20
)

// A diagnostic has no finding when it is about what could not be read.
type diagnostic struct {
	protocol.Diagnostic
	finding *analyzers.Finding
	place   place
}

// A place is one location of one party.
type place struct {
	party analyzers.Party
	at    graph.Location
	// leads is true for the party's first place in the user's own files.
	leads bool
	file  *file
	span  protocol.Range
}

var severities = map[analyzers.Severity]protocol.DiagnosticSeverity{
	analyzers.Error: protocol.DiagnosticSeverityError, analyzers.Warning: protocol.DiagnosticSeverityWarning,
}

// diagnose leaves out notes, as the text report does.
func (c *check) diagnose() {
	c.diagnostics = map[string][]diagnostic{}
	for name := range c.buffers {
		if isWithin(c.root, name) {
			c.diagnostics[name] = nil
		}
	}
	if c.result == nil {
		for name, cause := range c.syntaxErrors() {
			c.addSyntaxError(c.fileAt(name), protocol.DiagnosticSeverityError, cause,
				"nothing is checked until this is put right")
		}
		return
	}
	for i := range c.result.Findings {
		if finding := &c.result.Findings[i]; finding.Severity > analyzers.Note {
			c.addFinding(finding)
		}
	}
	for name, b := range c.buffers {
		if b.broken != nil && isWithin(c.root, name) {
			c.addSyntaxError(c.fileAt(name), protocol.DiagnosticSeverityInformation, *b.broken,
				"until this is put right, the last text that parsed is checked")
		}
	}
	c.addGaps()
}

// addGaps marks what was not read, in the open files only.
func (c *check) addGaps() {
	for _, gaps := range lists.Group(c.result.Gaps, func(gap graph.Gap) string { return gap.At.Path }) {
		name, _ := c.result.Workspace.Tree.OnDisk(gaps[0].At.Path)
		if c.buffers[name] == nil {
			continue
		}
		for _, gap := range gaps {
			f := c.fileAt(name)
			c.add(f, newDiagnostic(f.rangeOf(gap.At), protocol.DiagnosticSeverityHint, gapCode, gap.Reason()))
		}
	}
}

func newDiagnostic(span protocol.Range, severity protocol.DiagnosticSeverity, code string, lines ...string) diagnostic {
	return diagnostic{Diagnostic: protocol.Diagnostic{
		Range: span, Severity: severity, Code: protocol.String(code), Source: protocol.NewOptional(toolName),
		Message: protocol.String(strings.Join(lists.Map(lines, report.Printable), "\n")),
	}}
}

func (c *check) add(f *file, d diagnostic) { c.diagnostics[f.path] = append(c.diagnostics[f.path], d) }

func (c *check) addSyntaxError(f *file, severity protocol.DiagnosticSeverity, err syntaxError, effect string) {
	line := max(0, min(err.line, len(f.shown))-1)
	c.add(f, newDiagnostic(spanAt(f.shown, line, 1), severity, syntaxCode, err.cause, effect))
}

func (c *check) addFinding(finding *analyzers.Finding) {
	places, message := c.placesOf(finding.Concerned()), wording(finding)
	for _, each := range c.marked(finding, places) {
		d := newDiagnostic(each.span, severities[finding.Severity], finding.Rule, message...)
		d.finding, d.place = finding, each
		for _, other := range places {
			if other.file.exists && !other.isAt(each) && len(d.RelatedInformation) < maxRelated {
				d.RelatedInformation = append(d.RelatedInformation, other.related())
			}
		}
		c.add(each.file, d)
	}
}

func wording(finding *analyzers.Finding) []string {
	lines := []string{finding.Message}
	if finding.Why != "" {
		lines = append(lines, "why: "+finding.Why)
	}
	label := "fix: "
	for _, step := range finding.Fix {
		lines, label = append(lines, label+step.Text), ""
		for line := range strings.Lines(step.Code) {
			lines = append(lines, "    "+strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}

// placesOf puts the leading place of each party first.
func (c *check) placesOf(parties []analyzers.Party) []place {
	var leading, others []place
	for _, party := range parties {
		led := false
		for _, at := range party.Chain {
			f, span := c.locate(at, party.AtBase)
			switch {
			case f == nil:
			case !led && !graph.IsFetched(at.Path):
				leading, led = append(leading, place{party, at, true, f, span}), true
			default:
				others = append(others, place{party, at, false, f, span})
			}
		}
	}
	return append(leading, others...)
}

// marked returns the places that get a diagnostic: each party's declaration, and in an open file also the call or
// the overlay that brings it in. A change that only deletes is marked where the declaration was.
func (c *check) marked(finding *analyzers.Finding, places []place) []place {
	isPresent := func(p place) bool { return !p.party.AtBase && p.file.exists && !graph.IsFetched(p.at.Path) }
	marked := lists.Filter(places, func(p place) bool {
		return isPresent(p) && (p.leads || p.file.buffer != nil && !finding.Foldable)
	})
	for _, p := range places {
		inMarkedFile := slices.ContainsFunc(marked, func(other place) bool { return other.file == p.file })
		if p.party.AtBase && p.file.exists && !graph.IsFetched(p.at.Path) && !inMarkedFile &&
			(p.leads || p.file.buffer != nil || len(marked) == 0) {
			marked = append(marked, p)
		}
	}
	if len(marked) == 0 && len(places) > 0 {
		marked = append(marked, c.survivor(places[0]))
	}
	type spot struct {
		file *file
		span protocol.Range
	}
	return lists.Map(lists.Group(marked, func(p place) spot { return spot{p.file, p.span} }),
		func(same []place) place { return same[0] })
}

// survivor moves a place in a deleted file to the file of its unit, if that stays.
func (c *check) survivor(p place) place {
	if p.party.Unit == nil || c.result.Head.Unit(p.party.Unit.ID) == nil {
		return p
	}
	if f, span := c.locate(c.result.Head.Unit(p.party.Unit.ID).At, false); f != nil && f.exists {
		p.file, p.span = f, span
	}
	return p
}

func (p place) isAt(other place) bool {
	return p.file == other.file && p.span == other.span && p.party.AtBase == other.party.AtBase
}

func (p place) related() protocol.DiagnosticRelatedInformation {
	note := p.party.Note
	if !p.leads && p.at != p.party.Chain[0] {
		note = "brings in " + p.party.Chain[0].String()
	}
	if p.party.AtBase {
		note += " (before the change)"
	}
	return protocol.DiagnosticRelatedInformation{
		Location: protocol.Location{URI: p.file.uri, Range: p.span}, Message: report.Printable(note),
	}
}
