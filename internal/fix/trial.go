package fix

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
)

var (
	errStays   = errors.New("the finding stayed when the edit was tried")
	errUntried = errors.New("there were too many edits to try in one run; run it again")
)

// trials finds out which jobs are safe. Each trial is a check, so they try many at once.
type trials struct {
	*planner
	passed []*job
	count  int
	before map[faultKey]tally
}

// A faultKey stays the same while lines move.
type faultKey struct{ rule, resource, detail, unit, address string }

type tally struct {
	count    int
	severity analyzers.Severity
}

func keyOf(fault analyzers.Fault) faultKey {
	party := fault.Parties[0]
	key := faultKey{rule: fault.Rule, resource: fault.Resource, detail: fault.Detail}
	if party.Unit != nil {
		key.unit = party.Unit.ID
	} else {
		key.address = party.Chain[0].Path + party.Address
	}
	return key
}

func (k faultKey) inAnyUnit() faultKey {
	if k.resource != "" {
		k.unit = ""
	}
	return k
}

func tallies(faults []analyzers.Fault) map[faultKey]tally {
	all := map[faultKey]tally{}
	for _, fault := range faults {
		key := keyOf(fault)
		all[key] = tally{all[key].count + 1, max(all[key].severity, fault.Severity)}
	}
	return all
}

func (t *trials) run(ctx context.Context, jobs []*job) error {
	batches := [][]*job{lists.Filter(jobs, func(j *job) bool { return j.repairs != nil })}
	for len(batches) > 0 {
		batch := batches[0]
		batches = batches[1:]
		switch {
		case len(batch) == 0:
		case t.count == limits.FixTrials:
			for _, each := range batch {
				each.refusal = errUntried
			}
		default:
			again, err := t.try(ctx, batch)
			if err != nil {
				return err
			}
			batches = append(again, batches...)
		}
	}
	return nil
}

// try runs one check with a batch beside the jobs that have passed, and returns the batches to try in its place.
func (t *trials) try(ctx context.Context, batch []*job) ([][]*job, error) {
	if t.before == nil {
		t.before = tallies(t.Faults)
	}
	draft := t.newDraft()
	for _, each := range t.passed {
		_ = draft.apply(each.chosen()) // they have applied in this order before
	}
	batch = lists.Filter(batch, func(j *job) bool {
		err := draft.apply(j.chosen())
		for err != nil && j.advance(err) {
			err = draft.apply(j.chosen())
		}
		return err == nil
	})
	t.count++
	after, err := t.Try(ctx, draft.files())
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return blame(batch, []harm{{err: fmt.Errorf("with the edit, the check fails: %w", err)}}), nil
	}
	if harms := t.harmsIn(after); len(harms) > 0 {
		return blame(batch, harms), nil
	}
	isCured := t.cureTest(batch, after)
	if lists.All(batch, isCured) {
		for _, each := range batch {
			each.passed = true
		}
		t.passed = append(t.passed, batch...)
		return nil, nil
	}
	// The cured are tried again, since an edit that is now dropped may have helped them.
	return [][]*job{lists.Filter(batch, func(j *job) bool { return isCured(j) || j.advance(errStays) })}, nil
}

func (t *trials) cureTest(batch []*job, after State) func(*job) bool {
	var treated []analyzers.Fault
	for _, each := range slices.Concat(t.passed, batch) {
		treated = append(treated, each.faults...)
	}
	meant, left := tallies(treated), tallies(after.Faults)
	return func(j *job) bool {
		return lists.All(j.faults, func(fault analyzers.Fault) bool {
			key := keyOf(fault)
			return left[key].count <= t.before[key].count-meant[key].count
		})
	}
}

// blame splits a batch that did harm, so that the jobs at fault end up alone. Those that touch none of the files
// concerned are likely to be innocent, and stay together.
func blame(batch []*job, harms []harm) [][]*job {
	if len(batch) == 1 {
		return [][]*job{lists.Filter(batch, func(j *job) bool { return j.advance(harms[0].err) })}
	}
	concerned := map[string]bool{}
	for _, each := range harms {
		for _, file := range each.files {
			concerned[file] = true
		}
	}
	groups := lists.Group(batch, func(j *job) bool {
		return slices.ContainsFunc(j.chosen(), func(o option) bool {
			return slices.ContainsFunc(o.steps, func(s step) bool { return concerned[s.at.Path] })
		})
	})
	if len(groups) == 2 {
		slices.SortStableFunc(groups, func(a, b []*job) int { return len(b) - len(a) })
		return groups
	}
	return [][]*job{batch[:len(batch)/2], batch[len(batch)/2:]}
}
