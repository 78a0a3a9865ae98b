package fix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/lists"
)

// An option is one way to carry a repair out, or the reason why that way is closed.
type option struct {
	// title and the places of the steps tell options apart.
	title string
	then  []string
	steps []step
	// claims names what must get one value from all options: two variants cannot move one address to two others.
	claims map[string]string
	err    error
	// rank orders the edits, the highest first. Below a long key, a short one lines up without moving it.
	rank int
}

// A step edits the file of one place, and then moves it if movesTo is set.
type step struct {
	at      graph.Location
	apply   func(*edit.Buffer) error
	movesTo string
}

func editAt(title string, at graph.Location, apply func(*edit.Buffer) error) option {
	return option{title: title, steps: []step{{at: at, apply: apply}}}
}

func refuse(format string, args ...any) option { return option{err: fmt.Errorf(format, args...)} }

// and returns the option that does both.
func (o option) and(other option) option {
	claims := map[string]string{}
	maps.Copy(claims, o.claims)
	maps.Copy(claims, other.claims)
	if o.title != "" {
		other.title = o.title + ", and " + other.title
	}
	return option{
		title: other.title, then: slices.Concat(o.then, other.then), steps: slices.Concat(o.steps, other.steps),
		claims: claims, err: cmp.Or(o.err, other.err),
	}
}

func (o option) noting(then string) option {
	if then != "" {
		o.then = append(slices.Clip(o.then), then)
	}
	return o
}

func (o option) claiming(subject, value string) option {
	o.claims = map[string]string{subject: value}
	return o
}

func (o option) key() string {
	return fmt.Sprint(o.title, lists.Map(o.steps, func(s step) string { return fmt.Sprint(s.at, s.at.Column) }), o.err)
}

// A job is the faults that the same edits would cure.
type job struct {
	faults []analyzers.Fault
	// repairs holds the options that are left for each repair.
	repairs [][]option
	passed  bool
	refusal error
}

func (j *job) chosen() []option {
	return lists.Map(j.repairs, func(options []option) option { return options[0] })
}

func (j *job) rank() int {
	if len(j.repairs[0]) == 0 {
		return 0
	}
	return j.repairs[0][0].rank
}

// advance turns to the next options, and reports whether there were any.
func (j *job) advance(why error) (advanced bool) {
	j.refusal = cmp.Or(j.refusal, why)
	for i, options := range j.repairs {
		if len(options) > 1 {
			j.repairs[i], advanced = options[1:], true
		}
	}
	return advanced
}

// jobsFor returns the jobs, and the job of each fault that has repairs.
func (p *planner) jobsFor(faults []analyzers.Fault) (jobs []*job, jobOf map[*analyzers.Finding]*job) {
	repairs := lists.Map(faults, analyzers.Fault.Repairs)
	for _, repair := range slices.Concat(repairs...) {
		if guard, ok := repair.(analyzers.AddGuard); ok {
			p.unguarded[guard.Edge] = true
		}
	}
	jobOf = map[*analyzers.Finding]*job{}
	byKey := map[string]*job{}
	for i, fault := range faults {
		if len(repairs[i]) == 0 {
			continue
		}
		options := lists.Map(repairs[i], p.optionsFor)
		key := fmt.Sprint(lists.Map(slices.Concat(options...), option.key))
		if byKey[key] == nil {
			byKey[key] = &job{repairs: options}
			jobs = append(jobs, byKey[key])
		}
		byKey[key].faults, jobOf[fault.Finding] = append(byKey[key].faults, fault), byKey[key]
	}
	slices.SortStableFunc(jobs, func(a, b *job) int { return b.rank() - a.rank() })
	contested := contestedClaims(jobs)
	for _, each := range jobs {
		p.dropClosed(each, contested)
	}
	return jobs, jobOf
}

func (p *planner) optionsFor(repair analyzers.Repair) []option {
	switch repair := repair.(type) {
	case analyzers.AddGuard:
		return p.guardOptions(repair)
	case analyzers.CarryState:
		return []option{p.carryState(repair)}
	case analyzers.HandOver:
		return []option{p.handOver(repair)}
	case analyzers.AddLabel:
		return p.labelOptions(repair)
	case analyzers.YieldField:
		return []option{p.yieldField(repair)}
	case analyzers.DropException:
		return []option{p.dropException(repair)}
	case analyzers.NeedsPerson:
		return []option{refuse("%s", repair.Because)}
	default:
		return nil
	}
}

func contestedClaims(jobs []*job) map[string]bool {
	claimed, contested := map[string]string{}, map[string]bool{}
	for _, each := range jobs {
		for _, option := range slices.Concat(each.repairs...) {
			for subject, value := range option.claims {
				if other, taken := claimed[subject]; taken && other != value {
					contested[subject] = true
				}
				claimed[subject] = value
			}
		}
	}
	return contested
}

var errNoEdit = errors.New("no single setting closes every way")

// dropClosed keeps the options that can be applied. A job with a repair that has none is left without any.
func (p *planner) dropClosed(j *job, contested map[string]bool) {
	for i, options := range j.repairs {
		var first error
		j.repairs[i] = lists.Filter(options, func(o option) bool {
			err := o.err
			if slices.ContainsFunc(slices.Collect(maps.Keys(o.claims)), func(c string) bool { return contested[c] }) {
				err = cmp.Or(err, edit.ErrConflict)
			}
			if err == nil {
				err = p.newDraft().apply([]option{o})
			}
			first = cmp.Or(first, err)
			return err == nil
		})
		if len(j.repairs[i]) == 0 {
			j.repairs, j.refusal = nil, cmp.Or(first, errNoEdit)
			return
		}
	}
}
