package analyzers

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/rules"
)

// advise fills the placeholders of an engine's advice for one declaration.
func advise(advice string, edge *graph.Edge) string {
	return strings.NewReplacer(
		"{address}", edge.Address, "{block}", address.Block(edge.Address), "{name}", nameOf(edge),
	).Replace(advice)
}

func nameOf(edge *graph.Edge) string { return cmp.Or(edge.WrittenName, edge.Key.Name.String()) }

// letGo says how the owner gives its resource up without deleting it.
func letGo(g *graph.Graph, edge *graph.Edge) string {
	if edge.LetGo != "" {
		return edge.LetGo
	}
	return advise(catalog.EngineNamed(g.Unit(edge.Unit).Engine).LetGo, edge)
}

// assumption states what a match that is not proven rests on, and what would settle it.
func assumption(g *graph.Graph, edge *graph.Edge, match graph.Match) string {
	if match.Confidence == graph.Proven {
		return ""
	}
	if len(match.Open) == 0 {
		return "this assumes that both declarations take effect, which depends on values that the files do not give"
	}
	text := "this assumes the same " + prose.Series(match.Open, len(match.Open)) + ", which the files do not prove"
	var keys []string
	for _, part := range match.Open {
		if part != "parent" {
			keys = append(keys, part+": NAME")
		}
	}
	if len(keys) == 0 {
		return text
	}
	var lines []string
	for _, party := range []*graph.Edge{edge, match.Edge} {
		lines = lists.AppendNew(lines, fmt.Sprintf("`{path: %s, %s}`", g.Unit(party.Unit).Path, strings.Join(keys, ", ")))
	}
	return text + "; settle it under units: in " + rules.ConfigName + " with " + prose.Series(lines, len(lines))
}

// sameScope says why two proven keys are one resource.
func sameScope(key graph.Key) string {
	var parts []string
	for _, part := range []struct {
		name string
		term graph.Term
	}{{"account", key.Account}, {"region", key.Region}, {"cluster", key.Cluster}} {
		if part.term.IsLiteral() {
			parts = append(parts, part.name+" "+part.term.Text)
		} else if !part.term.IsZero() {
			parts = append(parts, "the same "+part.name)
		}
	}
	switch {
	case len(parts) > 0:
		return "they are in " + prose.Series(parts, len(parts))
	case key.Name.IsLiteral():
		return "this name is global"
	default:
		return "both lead to the same resource"
	}
}
