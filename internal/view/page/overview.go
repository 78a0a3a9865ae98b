package page

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/internal/view/diagram"
)

// An overview is the default picture. Its arrows and layouts refer to nodes by index.
type overview struct {
	// Layouts serve windows of several widths, the narrowest first.
	Layouts []layout `json:"layouts,omitempty"`
	Nodes   []node   `json:"nodes,omitempty"`
	Arrows  []arrow  `json:"arrows,omitempty"`
}

type layout struct {
	Columns int    `json:"columns"`
	Bands   []band `json:"bands"`
}

type band struct {
	Name string `json:"name"`
	// Cells holds the index of a node, or -1, row by row.
	Cells []int `json:"cells"`
}

type node struct {
	Engine  string   `json:"engine"`
	Caption string   `json:"caption"`
	Title   string   `json:"title"`
	Detail  string   `json:"detail"`
	Faults  []string `json:"faults,omitempty"`
	Severe  bool     `json:"severe,omitempty"`
	Units   []int    `json:"units"`
}

type arrow struct {
	link
	Conflict bool     `json:"conflict,omitempty"`
	Faults   []string `json:"faults,omitempty"`
}

func (b *builder) overview(p *view.Picture) overview {
	var o overview
	indexes := map[*view.Node]int{}
	for i, n := range p.Nodes() {
		indexes[n], o.Nodes = i, append(o.Nodes, node{
			n.Engine, n.Caption, n.Title, detailOf(n), n.Faults.Names(), n.Faults.Severe(),
			lists.Map(n.Units, func(u *graph.Unit) int { return b.units[u.ID] }),
		})
	}
	for _, a := range p.Arrows {
		o.Arrows = append(o.Arrows,
			arrow{link{indexes[a.From], indexes[a.To], a.Kind}, a.Counts[view.Conflicts] > 0, a.Faults.Names()})
	}
	for _, maxColumns := range []int{3, 4, view.Columns} {
		columns, bands := diagram.Cells(p, maxColumns)
		if bands == nil {
			return overview{}
		}
		added := layout{Columns: columns}
		for i, cells := range bands {
			added.Bands = append(added.Bands,
				band{p.Bands[i].Name, lists.Map(cells, func(n *view.Node) int { return indexIn(indexes, n) })})
		}
		o.Layouts = append(o.Layouts, added)
	}
	return o
}

func detailOf(n *view.Node) string {
	const maxWords = 2
	switch {
	case len(n.Stores) > 0:
		return "data: " + prose.List(n.Stores, maxWords)
	case len(n.Detail) == 0 && len(n.Holds) > 0:
		return "owns " + prose.List(n.Holds, maxWords)
	default:
		return prose.List(n.Detail, maxWords)
	}
}
