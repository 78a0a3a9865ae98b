package snapshot

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
)

// sharedFamilies hold the terms that mean the same in every repository: the URLs of API servers, and
// the addresses of states. All others but literals name a place in their own repository.
var sharedFamilies = []string{"server", "state at"}

// MoveUnder makes a snapshot look as if its repository were one of several roots, in a folder. Its
// paths, unit IDs and symbols then equal those of no other repository.
func (s *Snapshot) MoveUnder(folder string) {
	m := mover(folder)
	visitor{
		location: func(at *graph.Location) { at.Path = m.path(at.Path) },
		term: func(term *graph.Term) {
			if !term.IsZero() && !term.IsLiteral() && !slices.Contains(sharedFamilies, term.Family) {
				term.Text = m.origin(term.Text)
			}
		},
	}.visit(s)
	for i := range s.Units {
		m.unit(&s.Units[i])
	}
	for i := range s.Edges {
		edge := &s.Edges[i]
		edge.Unit, edge.ComposedBy = m.id(edge.Unit), m.path(edge.ComposedBy)
		for j := range edge.When {
			edge.When[j].Subject = m.origin(edge.When[j].Subject)
		}
	}
	for i := range s.Gaps {
		s.Gaps[i].Unit = m.id(s.Gaps[i].Unit)
	}
}

type mover string

// path does not clean its result, so that no path can climb out of the folder and name a local file.
func (m mover) path(name string) string {
	switch name {
	case "":
		return ""
	case ".":
		return string(m)
	default:
		return string(m) + "/" + strings.ReplaceAll(name, "../", "(up)/")
	}
}

func (m mover) origin(text string) string { return string(m) + ": " + text }

func (m mover) id(id string) string {
	if id == "" {
		return ""
	}
	return graph.IDUnder(string(m), id)
}

func (m mover) unit(unit *Unit) {
	if unit.Name == unit.Path {
		unit.Name = m.path(unit.Name)
	}
	unit.ID, unit.Parent, unit.Path = m.id(unit.ID), m.id(unit.Parent), m.path(unit.Path)
	for i := range unit.Needs {
		unit.Needs[i].Unit = m.id(unit.Needs[i].Unit)
	}
}

// Results returns the units as if they had just been loaded, parents first, and the gaps that belong to none.
// Each call makes new ones, since joining a graph modifies them.
func (s *Snapshot) Results() (results []*load.Result, gaps []graph.Gap) {
	byID := make(map[string]*load.Result, len(s.Units))
	for _, listed := range s.Units {
		result := &load.Result{Unit: listed.model()}
		if listed.EnvironmentFact.Declared {
			result.Placement.Environment = listed.EnvironmentFact.Value
		}
		if listed.TeamFact.Declared {
			result.Placement.Team = listed.TeamFact.Value
		}
		results, byID[listed.ID] = append(results, result), result
	}
	for _, edge := range s.Edges {
		byID[edge.Unit].Edges = append(byID[edge.Unit].Edges, edge.model())
	}
	for _, gap := range s.Gaps {
		if result := byID[gap.Unit]; result != nil {
			result.Gaps = append(result.Gaps, gap.model())
		} else {
			gaps = append(gaps, gap.model())
		}
	}
	depths := make(map[*load.Result]int, len(results))
	for _, result := range results {
		result.Traits = load.TraitsOf(result.Edges)
		for above := byID[result.Unit.Parent]; above != nil &&
			depths[result] < limits.DeployDepth; above = byID[above.Unit.Parent] {
			depths[result]++
		}
	}
	slices.SortStableFunc(results, func(a, b *load.Result) int { return cmp.Compare(depths[a], depths[b]) })
	return results, gaps
}

// A visitor reaches every location and term of a snapshot by reflection, so that none is missed when
// the model gains a field. Either function may be nil.
type visitor struct {
	location func(*graph.Location)
	term     func(*graph.Term)
}

var (
	locationType = reflect.TypeFor[graph.Location]()
	termType     = reflect.TypeFor[graph.Term]()
)

func (v visitor) visit(s *Snapshot) { v.walk(reflect.ValueOf(s)) }

func (v visitor) walk(value reflect.Value) {
	switch kind := value.Kind(); {
	case value.Type() == locationType:
		if v.location != nil {
			v.location(value.Addr().Interface().(*graph.Location))
		}
	case value.Type() == termType:
		if v.term != nil {
			v.term(value.Addr().Interface().(*graph.Term))
		}
	case kind == reflect.Pointer && !value.IsNil():
		v.walk(value.Elem())
	case kind == reflect.Struct:
		for i := range value.NumField() {
			v.walk(value.Field(i))
		}
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range value.Len() {
			v.walk(value.Index(i))
		}
	}
}
