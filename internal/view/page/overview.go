package page

import (
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/internal/view/diagram"
)

// An overview is the default picture, laid out as in DOT. Its arrows refer to nodes by index.
type overview struct {
	Columns int    `json:"columns"`
	Bands   []band `json:"bands,omitempty"`
	Nodes   []node `json:"nodes,omitempty"`
	Arrows  []link `json:"arrows,omitempty"`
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

func (b *builder) overview(p *view.Picture) overview {
	const maxWords = 5
	columns, bands := diagram.Cells(p, view.Columns)
	if bands == nil {
		return overview{}
	}
	o := overview{Columns: columns}
	indexes := map[*view.Node]int{}
	for i, n := range p.Nodes() {
		added := node{
			n.Engine, n.Caption, n.Title, prose.List(n.Detail, maxWords), n.Faults.Names(), n.Faults.Severe(), nil,
		}
		if added.Detail == "" && len(n.Holds) > 0 {
			added.Detail = "owns " + prose.List(n.Holds, maxWords)
		}
		for _, u := range n.Units {
			added.Units = append(added.Units, b.units[u.ID])
		}
		indexes[n], o.Nodes = i, append(o.Nodes, added)
	}
	for i, cells := range bands {
		added := band{Name: p.Bands[i].Name}
		for _, n := range cells {
			added.Cells = append(added.Cells, indexIn(indexes, n))
		}
		o.Bands = append(o.Bands, added)
	}
	for _, arrow := range p.Arrows {
		o.Arrows = append(o.Arrows, link{indexes[arrow.From], indexes[arrow.To], arrow.Kind, arrow.Faults.Names()})
	}
	return o
}
