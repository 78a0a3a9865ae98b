package tables

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/view"
)

// maxInCell is how many names a cell lists before it counts the others.
const maxInCell = 4

// A row is one unit, one kind of resource, or all that one engine has in a layer.
type row struct {
	name  string
	layer string
	units []*graph.Unit
	owned []*graph.Edge
	// uses are the relations by which other units take something from the row.
	uses []view.Relation
}

// Ownership writes the table for an architecture record in Markdown, with a row for each layer and
// engine, for each unit, or for each kind of resource in a layer and engine.
func Ownership(w io.Writer, s *view.Selection, level view.Level) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "# Ownership in %s\n\n%s. Upstream layers come first.\n\n", markdown(s.Name),
		markdown(s.Summary()))
	first := map[view.Level]string{view.LayerLevel: "Units", view.UnitLevel: "Unit", view.ResourceLevel: "Kind"}[level]
	fmt.Fprintf(out, "| %s | Engine | Layer | Team | State | Reconciles by itself | An ordinary change can delete "+
		"| Publishes |\n|%s\n", first, strings.Repeat("---|", 8))
	router := s.Router()
	for _, r := range rowsOf(s, level) {
		cells := []string{
			markdown(cmp.Or(r.name, prose.Count(len(r.units), "unit"))),
			markdown(view.EngineTitle(r.units[0].AppliedBy())),
			markdown(r.layer),
			r.distinct(func(unit *graph.Unit) string { return cmp.Or(unit.Team.Value, "unknown") }),
			r.distinct(recordOf), r.distinct(reconciles), r.deletion(router), r.publishes(),
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
	for _, note := range s.Caveats() {
		fmt.Fprintf(out, "\n%s\n", markdown(note))
	}
	return out.Flush()
}

func rowsOf(s *view.Selection, level view.Level) []*row {
	var rows []*row
	index := map[[3]string]*row{}
	rowOf := func(unit *graph.Unit, kind string) *row {
		r := &row{layer: view.LayerOf(unit), name: kind}
		key := [3]string{r.layer, unit.AppliedBy(), kind}
		if level == view.UnitLevel {
			r.name, key[2] = UnitName(unit), unit.ID
		}
		if index[key] == nil {
			index[key], rows = r, append(rows, r)
		}
		return index[key]
	}
	homes := map[*graph.Edge]*row{}
	for _, unit := range s.UpstreamFirst() {
		if level != view.ResourceLevel {
			rowOf(unit, "").add(unit)
		}
		for _, edge := range s.ShownEdges(unit) {
			if edge.Verb == graph.Owns {
				r := rowOf(unit, map[view.Level]string{view.ResourceLevel: edge.Key.Kind}[level])
				r.add(unit)
				r.owned, homes[edge] = append(r.owned, edge), r
			}
		}
	}
	for _, use := range s.Relations {
		r := homes[use.Owner]
		if use.Owner == nil && level != view.ResourceLevel && s.Shows(use.To) {
			r = rowOf(use.To, "")
		}
		if r != nil && (use.Kind == view.Reads || use.Kind == view.Mutates) {
			r.uses = append(r.uses, use)
		}
	}
	return rows
}

// add takes units in order, each any number of times.
func (r *row) add(unit *graph.Unit) {
	if len(r.units) == 0 || r.units[len(r.units)-1] != unit {
		r.units = append(r.units, unit)
	}
}

// UnitName tells a unit from its variants, and from its copies on other clusters.
func UnitName(unit *graph.Unit) string {
	if which := copyOf(unit); which != "" {
		return unit.Name + " (" + which + ")"
	}
	return unit.Name
}

func copyOf(unit *graph.Unit) string {
	switch cluster := unit.Target.Cluster; {
	case unit.Variant != "" || unit.DeployedAs.IsZero():
		return unit.Variant
	case cluster.IsSymbol():
		return unit.Environment.Value
	default:
		return cluster.Text
	}
}

func (r *row) distinct(of func(*graph.Unit) string) string {
	values := view.Tally{}
	for _, unit := range r.units {
		values.Add(of(unit), 1)
	}
	return markdown(prose.List(values.Ranked(), maxInCell))
}

// recordOf says where a unit's engine remembers what it owns.
func recordOf(unit *graph.Unit) string {
	switch cluster := unit.Target.Cluster; {
	case unit.State != nil:
		return stateOf(unit)
	case !unit.Delivers && !unit.Reconciles:
		return "unknown"
	case cluster.IsZero(), cluster.IsSymbol():
		return "its cluster"
	default:
		return "cluster " + cluster.Text
	}
}

func reconciles(unit *graph.Unit) string {
	if unit.Reconciles {
		return "yes"
	}
	return "no"
}

func (r *row) deletion(router *graph.Router) string {
	open, guarded, unread := 0, 0, 0
	exposed := view.Tally{}
	for _, edge := range r.owned {
		switch holdsData := edge.Stateful && !edge.Opaque; {
		case edge.Opaque:
			unread++
		case router.First(edge) != nil:
			open++
			if holdsData {
				exposed.Add(edge.Resource(), 1)
			}
		case holdsData:
			guarded++
		}
	}
	var clauses []string
	if read := len(r.owned) - unread; open > 0 {
		clauses = append(clauses, fmt.Sprintf("yes, %s of %s", prose.Number(open), prose.Count(read, "resource")))
	} else if read > 0 {
		clauses = append(clauses, "no")
	}
	if len(exposed) > 0 {
		clauses = append(clauses, "**with data: "+markdown(prose.List(exposed.Ranked(), maxInCell))+"**")
	}
	if guarded > 0 {
		clauses = append(clauses, prose.Number(guarded)+" with data guarded")
	}
	if unread > 0 {
		clauses = append(clauses, "unknown for "+prose.Count(unread, "unread module"))
	}
	return cmp.Or(strings.Join(clauses, "; "), "nothing that was read")
}

// publishes gives a line to each unit that takes something from the row.
func (r *row) publishes() string {
	taken := map[string]view.Tally{}
	takers := view.Tally{}
	for _, use := range r.uses {
		taker := UnitName(use.From)
		if use.Kind == view.Mutates {
			taker += ", which mutates it"
		}
		takers[taker]++
		if taken[taker] == nil {
			taken[taker] = view.Tally{}
		}
		for _, output := range use.Outputs {
			taken[taker].Add("output "+output, 1)
		}
		if use.Owner != nil {
			taken[taker].Add(use.Owner.Resource(), 1)
		}
	}
	var lines []string
	for _, taker := range takers.Ranked() {
		lines = append(lines, markdown(prose.List(taken[taker].Ranked(), maxInCell)+" to "+taker))
	}
	if len(lines) > maxInCell {
		lines = slices.Replace(lines, maxInCell, len(lines), "and to "+prose.Count(len(lines)-maxInCell, "other unit"))
	}
	return cmp.Or(strings.Join(lines, "<br>"), "nothing")
}

func markdown(text string) string { return prose.Markdown(report.Printable(text)) }
