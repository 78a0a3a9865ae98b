package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/wildcard"
	"github.com/ownlint/ownlint/rules"
)

// staleException has nothing to do in a pass: [Except] reports for it, once all other rules have run.
var staleException = rule(groupHygiene, "stale-exception", func(*Pass) {})

// An Exception accepts findings. It comes from the configuration, or from a comment in a file.
type Exception struct {
	rules.Exception
	// Covers is set for a comment, and reports whether it applies to a place.
	Covers func(graph.Location) bool
}

// An Accepted is a finding with the exception that accepts it.
type Accepted struct {
	Finding
	Exception rules.Exception
}

// Except splits the findings of the analyzers that ran into those that stand and those that an
// exception accepts. When stale-exception is among the analyzers, its findings join the first.
func Except(ran []*Analyzer, findings []Finding, exceptions []Exception, config *rules.Config, today time.Time) (standing []Finding, accepted []Accepted) {
	matched := make([]bool, len(exceptions))
	for _, finding := range findings {
		var by *Exception
		for i := range exceptions {
			if exception := &exceptions[i]; exception.matches(&finding, ran) {
				if matched[i] = true; by == nil && exception.flaw(today) == "" {
					by = exception
				}
			}
		}
		if by != nil {
			accepted = append(accepted, Accepted{finding, by.Exception})
		} else {
			standing = append(standing, finding)
		}
	}
	if slices.Contains(ran, staleException) {
		stale := staleFindings(ran, exceptions, matched, today)
		applyLevel(staleException, config, stale)
		fingerprint(stale)
		standing = append(standing, stale...)
		sortFindings(standing)
	}
	return standing, accepted
}

func (e *Exception) names(analyzer *Analyzer) bool {
	return e.Rule == analyzer.Name || e.Rule == analyzer.Group
}

func (e *Exception) matches(finding *Finding, ran []*Analyzer) bool {
	if !slices.ContainsFunc(ran, func(a *Analyzer) bool { return a.Name == finding.Rule && e.names(a) }) {
		return false
	}
	if e.Resource != "" && !matchResource(e.Resource, finding.Resource) && !slices.ContainsFunc(finding.Also, func(name string) bool {
		return matchResource(e.Resource, name)
	}) {
		return false
	}
	return slices.ContainsFunc(finding.Concerned(), func(party Party) bool {
		if e.Covers != nil {
			return !party.AtBase && slices.ContainsFunc(party.Chain, e.Covers)
		}
		return e.Path == "" || party.Unit != nil && rules.MatchPath(e.Path, party.Unit.Path) ||
			slices.ContainsFunc(party.Chain, func(at graph.Location) bool { return rules.MatchPath(e.Path, at.Path) })
	})
}

// flaw says why an exception suppresses nothing, or returns "".
func (e *Exception) flaw(today time.Time) string {
	switch _, err := time.Parse(time.DateOnly, e.Expires); {
	case e.Expires != "" && err != nil:
		return "has an expiry that is no date of the form YYYY-MM-DD"
	case e.Reason == "":
		return "gives no reason"
	case e.Expires != "" && e.Expires < today.Format(time.DateOnly):
		return "expired on " + e.Expires
	default:
		return ""
	}
}

func staleFindings(ran []*Analyzer, exceptions []Exception, matched []bool, today time.Time) []Finding {
	var findings []Finding
	for i, exception := range exceptions {
		flaw, fix := exception.flaw(today), "fix the finding and remove the exception, or give it a reason and a new date"
		// An exception for a change matches only until that change has landed, and one for a rule that did
		// not run cannot be judged.
		judged := slices.ContainsFunc(ran, func(a *Analyzer) bool { return exception.names(a) && !a.AboutChange })
		known := slices.ContainsFunc(slices.Concat(All(), ran), exception.names)
		switch {
		case !known && exception.Covers != nil:
			flaw, fix = "names no rule", "name a rule that ownlint rules lists"
		case !matched[i] && judged:
			flaw, fix = cmp.Or(flaw, "matches nothing"), "remove it"
		case flaw == "":
			continue
		}
		subject := exception.Rule
		if target := cmp.Or(exception.Resource, exception.Path); target != "" {
			subject += " on " + target
		}
		findings = append(findings, Finding{
			Rule: staleException.Name, Severity: Warning, Resource: exception.Resource, Fix: fix,
			Message: fmt.Sprintf("the exception for %s %s", subject, flaw),
			Parties: []Party{{Address: subject, Note: "it " + flaw, Chain: []graph.Location{{Path: exception.File, Line: exception.Line, Column: 1}}}},
		})
	}
	return findings
}

// matchResource ignores letter case, in which the declarations of one resource may differ.
func matchResource(pattern, resource string) bool {
	return wildcard.Match(strings.ToLower(pattern), strings.ToLower(resource))
}
