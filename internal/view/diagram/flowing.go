package diagram

import (
	"fmt"
	"strings"

	"github.com/ownlint/ownlint/internal/view"
)

// Past manyArrows, dot takes minutes to route curves.
const manyArrows = 400

// flowing writes the bands from left to right, each with a column of units and one of resources.
func (d *dotWriter) flowing() {
	const textWidth = 700
	p := d.picture
	heading := &label{width: textWidth}
	heading.addHeading(p)
	heading.addNotes(p)
	heading.addViolations(p)
	d.line(`graph [rankdir=LR, newrank=true, nodesep=0.1, ranksep=0.45, labelloc=t, labeljust=l]`)
	d.line("graph [label=%s]", heading)
	if len(p.Arrows) > manyArrows {
		d.line("graph [splines=line, nslimit=1, nslimit1=1, mclimit=0.1]")
	}
	columns := map[*view.Node]int{}
	var heads []string
	for b, band := range p.Bands {
		d.openBand(b)
		d.line("graph [label=<%s>]", bandFont.span(ink, band.Name)+
			smallFont.span(muted, "  "+strings.Join(bandFacts(band), ", ")))
		for _, resources := range []bool{false, true} {
			if ids := d.column(band, resources, len(heads), columns); len(ids) > 0 {
				d.line("{rank=same; %s}", strings.Join(ids, "; "))
				heads = append(heads, ids[0])
			}
		}
		d.line("}")
	}
	for i := 1; i < len(heads); i++ {
		d.line("%s -> %s [style=invis, weight=0]", heads[i-1], heads[i])
	}
	for _, arrow := range p.Arrows {
		more := ""
		if columns[arrow.From] == columns[arrow.To] {
			more = ", constraint=false"
		} else if arrow.Kind == view.Owns && columns[arrow.To] == columns[arrow.From]+1 {
			more = ", tailport=e, headport=w"
		}
		if len(arrow.Faults) > 0 {
			more += ", label=" + faultLabel(arrow).snug()
		}
		d.arrow(arrow, columns[arrow.From] > columns[arrow.To], more)
	}
	d.line("subgraph cluster_legend {")
	d.line(`graph [label=<%s>, style=rounded, color=%q]`, strongFont.span(muted, "Legend"), bandLine)
	for _, kind := range legendKinds(p) {
		d.sample(kind, `label=""`, "label=<"+plainFont.span(ink, " "+strokes[kind].meaning)+">")
	}
	d.line("}")
}

// column writes a band's units or its resources, and returns their IDs.
func (d *dotWriter) column(band *view.Band, resources bool, index int, columns map[*view.Node]int) (ids []string) {
	const width = 210
	for _, node := range band.Nodes {
		if (node.Engine == "") == resources {
			d.node(node, nodeLabel(node, width-2*nodePadding),
				fmt.Sprintf(`height=0.3, margin="%.2f,0.04"`, float64(nodePadding)/pointsPerInch))
			ids, columns[node] = append(ids, node.ID), index
		}
	}
	return ids
}
