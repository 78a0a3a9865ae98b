// Package tables lists a graph's units: with their evidence for whoever configures ownlint, and as an
// ownership table for an architecture record.
package tables

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/view"
)

const unitsVersion = 1

type unitList struct {
	Version int        `json:"version"`
	Units   []unitItem `json:"units"`
}

type unitItem struct {
	ID          string `json:"id"`
	Engine      string `json:"engine"`
	Name        string `json:"name"`
	Variant     string `json:"variant,omitempty"`
	Path        string `json:"path"`
	Layer       string `json:"layer"`
	Environment string `json:"environment"`
	Team        string `json:"team"`
	// Scope holds the parts of the target. One that is not known is in angle brackets.
	Scope      map[string]string `json:"scope"`
	State      string            `json:"state,omitempty"`
	Parent     string            `json:"parent,omitempty"`
	Standalone bool              `json:"standalone,omitempty"`
	Resources  int               `json:"resources"`
	Gaps       int               `json:"gaps"`
	Evidence   []fact            `json:"evidence"`
	Artifacts  []artifactItem    `json:"artifacts"`
}

// A fact is one thing that is known about a unit, and how.
type fact struct {
	Fact   string         `json:"fact"`
	Value  string         `json:"value"`
	Reason string         `json:"reason"`
	At     graph.Location `json:"at,omitzero"`

	// shown takes the place of the value in text.
	shown string
}

func listUnits(s *view.Selection) []unitItem {
	gaps := view.Tally{}
	for _, gap := range s.Gaps() {
		gaps[gap.Unit]++
	}
	items := make([]unitItem, len(s.Shown))
	for i, unit := range s.UpstreamFirst() {
		items[i] = unitItem{
			ID: unit.ID, Engine: unit.Engine, Name: unit.Name, Variant: unit.Variant, Path: unit.Path,
			Layer: unit.Layer.Value, Environment: unit.Environment.Value, Team: unit.Team.Value,
			Scope: map[string]string{},
			State: stateOf(unit), Parent: unit.Parent, Standalone: unit.Standalone,
			Resources: s.Owned(unit), Gaps: gaps[unit.ID], Evidence: unitFacts(unit),
			Artifacts: lists.Map(unit.Artifacts, describeArtifact),
		}
		for _, f := range scopeFacts(s.Graph, unit) {
			items[i].Scope[f.Fact] = cmp.Or(items[i].Scope[f.Fact], f.Value)
			items[i].Evidence = append(items[i].Evidence, f)
		}
	}
	return items
}

func unitFacts(unit *graph.Unit) []fact {
	facts := []fact{}
	add := func(name string, f graph.Fact) {
		if f.Value != "" {
			facts = append(facts, fact{Fact: name, Value: f.Value, Reason: f.Reason})
		}
	}
	add("layer", unit.Layer)
	add("environment", unit.Environment)
	add("team", unit.Team)
	for _, e := range unit.Evidence {
		if e.Part == "mode" {
			facts = append(facts, fact{Fact: e.Part, Value: e.Value.Text, Reason: e.Reason, At: e.At})
		}
	}
	return facts
}

// scopeFacts gives the evidence for each part of the scope, the unit's default first. A part that is
// not known is listed only if a resource depends on it.
func scopeFacts(g *graph.Graph, unit *graph.Unit) []fact {
	var facts []fact
	for _, part := range []struct {
		name string
		of   func(graph.Scope) graph.Term
	}{
		{"account", func(s graph.Scope) graph.Term { return s.Account }},
		{"region", func(s graph.Scope) graph.Term { return s.Region }},
		{"cluster", func(s graph.Scope) graph.Term { return s.Cluster }},
		{"resource group", func(graph.Scope) graph.Term { return graph.Term{} }},
		{"namespace", func(s graph.Scope) graph.Term { return s.Namespace }},
	} {
		target, first := part.of(unit.Target), len(facts)
		for _, e := range unit.Evidence {
			if e.Part != part.name {
				continue
			}
			at := len(facts)
			if e.Value == target {
				at = first
			}
			facts = slices.Insert(facts, at, fact{
				part.name, e.Value.String(), e.Reason, e.At, ownerOf(g, unit, e.Value),
			})
		}
		if len(facts) > first {
			continue
		}
		if i := slices.IndexFunc(g.EdgesOf(unit),
			func(edge *graph.Edge) bool { return part.of(edge.Key.Scope).IsSymbol() }); i >= 0 &&
			part.name != "namespace" {
			term := part.of(g.EdgesOf(unit)[i].Key.Scope)
			facts = append(facts, fact{Fact: part.name, Value: term.String(), Reason: unstated, shown: "unknown"})
		}
	}
	return facts
}

