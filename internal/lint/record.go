package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Recording is a new baseline.
type Recording struct {
	Baseline
	// Kept counts the entries that come from the old baseline, because this run could not read their units.
	Kept int
	// Unread is a gap that caused that. It is zero when only standard input was read.
	Unread graph.Gap
}

// Record returns the baseline for the result's errors and warnings. What a change destroys is left out, since
// only an exception with a reason approves that.
func (r *Result) Record() Recording {
	recording := Recording{Baseline: Baseline{Version: baselineVersion, Findings: []entry{}}}
	faults := lists.Filter(r.Faults, func(fault analyzers.Fault) bool { return !fault.AboutChange() })
	if r.request.OnlyStdin() {
		faults = lists.Filter(faults, func(fault analyzers.Fault) bool { return fault.Parties[0].Unit != nil })
	}
	for _, part := range lists.Group(faults, analyzers.Fault.Whole) {
		finding := analyzers.Merge(part)[0]
		if finding.Severity == analyzers.Note {
			continue
		}
		slots := lists.Map(part, func(fault analyzers.Fault) *slot {
			return &slot{item: itemOf(fault), place: placeOf(fault)}
		})
		recording.Findings = append(recording.Findings, entry{
			Rule: finding.Rule, Resource: finding.Resource, Severity: finding.Severity.String(), Units: finding.Units(),
			Identity: finding.Identity, Faults: byPlace(slots),
		})
	}
	// An old baseline that does not parse, as after a merge conflict, is simply replaced.
	if old, err := r.readBaseline(); err == nil {
		r.keepUnread(&recording, old, faults, r.request.OnlyStdin())
	}
	slices.SortFunc(recording.Findings, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Resource, y.Resource),
			slices.Compare(x.Units, y.Units),
			cmp.Compare(x.Identity, y.Identity), cmp.Compare(x.Severity, y.Severity))
	})
	return recording
}

// keepUnread carries over the old entries that this run cannot tell to be fixed.
func (r *Result) keepUnread(recording *Recording, old *Baseline, faults []analyzers.Fault, onlyStdin bool) {
	g := r.Head.Graph
	present, unread := map[string]bool{}, map[string]graph.Gap{}
	for _, unit := range g.Units() {
		present[unit.Family()] = true
	}
	if onlyStdin {
		for _, each := range old.Findings {
			if !slices.ContainsFunc(each.Units, func(family string) bool { return present[family] }) {
				recording.Findings, recording.Kept = append(recording.Findings, each), recording.Kept+1
			}
		}
		return
	}
	var broken graph.Gap
	for _, gap := range g.Gaps() {
		isBroken := gap.Code == graph.Unparsed || gap.Code == graph.Encrypted
		if unit := g.Unit(gap.Unit); unit != nil && (isBroken || !gap.ValueOnly && gap.Code != graph.Remote) {
			unread[unit.Family()] = gap
		}
		if isBroken {
			broken = gap
		}
	}
	_, _, unspent := old.subtract(faults, g)
	for _, each := range unspent {
		for _, family := range each.Units {
			gap := unread[family]
			if !present[family] {
				gap = broken // the file may be the one that deploys the unit
			}
			if !gap.At.IsZero() {
				recording.Findings, recording.Kept, recording.Unread = append(recording.Findings, each),
					recording.Kept+1, gap
				break
			}
		}
	}
}

// byPlace lists faults in an order that does not depend on the order of their declarations.
func byPlace(slots []*slot) []faultsInPlace {
	var places []faultsInPlace
	for _, inPlace := range lists.Group(slots, func(s *slot) string { return strings.Join(s.Units, "\n") }) {
		items := lists.Map(inPlace, func(s *slot) string { return s.item })
		slices.Sort(items)
		places = append(places, faultsInPlace{inPlace[0].place, items})
	}
	slices.SortFunc(places, func(a, b faultsInPlace) int { return slices.Compare(a.Units, b.Units) })
	return places
}
