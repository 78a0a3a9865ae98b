package analyzers

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/wildcard"
	"github.com/ownlint/ownlint/rules"
)

// An Accepted is a fault with the exception that accepts it.
type Accepted struct {
	Fault
	Exception *rules.Exception
}

// Exceptions applies the exceptions of the configuration and of comments to the faults of one run.
type Exceptions struct {
	List []rules.Exception
	// Ran lists the analyzers of the run.
	Ran    []*Analyzer
	Config *rules.Config
	Today  time.Time

	matched map[*rules.Exception]bool
}

// Apply splits faults into those that stand and those that an exception accepts. When stale-exception is among
// the analyzers, its faults join the first.
func (x Exceptions) Apply(g *graph.Graph, faults []Fault) (standing []Fault, accepted []Accepted) {
	x.matched = map[*rules.Exception]bool{}
	index, ran := indexExceptions(x.List), map[string]*Analyzer{}
	for _, analyzer := range x.Ran {
		ran[analyzer.Name] = analyzer
	}
	for _, fault := range faults {
		var candidates []*rules.Exception
		for _, i := range index.near(fault.Finding) {
			if analyzer := ran[fault.Rule]; analyzer != nil && names(&x.List[i], analyzer) {
				candidates = append(candidates, &x.List[i])
			}
		}
		if by := x.acceptor(fault, candidates); by != nil {
			accepted = append(accepted, Accepted{fault, by})
		} else {
			standing = append(standing, fault)
		}
	}
	standing = withoutReported(standing)
	if slices.Contains(x.Ran, staleException) {
		pass := &Pass{Graph: g, Config: x.Config, analyzer: staleException}
		pass.evidence = newEvidence(pass)
		x.reportStale(pass)
		pass.settleSeverities()
		standing = append(standing, faultsOf(g, pass.groups)...)
	}
	return standing, accepted
}

func names(exception *rules.Exception, analyzer *Analyzer) bool {
	return exception.Rule == analyzer.Name || exception.Rule == analyzer.Group
}

// acceptor returns the first exception that accepts a fault, or nil. An exception for a place excuses the
// parties there, so one comment does for two owners, and not for three.
func (x Exceptions) acceptor(fault Fault, candidates []*rules.Exception) *rules.Exception {
	var first *rules.Exception
	excused := map[int]bool{}
	for _, exception := range candidates {
		isNamed := func(resource string) bool { return matchResource(exception.Resource, resource) }
		if exception.Resource != "" && !isNamed(fault.Resource) && !slices.ContainsFunc(fault.Also, isNamed) {
			continue
		}
		for i, party := range fault.Parties {
			if !covers(exception, party) {
				continue
			}
			x.matched[exception] = true
			if x.flaw(exception) == "" {
				first, excused[i] = cmp.Or(first, exception), true
			}
		}
	}
	if first == nil || hasRivalsLeft(fault.Finding, excused) {
		return nil
	}
	return first
}

func covers(exception *rules.Exception, party Party) bool {
	if exception.Covers != nil {
		return !party.AtBase && slices.ContainsFunc(party.Chain, exception.Covers)
	}
	return exception.Path == "" || party.Unit != nil && rules.MatchPath(exception.Path, party.Unit.Path) ||
		slices.ContainsFunc(party.Chain, func(at graph.Location) bool {
			return rules.MatchPath(exception.Path, at.Path)
		})
}

func hasRivalsLeft(fault *Finding, excused map[int]bool) bool {
	if fault.areRivals == nil {
		return false
	}
	for i := range fault.Parties {
		for j := range i {
			if !excused[i] && !excused[j] && fault.areRivals(j, i) {
				return true
			}
		}
	}
	return false
}

// flaw says why an exception suppresses nothing, or returns "".
func (x Exceptions) flaw(exception *rules.Exception) string {
	_, err := time.Parse(time.DateOnly, exception.Expires)
	switch {
	case exception.Expires != "" && err != nil:
		return "has an expiry that is no date of the form YYYY-MM-DD"
	case exception.Reason == "":
		return "gives no reason"
	case exception.Expires != "" && exception.Expires < x.Today.Format(time.DateOnly):
		return "expired on " + exception.Expires
	default:
		return ""
	}
}

// matchResource ignores letter case, in which the declarations of one resource may differ. It takes both the
// spelling of JSON and that of the text report.
func matchResource(pattern, resource string) bool {
	return wildcard.Match(strings.ToLower(pattern), strings.ToLower(resource)) ||
		strings.EqualFold(pattern, graph.Title(resource))
}

// withoutReported comes after the exceptions: approving the loss of a claim does not help the pod that mounts it.
func withoutReported(faults []Fault) []Fault {
	reported := map[cause]bool{}
	for _, fault := range faults {
		if fault.Severity > Note && fault.AboutChange() {
			for _, each := range fault.causes {
				reported[each] = true
			}
		}
	}
	return slices.DeleteFunc(faults, func(fault Fault) bool { return reported[fault.unlessReported] })
}
