package who

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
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

// consequences follows a deletion into containers and through deployed units. What holds data comes first.
func consequences(g *graph.Graph, r *graph.Resource) (goes, stays []Consequence) {
	goes, stays = []Consequence{}, []Consequence{}
	gone := map[graph.Key]bool{r.Key: true}
	queue := slices.Clone(r.Edges)
	take := func(edge *graph.Edge, reason string) {
		if !gone[edge.Key] {
			gone[edge.Key], queue, goes = true, append(queue, edge), append(goes, consequence(edge, reason))
		}
	}
	var spared []*graph.Edge
	for ; len(queue) > 0; queue = queue[1:] {
		deleted := queue[0]
		for _, content := range g.Contents(deleted) {
			take(content, "it goes with "+deleted.Resource())
		}
		for _, unit := range g.Deployed(deleted.Key) {
			for _, edge := range g.EdgesOf(unit) {
				if way, open := edge.OpenPath(graph.Cascade); edge.Verb == graph.Owns && open {
					take(edge, way.How)
				} else if edge.Verb == graph.Owns {
					spared = append(spared, edge)
				}
			}
		}
	}
	for _, edge := range spared {
		if !gone[edge.Key] {
			gone[edge.Key], stays = true, append(stays, consequence(edge, whySpared(edge)))
		}
	}
	return statefulFirst(goes), statefulFirst(stays)
}

func consequence(edge *graph.Edge, reason string) Consequence {
	return Consequence{edge.Key.ID(), edge.Resource(), edge.Stateful && !edge.Opaque, edge.Unit, reason, edge.At()}
}

func whySpared(edge *graph.Edge) string {
	guards := slices.DeleteFunc(slices.Clone(edge.Guards), func(guard graph.Guard) bool { return !slices.Contains(guard.Stops, graph.Cascade) })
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
