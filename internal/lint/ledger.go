package lint

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A ledger holds known faults: those of the base, or those that a baseline records. Each hides one fault of
// today, of no greater severity than its own.
type ledger struct {
	present *graph.Graph
	// inUnit holds the slots by each of their units, and moved those with a unit that has left the graph.
	inUnit map[slotKey][]*slot
	moved  map[slotKey][]*slot
}

// A slot is one known fault.
type slot struct {
	item string
	place
	severity analyzers.Severity
	spent    bool
}

// A place is where a fault holds. A unit is listed once for each of its parties, so that a third owner is new.
type place struct {
	Units       []string `json:"units,omitempty"`
	Environment string   `json:"environment,omitempty"`
}

type slotKey struct{ rule, item, unit string }

func newLedger(present *graph.Graph) *ledger {
	return &ledger{present: present, inUnit: map[slotKey][]*slot{}, moved: map[slotKey][]*slot{}}
}

func placeOf(fault analyzers.Fault) place {
	var p place
	var environments []string
	for _, party := range fault.AtFault() {
		if party.Unit != nil {
			p.Units, environments = append(p.Units, party.Unit.ID), append(environments, party.Unit.Environment.Value)
		}
	}
	slices.Sort(p.Units)
	slices.Sort(environments)
	p.Environment = strings.TrimSpace(strings.Join(slices.Compact(environments), " "))
	return p
}

// itemOf says what is wrong in a place, in words that survive moved lines and renamed files. It is stored in baselines.
func itemOf(fault analyzers.Fault) string { return itemsOf(fault)[0] }

// itemsOf also returns what the fault was called before a moved block gave its resource another address.
func itemsOf(fault analyzers.Fault) []string {
	names := []string{fault.Resource}
	if fault.Resource == "" {
		addresses := lists.Map(fault.AtFault(), func(party analyzers.Party) string { return party.Address })
		names[0] = strings.Join(slices.Sorted(slices.Values(addresses)), " ")
	}
	for _, party := range fault.Parties {
		edge := party.Edge
		if edge == nil || edge.Resource() != fault.Resource {
			continue
		}
		if edge.Key.Name.IsLiteral() {
			names = append(names, edge.Key.Kind+"/"+edge.Address) // its name may have been unknown before
			continue
		}
		if party.Unit.Delivers {
			names[0] = edge.Key.Kind + "/?" // its address is the path of its template
		}
		for _, former := range edge.Formerly {
			names = append(names, edge.Key.Kind+"/"+former)
		}
	}
	return lists.Map(names, func(name string) string { return strings.TrimSpace(name + " " + fault.Detail) })
}

func (l *ledger) add(rule string, s *slot) {
	key := slotKey{rule, s.item, ""}
	if len(s.Units) == 0 {
		l.inUnit[key] = append(l.inUnit[key], s)
	}
	if slices.ContainsFunc(s.Units, l.isGone) {
		l.moved[key] = append(l.moved[key], s)
	}
	for _, key.unit = range slices.Compact(slices.Clone(s.Units)) {
		l.inUnit[key] = append(l.inUnit[key], s)
	}
}

func (l *ledger) isGone(unit string) bool { return l.present.Unit(unit) == nil }

// subtract splits faults into the new and the known. All that are still in their own units are matched first.
func (l *ledger) subtract(faults []analyzers.Fault) (fresh, known []analyzers.Fault) {
	if len(l.inUnit) == 0 {
		return faults, nil
	}
	for _, renamed := range []bool{false, true} {
		fresh = nil
		for _, fault := range faults {
			if l.spend(fault, renamed) {
				known = append(known, fault)
			} else {
				fresh = append(fresh, fault)
			}
		}
		faults = fresh
	}
	return fresh, known
}

func (l *ledger) spend(fault analyzers.Fault, renamed bool) bool {
	now := placeOf(fault)
	for _, item := range itemsOf(fault) {
		key := slotKey{fault.Rule, item, ""}
		candidates := l.moved[key]
		if !renamed {
			if len(now.Units) > 0 {
				key.unit = now.Units[0]
			}
			candidates = l.inUnit[key]
		}
		for _, s := range candidates {
			if !s.spent && s.severity >= fault.Severity && l.fits(s.place, now, renamed) {
				s.spent = true
				return true
			}
		}
	}
	return false
}

// fits reports whether a fault has no party beyond those known. With renamed, a unit may stand in for one that has
// left the graph, but a fault that moves from dev to prod is new.
func (l *ledger) fits(known, now place, renamed bool) bool {
	unused, newcomers := slices.Clone(known.Units), 0
	for _, unit := range now.Units {
		if i := slices.Index(unused, unit); i >= 0 {
			unused = slices.Delete(unused, i, i+1)
		} else {
			newcomers++
		}
	}
	if newcomers == 0 || !renamed {
		return newcomers == 0
	}
	return newcomers <= len(lists.Filter(unused, l.isGone)) &&
		(known.Environment == "" || known.Environment == now.Environment)
}
