package report

import (
	"encoding/json"
	"io"

	"github.com/ownlint/ownlint/analyzers"
)

const jsonVersion = 1

type jsonReport struct {
	Version  int            `json:"version"`
	Findings []jsonFinding  `json:"findings"`
	Accepted []jsonAccepted `json:"accepted,omitempty"`
	Fixed    []jsonFinding  `json:"fixed,omitempty"`
	Gaps     []jsonGap      `json:"gaps"`
	Summary  Summary        `json:"summary"`
}

type jsonFinding struct {
	Rule        string         `json:"rule"`
	Severity    string         `json:"severity"`
	Message     string         `json:"message"`
	Why         string         `json:"why,omitempty"`
	Fix         string         `json:"fix"`
	Resource    string         `json:"resource"`
	Also        []string       `json:"also,omitempty"`
	Downgrade   string         `json:"downgrade,omitempty"`
	Fingerprint string         `json:"fingerprint"`
	Locations   []jsonLocation `json:"locations"`
	jsonFix
}

type jsonAccepted struct {
	jsonFinding
	Exception jsonException `json:"exception"`
}

type jsonException struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Reason  string `json:"reason"`
	Expires string `json:"expires,omitempty"`
}

type jsonLocation struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Unit   string `json:"unit"`
	Note   string `json:"note"`
	AtBase bool   `json:"atBase,omitempty"`
}

type jsonGap struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// writeJSONReport writes the whole report, notes included.
func writeJSONReport(w io.Writer, r *Report, _ Options) error {
	out := jsonReport{Version: jsonVersion, Findings: []jsonFinding{}, Gaps: []jsonGap{}, Summary: r.Summary}
	fixes := r.fixesByFinding()
	for _, finding := range r.Findings {
		each := toJSONFinding(finding)
		each.jsonFix = toJSONFix(fixes[finding.Fingerprint])
		out.Findings = append(out.Findings, each)
	}
	for _, made := range r.Fixed {
		each := toJSONFinding(made.Finding)
		each.jsonFix = toJSONFix(made)
		out.Fixed = append(out.Fixed, each)
	}
	for _, accepted := range r.Accepted {
		by := accepted.Exception
		out.Accepted = append(out.Accepted, jsonAccepted{
			toJSONFinding(accepted.Finding), jsonException{by.File, by.Line, by.Reason, by.Expires},
		})
	}
	for _, gap := range r.Gaps {
		out.Gaps = append(out.Gaps, jsonGap{Path: gap.At.Path, Line: gap.At.Line, Reason: gap.Reason()})
	}
	return WriteJSON(w, out)
}

func toJSONFinding(finding analyzers.Finding) jsonFinding {
	out := jsonFinding{
		Rule: finding.Rule, Severity: finding.Severity.String(), Message: finding.Message, Why: finding.Reasons(),
		Fix:      finding.Fix.String(),
		Resource: finding.Resource, Also: finding.Also, Downgrade: finding.Downgrade, Fingerprint: finding.Fingerprint,
	}
	for _, party := range finding.Concerned() {
		for i, at := range party.Chain {
			location := jsonLocation{
				Path: at.Path, Line: at.Line, Column: max(at.Column, 1), Note: party.Note, AtBase: party.AtBase,
			}
			if party.Unit != nil {
				location.Unit = party.Unit.ID
			}
			if i > 0 {
				location.Note = "brought in here"
			}
			out.Locations = append(out.Locations, location)
		}
	}
	return out
}

// WriteJSON writes indented JSON in which users' text is spelled as they wrote it.
func WriteJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
