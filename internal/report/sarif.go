package report

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
)

// GitHub rejects a file that exceeds its maxima.
const (
	sarifMaxResults     = 25_000
	sarifMaxRelated     = 100
	sarifMaxDescription = 1024
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind  string            `json:"columnKind"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
}

type sarifInvocation struct {
	ExecutionSuccessful bool          `json:"executionSuccessful"`
	Notifications       []sarifResult `json:"toolExecutionNotifications,omitempty"`
}

type sarifResult struct {
	RuleID           string          `json:"ruleId,omitempty"`
	Level            string          `json:"level"`
	Message          sarifText       `json:"message"`
	Locations        []sarifLocation `json:"locations"`
	RelatedLocations []sarifLocation `json:"relatedLocations,omitempty"`
	// The upload action computes primaryLocationLineHash, and warns when it finds another there.
	PartialFingerprints map[string]string `json:"partialFingerprints,omitempty"`
	Fixes               []sarifFix        `json:"fixes,omitempty"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
	Message *sarifText `json:"message,omitempty"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

func writeSARIF(w io.Writer, r *Report, o Options) error {
	files := o.lineReader()
	run := sarifRun{
		ColumnKind: "unicodeCodePoints", Results: []sarifResult{},
		Invocations: []sarifInvocation{{ExecutionSuccessful: true}},
	}
	run.Tool.Driver.Name, run.Tool.Driver.Version, run.Tool.Driver.Rules = "ownlint", o.Version, []sarifRule{}
	for _, rule := range o.Rules {
		summary := sarifText{Text: fmt.Sprintf("%.*s", sarifMaxDescription, rule.Summary())}
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			rule.Name, summary, summary, sarifText{Text: rule.Page(), Markdown: rule.Page()},
		})
	}
	findings, fixes := o.listed(r), r.fixesByFinding()
	for _, finding := range findings[:min(len(findings), sarifMaxResults)] {
		result := o.sarifResult(finding, files)
		result.Fixes = o.sarifFixes(fixes[finding.Fingerprint])
		run.Results = append(run.Results, result)
	}
	for _, gap := range r.Gaps[:min(len(r.Gaps), sarifMaxResults)] {
		run.Invocations[0].Notifications = append(run.Invocations[0].Notifications, sarifResult{
			Level: "warning", Message: sarifText{Text: sarifEscape(gap.Reason())},
			Locations: []sarifLocation{o.sarifLocation(gap.At, files)},
		})
	}
	return WriteJSON(w, sarifLog{
		Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run},
	})
}

var sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

// sarifEscape keeps users' text from forming a link.
func sarifEscape(text string) string { return sarifBrackets.Replace(Printable(text)) }

// sarifResult cites every related location, since GitHub shows no other.
func (o Options) sarifResult(finding analyzers.Finding, files *lineReader) sarifResult {
	result := sarifResult{
		RuleID: finding.Rule, Level: finding.Severity.String(),
		Locations:           []sarifLocation{o.sarifLocation(o.anchor(finding), files)},
		PartialFingerprints: map[string]string{"ownlint/v1": finding.Fingerprint},
	}
	lines := []string{sarifEscape(finding.Message)}
	for _, party := range finding.Parties {
		var places []string
		for _, at := range party.Chain {
			if party.AtBase || len(result.RelatedLocations) == sarifMaxRelated {
				places = append(places, sarifEscape(at.String()))
				continue
			}
			related := o.sarifLocation(at, files)
			related.ID, related.Message = len(result.RelatedLocations)+1, &sarifText{Text: sarifEscape(party.Note)}
			result.RelatedLocations = append(result.RelatedLocations, related)
			places = append(places, fmt.Sprintf("[%s](%d)", sarifEscape(at.String()), related.ID))
		}
		lines = append(lines, sarifEscape(party.Note)+" at "+strings.Join(places, " via "))
	}
	for _, each := range remarksOf(finding) {
		lines = append(lines, each.title()+": "+sarifBrackets.Replace(each.plain()))
	}
	result.Message.Text = strings.Join(lines, "\n")
	return result
}

func (o Options) sarifLocation(at graph.Location, files *lineReader) sarifLocation {
	var location sarifLocation
	location.Physical.Artifact = o.sarifArtifact(at.Path)
	line, column := max(at.Line, 1), max(at.Column, 1)
	width := utf8.RuneCountInString(strings.TrimRight(files.line(graph.Location{Path: at.Path, Line: line}, false),
		" \n"))
	location.Physical.Region = sarifRegion{
		StartLine: line, StartColumn: column, EndLine: line, EndColumn: max(width, column) + 1,
	}
	return location
}

func (o Options) sarifArtifact(name string) sarifArtifact {
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: o.InRepository(name)}).EscapedPath(), ":", "%3A")}
}