func stateOf(unit *graph.Unit) string {
	state := unit.State
	if state == nil {
		return ""
	}
	text := state.Backend + " (address unknown)"
	if state.Address.IsLiteral() {
		text = state.Address.Text
		if !strings.HasPrefix(text, state.Backend) {
			text = state.Backend + " " + text
		}
	}
	if workspace := state.Workspace; workspace.IsLiteral() && workspace.Text != "" && workspace.Text != "default" {
		text += ", workspace " + workspace.Text
	}
	return text
}

// UnitsJSON writes the shown units with their evidence.
func UnitsJSON(w io.Writer, s *view.Selection) error {
	return report.WriteJSON(w, unitList{unitsVersion, listUnits(s)})
}

// UnitsText writes a paragraph for each shown unit.
func UnitsText(w io.Writer, s *view.Selection) error {
	out := bufio.NewWriter(w)
	for _, item := range listUnits(s) {
		unit := s.Unit(item.ID)
		counts := "owns " + prose.Count(item.Resources, "resource")
		if item.Gaps > 0 {
			counts += ", " + prose.Count(item.Gaps, "gap")
		}
		fmt.Fprintf(out, "%s (%s)\n", report.Printable(unit.String()), counts)
		for _, row := range Describe(s.Graph, unit) {
			fmt.Fprintln(
				out, report.Printable(strings.TrimRight(fmt.Sprintf("  %-12s %-20s  %s", row[0], row[1], row[2]), " ")))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, report.Printable(s.Summary())+".")
	return out.Flush()
}

// Describe returns the name, value and reason of each thing that is known about a unit.
func Describe(g *graph.Graph, unit *graph.Unit) [][3]string {
	var rows [][3]string
	for _, f := range slices.Concat(unitFacts(unit), scopeFacts(g, unit), originFacts(g, unit), artifactFacts(unit)) {
		rows = append(rows, [3]string{f.Fact, cmp.Or(f.shown, f.Value), f.because()})
	}
	return rows
}

func originFacts(g *graph.Graph, unit *graph.Unit) []fact {
	var facts []fact
	if unit.State != nil {
		facts = append(facts, fact{Fact: "state", Value: stateOf(unit), At: unit.State.At})
	}
	if unit.Path != unit.Name {
		facts = append(facts, fact{Fact: "source", Value: unit.Path})
	}
	if parent := g.Unit(unit.Parent); parent != nil {
		facts = append(facts, fact{Fact: "deployed by", Value: parent.String(), At: unit.At})
	} else if unit.EntryPointOf != "" {
		facts = append(facts, fact{
			Fact: "deployed by", Value: "nothing",
			Reason: "it is an entry point of " + view.EngineTitle(unit.EntryPointOf),
		})
	} else if unit.Standalone {
		facts = append(facts, fact{Fact: "deployed by", Value: "nothing", Reason: "it is standalone"})
	}
	return facts
}

// ownerOf words a cluster that has no name but that of a unit above, and returns "" for any other term.
func ownerOf(g *graph.Graph, unit *graph.Unit, term graph.Term) string {
	for _, above := range g.Lineage(unit) {
		if term == graph.OwnCluster(above.ID) {
			return "that of " + above.Name
		}
	}
	return ""
}

const unstated = "not stated in the files"

func (f fact) because() string {
	switch {
	case f.At.IsZero():
		return f.Reason
	case f.Reason == "":
		return "at " + f.At.String()
	default:
		return f.Reason + ", at " + f.At.String()
	}
}
