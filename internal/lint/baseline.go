package lint

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// BaselineName is the file that check reads from the root when no other is named.
const BaselineName = ".ownlint-baseline.json"

const baselineVersion = 1

// A Baseline records the findings of one moment, so that later runs report only the others.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

// An entry is one recorded finding. Resource is there for the people who review the file.
type entry struct {
	Rule     string   `json:"rule"`
	Resource string   `json:"resource,omitempty"`
	Severity string   `json:"severity"`
	Units    []string `json:"units,omitempty"`
	Identity string   `json:"identity"`
	// Faults says exactly what the entry leaves out. An entry without it leaves out the whole finding with
	// its Identity and Units.
	Faults []faultsInPlace `json:"faults,omitempty"`
}

type faultsInPlace struct {
	place
	Items []string `json:"items"`
}

var severities = map[string]analyzers.Severity{
	"note": analyzers.Note, "warning": analyzers.Warning, "error": analyzers.Error,
}

func (e *entry) severity() analyzers.Severity { return severities[strings.ToLower(e.Severity)] }

// parseBaseline reads a baseline from UTF-8 text. Its errors begin with the file's name.
func parseBaseline(name string, text []byte) (*Baseline, error) {
	if _, err := value.ParseJSON(text); err != nil {
		return nil, fmt.Errorf("%s:%d: %s; if this is a merge conflict, run ownlint baseline again", name, err.Line,
			err.Cause)
	}
	b := &Baseline{}
	err := json.Unmarshal(text, b)
	switch {
	case b.Version > baselineVersion:
		return nil, fmt.Errorf("%s: version %d is not known; this ownlint reads version %d", name, b.Version,
			baselineVersion)
	case err != nil || b.Version < 1 || b.Findings == nil ||
		!lists.All(b.Findings, func(e entry) bool { return e.Identity != "" }):
		return nil, errors.New(name + ": it is not a baseline; ownlint baseline writes one")
	}
	for i, each := range b.Findings {
		if each.severity() == 0 {
			return nil, fmt.Errorf("%s: the severity of findings[%d] is neither error nor warning", name, i)
		}
	}
	return b, nil
}

// BaselineFile returns the baseline's path on disk: the file named, or else the root's.
func (r *Result) BaselineFile() string {
	if r.request.Baseline == "" {
		return filepath.Join(r.Workspace.Mounts[0].Dir, BaselineName)
	}
	return r.request.Resolve(r.request.Baseline)
}

func (r *Result) readBaseline() (*Baseline, error) {
	if r.baseline != nil {
		return r.baseline, nil
	}
	file := r.BaselineFile()
	data, err := r.request.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	return parseBaseline(cmp.Or(r.request.Baseline, r.request.Shown(file)), source.Decode(data))
}

func (r *Result) applyBaseline() error {
	if !r.request.UseBaseline {
		return nil
	}
	recorded, err := r.readBaseline()
	if r.request.Baseline == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var hidden []analyzers.Fault
	r.Faults, hidden, _ = recorded.subtract(r.Faults, r.Head.Graph)
	r.Summary.Baselined = countFindings(hidden)
	return nil
}

// subtract splits faults into the new and the recorded. It also returns what is recorded and was not found.
func (b *Baseline) subtract(
	faults []analyzers.Fault, g *graph.Graph,
) (fresh, known []analyzers.Fault, unspent []entry) {
	exact, slots := newLedger(g), make([][]*slot, len(b.Findings))
	var whole []entry
	for i, each := range b.Findings {
		if len(each.Faults) == 0 {
			whole = append(whole, each)
		}
		for _, inPlace := range each.Faults {
			for _, item := range inPlace.Items {
				slots[i] = append(slots[i], &slot{item: item, place: inPlace.place, severity: each.severity()})
				exact.add(each.Rule, slots[i][len(slots[i])-1])
			}
		}
	}
	fresh, known = exact.subtract(faults)
	fresh, alsoKnown, unspent := subtractWhole(whole, fresh, g)
	for i, each := range b.Findings {
		each.Faults = byPlace(lists.Filter(slots[i], func(s *slot) bool { return !s.spent }))
		if len(each.Faults) > 0 {
			unspent = append(unspent, each)
		}
	}
	return fresh, append(known, alsoKnown...), unspent
}

// subtractWhole takes the entries that list no faults. Each hides one finding, of no greater severity than its own:
// that in its own units, or, when one of those has left the graph, that in the unit which it was renamed to.
func subtractWhole(
	entries []entry, faults []analyzers.Fault, g *graph.Graph,
) (fresh, known []analyzers.Fault, unspent []entry) {
	if len(entries) == 0 {
		return faults, nil, nil
	}
	present := map[string]bool{}
	for _, unit := range g.Units() {
		present[unit.Family()] = true
	}
	byIdentity := map[string][]*entry{}
	for i := range entries {
		byIdentity[entries[i].Identity] = append(byIdentity[entries[i].Identity], &entries[i])
	}
	hidden, spent := map[*analyzers.Finding]bool{}, map[*entry]bool{}
	spend := func(part []analyzers.Fault, fits func(*entry, *analyzers.Finding) bool) {
		if len(part) == 0 || hidden[part[0].Finding] {
			return
		}
		finding := &analyzers.Merge(part)[0]
		for _, each := range slices.Concat(byIdentity[finding.Identity], byIdentity[finding.IdentityByAddress()]) {
			if !spent[each] && each.severity() >= finding.Severity && fits(each, finding) {
				spent[each] = true
				for _, fault := range part {
					hidden[fault.Finding] = true
				}
				return
			}
		}
	}
	inSameUnits := func(e *entry, f *analyzers.Finding) bool { return slices.Equal(e.Units, f.Units()) }
	renamed := func(e *entry, _ *analyzers.Finding) bool {
		return !lists.All(e.Units, func(unit string) bool { return present[unit] })
	}
	// A warning in production and a note in staging share their identity, and the entry is for the warning.
	findings := lists.Group(faults, analyzers.Fault.Whole)
	slices.SortStableFunc(findings, func(a, b []analyzers.Fault) int {
		return cmp.Compare(b[0].Severity, a[0].Severity)
	})
	findings = lists.Filter(findings, func(all []analyzers.Fault) bool {
		return all[0].Whole().Severity > analyzers.Note
	})
	for _, all := range findings {
		spend(all, inSameUnits)
	}
	for _, all := range findings {
		// What was recorded stays left out when the finding comes to hold in one more environment.
		for _, environment := range lists.Distinct(lists.Map(all, environmentOf)) {
			spend(lists.Filter(all, func(fault analyzers.Fault) bool { return environmentOf(fault) != environment }),
				inSameUnits)
		}
		spend(all, renamed)
	}
	for i := range entries {
		if !spent[&entries[i]] {
			unspent = append(unspent, entries[i])
		}
	}
	isHidden := func(fault analyzers.Fault) bool { return hidden[fault.Finding] }
	return slices.DeleteFunc(slices.Clone(faults), isHidden), lists.Filter(faults, isHidden), unspent
}

func environmentOf(fault analyzers.Fault) string { return placeOf(fault).Environment }
