// Package fix turns the repairs that rules ask for into edits, and keeps those that a trial run shows to be safe.
//
// A repair has options, the best first. All faults try their first option in one run on an overlay. An option stays
// when its fault goes and nothing new comes; the other faults go on to their next.
package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
)

// A State is what a check found, before any filter.
type State struct {
	Graph  *graph.Graph
	Faults []analyzers.Fault
}

// A Checked is a work tree with the result of its check.
type Checked struct {
	State
	Tree *source.Tree
	// IsOwn is false for a file that lies in another repository.
	IsOwn func(name string) bool
	// Try checks the tree with some files in the place of its own. A nil file is taken away.
	Try func(ctx context.Context, files map[string][]byte) (State, error)
}

// A Fix is what can be done about one finding.
type Fix struct {
	Finding analyzers.Finding
	// Title says what the edits do. Edits apply to the unchanged files, and Moves follow them.
	Title string
	Edits []graph.TextEdit
	Moves []graph.FileMove
	// Then says what the user has to know or do next.
	Then []string
	// Refusal says why the finding, or a part of it, gets no edit.
	Refusal string
}

// IsEmpty reports whether the fix changes nothing.
func (f Fix) IsEmpty() bool { return len(f.Edits) == 0 && len(f.Moves) == 0 }

// A Plan holds the fixes for some findings.
type Plan struct {
	Fixes []Fix
	// Files holds what the fixes make of each file together. It is nil for one that moves away.
	Files map[string][]byte
	// Saved holds the same files as they were read.
	Saved map[string][]byte
	Moves []graph.FileMove
}

// Make plans the fixes for some of a check's faults. Findings whose cure is a decision get none.
func Make(ctx context.Context, checked Checked, faults []analyzers.Fault) (Plan, error) {
	p := newPlanner(checked)
	jobs, jobOf := p.jobsFor(faults)
	if err := (&trials{planner: p}).run(ctx, jobs); err != nil {
		return Plan{}, err
	}
	all := p.newDraft()
	for _, each := range jobs {
		if each.passed {
			each.refusal = all.apply(each.chosen())
			each.passed = each.refusal == nil
		}
	}
	plan := Plan{Files: all.files(), Saved: map[string][]byte{}, Moves: all.moves}
	for name := range plan.Files {
		plan.Saved[name] = p.file(name).Saved
	}
	for _, ofOne := range analyzers.ByFinding(faults) {
		var own []*job
		for _, fault := range ofOne {
			if each := jobOf[fault.Finding]; each != nil {
				own = append(own, each)
			}
		}
		if len(own) > 0 {
			plan.Fixes = append(plan.Fixes, p.fixOf(analyzers.Merge(ofOne)[0], lists.Distinct(own)))
		}
	}
	slices.SortStableFunc(plan.Fixes, func(a, b Fix) int { return a.Finding.At().Compare(b.Finding.At()) })
	return plan, nil
}

const maxTitles = 3

func (p *planner) fixOf(finding analyzers.Finding, jobs []*job) Fix {
	fix, alone := Fix{Finding: finding}, p.newDraft()
	var titles []string
	for _, each := range jobs {
		if !each.passed {
			fix.Refusal = cmp.Or(fix.Refusal, refusalAt(finding.At(), each.refusal))
			continue
		}
		_ = alone.apply(each.chosen()) // they have applied among all the others
		for _, chosen := range each.chosen() {
			titles, fix.Then = append(titles, chosen.title), lists.AppendNew(fix.Then, chosen.then...)
		}
	}
	if titles = lists.Distinct(titles); len(titles) > maxTitles {
		titles = append(titles[:maxTitles], fmt.Sprintf("and %d more", len(titles)-maxTitles))
	}
	fix.Title, fix.Edits, fix.Moves = strings.Join(titles, "; "), alone.edits(), alone.moves
	return fix
}

// refusalAt names no place that the finding shows already.
func refusalAt(at graph.Location, refusal error) string {
	if failed, ok := errors.AsType[stepError](refusal); ok && failed.at.String() == at.String() {
		return failed.cause.Error()
	}
	return refusal.Error()
}
