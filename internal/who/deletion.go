package who

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Consequence is a resource that goes or stays when another is deleted.
type Consequence struct {
	ID       string         `json:"id"`
	Resource string         `json:"resource"`
	Stateful bool           `json:"stateful"`
	Unit     string         `json:"unit"`
	Reason   string         `json:"reason"`
	At       graph.Location `json:"at"`
}

// Consequences says what goes with a resource, and what it leaves behind. What holds data comes first.
func Consequences(g *graph.Graph, r *graph.Resource) (goes, stays []Consequence) {
	taken, spared := g.TakesAlong(r.Edges...)
	goes = lists.Map(taken, func(c graph.Consequence) Consequence {
		if c.Path.On == "" {
			return consequence(c.Edge, "it goes with "+c.With.Resource())
		}
		how, _ := analyzers.WordPath(g.Unit(c.Edge.Unit), c.Path)
		return consequence(c.Edge, how)
	})
	stays = lists.Map(spared, func(edge *graph.Edge) Consequence { return consequence(edge, whySpared(edge)) })
	return statefulFirst(goes), statefulFirst(stays)
}

func consequence(edge *graph.Edge, reason string) Consequence {
	return Consequence{edge.Key.ID(), edge.Resource(), edge.Stateful && !edge.Opaque, edge.Unit, reason, edge.At()}
}

func whySpared(edge *graph.Edge) string {
	guards := slices.DeleteFunc(slices.Clone(edge.Guards), func(guard graph.Guard) bool {
		return !slices.Contains(guard.Stops, graph.Cascade)
	})
	if len(guards) == 0 {
		return "its deployer's deletion does not cascade"
	}
	return "guarded by " + strings.Join(guardNames(guards), ", ")
}

func statefulFirst(list []Consequence) []Consequence {
	weight := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(list, func(a, b Consequence) int { return weight[a.Stateful] - weight[b.Stateful] })
	return list
}
