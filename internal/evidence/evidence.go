// Package evidence builds the audit record of one change. The record has the same shape for every
// engine, and what is not known is null.
package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/report"
)

const version = 1

// A Record is the evidence for one change.
type Record struct {
	Version int    `json:"version"`
	Tool    string `json:"tool"`
	Provenance
	Policy   Policy   `json:"policy"`
	Changes  []Change `json:"changes"`
	Plans    []Plan   `json:"plans"`
	Rollback Rollback `json:"rollback"`
	// RuntimeResult is how applying the change went, which only the caller can know.
	RuntimeResult *string `json:"runtimeResult"`
}

// A Rollback points at the state to go back to.
type Rollback struct {
	Commit *string `json:"commit"`
}

// A Policy is the outcome of the rules.
type Policy struct {
	Result     string      `json:"result"`
	FailOn     string      `json:"failOn"`
	Rules      []string    `json:"rules"`
	Errors     int         `json:"errors"`
	Warnings   int         `json:"warnings"`
	Gaps       int         `json:"gaps"`
	Findings   []Finding   `json:"findings"`
	Exceptions []Exception `json:"exceptions"`
}

// A Finding is an error or a warning.
type Finding struct {
	Rule        string         `json:"rule"`
	Severity    string         `json:"severity"`
	Resource    string         `json:"resource"`
	Message     string         `json:"message"`
	Fingerprint string         `json:"fingerprint"`
	At          graph.Location `json:"at"`
}

// An Exception is one that was used, with the finding that it accepted.
type Exception struct {
	Reason  string         `json:"reason"`
	Expires *string        `json:"expires"`
	At      graph.Location `json:"at"`
	Finding Finding        `json:"finding"`
}

// A Plan is a plan or preview that went into the record.
type Plan struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Inputs are the outcome of a check, and what the caller knows besides.
type Inputs struct {
	Tool       string
	Provenance Provenance
	Report     *report.Report
	Analyzers  []*analyzers.Analyzer
	FailOn     string
	Failed     bool
	Head       *graph.Graph
	Change     *change.Change
	// BaseCommit is empty when nothing was compared.
	BaseCommit string
	// PlanFiles lists the plans that were named. Read returns a file's bytes as they lie on disk.
	PlanFiles []string
	Read      func(name string) ([]byte, error)
	// Within reports whether a place belongs to this change, and not to other paths or repositories.
	Within        func(path string) bool
	RuntimeResult string
}

// New builds a record.
func New(in Inputs) (*Record, error) {
	plans, err := plansOf(in)
	return &Record{
		Version: version, Tool: in.Tool, Provenance: in.Provenance, Policy: policyOf(in), Changes: changesOf(in),
		Plans:    plans,
		Rollback: Rollback{orNull(in.BaseCommit)}, RuntimeResult: orNull(in.RuntimeResult),
	}, err
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func policyOf(in Inputs) Policy {
	r := in.Report
	policy := Policy{
		Result: "pass", FailOn: in.FailOn, Rules: []string{}, Errors: r.Count(analyzers.Error),
		Warnings: r.Count(analyzers.Warning),
		Gaps:     len(r.Gaps), Findings: []Finding{}, Exceptions: []Exception{},
	}
	if in.Failed {
		policy.Result = "fail"
	}
	for _, analyzer := range in.Analyzers {
		policy.Rules = append(policy.Rules, analyzer.Name)
	}
	for _, finding := range r.Findings {
		if finding.Severity > analyzers.Note {
			policy.Findings = append(policy.Findings, findingOf(finding))
		}
	}
	for _, accepted := range r.Accepted {
		e := accepted.Exception
		policy.Exceptions = append(policy.Exceptions, Exception{
			e.Reason, orNull(e.Expires), graph.Location{Path: e.File, Line: e.Line}, findingOf(accepted.Finding),
		})
	}
	return policy
}

func findingOf(f analyzers.Finding) Finding {
	return Finding{f.Rule, f.Severity.String(), f.Resource, f.Message, f.Fingerprint, f.At()}
}

func plansOf(in Inputs) ([]Plan, error) {
	files := map[string]bool{}
	for _, file := range in.PlanFiles {
		files[file] = true
	}
	for _, edge := range in.Head.Edges() {
		if edge.Planned != nil && in.concerns(in.Head, edge) {
			files[edge.Planned.At.Path] = true
		}
	}
	plans := []Plan{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		data, err := in.Read(file)
		if err != nil {
			return nil, fmt.Errorf("taking the digest of %s: %w", file, err)
		}
		digest := sha256.Sum256(data)
		plans = append(plans, Plan{file, hex.EncodeToString(digest[:])})
	}
	return plans, nil
}

func (in Inputs) concerns(g *graph.Graph, edge *graph.Edge) bool {
	return slices.ContainsFunc(g.Chain(edge), func(at graph.Location) bool { return in.Within(at.Path) })
}
