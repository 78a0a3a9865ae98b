package diagram

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/internal/view"
)

// The measures of a placed picture, in points. With its padding it fills 1920 by 1080 pixels at 96 dpi.
const (
	pageWidth    = 1416
	pageHeight   = 786
	marginWidth  = 100 // holds the names of the bands
	widestNode   = 330
	shortestNode = 48
	columnGap    = 30
	bandGap      = 6
	minRowGap    = 32
	maxRowGap    = 56
	legendHeight = 24
)

// placed writes the bands from the top down, with their nodes in the cells of a grid.
func (d *dotWriter) placed(columns int, bands [][]*view.Node) {
	const notesWidth = 580
	p := d.picture
	notes, violations := &label{width: notesWidth}, &label{width: pageWidth - notesWidth - 20}
	notes.addNotes(p)
	violations.addViolations(p)
	start := d.openPage(pageWidth)

	g := measureGrid(columns, slices.Concat(bands...))
	free := pageHeight - start - max(legendHeight+notes.height, violations.height) - float64(len(bands)*bandGap)
	g.spread(free)
	c, top := &canvas{boxes: map[*view.Node]rectangle{}}, start
	for b, cells := range bands {
		top = d.placeBand(b, cells, g, top, c.boxes) + bandGap
	}
	c.frame = rectangle{point{(marginWidth + pageWidth) / 2, (start + top) / 2}, pageWidth - marginWidth, top - start}
	fixed := c.fix(p.Arrows)
	for _, arrow := range p.Arrows {
		d.arrow(arrow, false, fixed[arrow])
	}
	for i, each := range c.labels { // as nodes, which are drawn over every line
		d.speck(fmt.Sprint("rule", i), each.centre, each.text.snug())
	}
	d.placeText("notes", point{0, d.placeLegend(top)}, notes)
	d.placeText("violations", point{pageWidth - violations.width, top + bandGap}, violations)
}

// gridMeasures holds the sizes that all bands share.
type gridMeasures struct {
	columns                        int
	columnWidth, nodeWidth, rowGap float64
	labels                         map[*view.Node]*label
	cells                          []*view.Node
}

func measureGrid(columns int, cells []*view.Node) *gridMeasures {
	g := &gridMeasures{columns: columns, cells: cells, labels: map[*view.Node]*label{}}
	g.columnWidth = float64(pageWidth-marginWidth) / float64(columns)
	g.nodeWidth = min(g.columnWidth-columnGap, widestNode)
	for _, node := range cells {
		if node != nil {
			g.labels[node] = nodeLabel(node, g.nodeWidth-2*nodePadding)
		}
	}
	return g
}

// nodeHeight is that of the tallest node of a row.
func (g *gridMeasures) nodeHeight(row []*view.Node) float64 {
	height := float64(shortestNode)
	for _, node := range row {
		if node != nil {
			height = max(height, g.labels[node].height+nodePadding+4)
		}
	}
	return height
}

// spread shares what the nodes leave of a height among the rows.
func (g *gridMeasures) spread(height float64) {
	for row := range slices.Chunk(g.cells, g.columns) {
		height -= g.nodeHeight(row)
	}
	g.rowGap = min(max(height/float64(len(g.cells)/g.columns), minRowGap), maxRowGap)
}

// placeBand notes where its nodes lie, and returns its bottom.
func (d *dotWriter) placeBand(
	index int, cells []*view.Node, g *gridMeasures, top float64, boxes map[*view.Node]rectangle,
) float64 {
	const inset = 10
	d.openBand(index)
	bottom := top
	for row := range slices.Chunk(cells, g.columns) {
		height := g.nodeHeight(row)
		for column, node := range row {
			if node != nil {
				centre := point{marginWidth + (float64(column)+0.5)*g.columnWidth, bottom + (height+g.rowGap)/2}
				boxes[node] = rectangle{centre, g.nodeWidth, height}
				d.placeNode(node, g.labels[node], boxes[node])
			}
		}
		bottom += height + g.rowGap
	}
	name := bandLabel(d.picture.Bands[index], marginWidth-inset)
	bottom = max(bottom, top+name.height+inset)
	d.placeText(fmt.Sprint("band", index), point{inset, (top + bottom - name.height) / 2}, name)
	d.line(`graph [bb="%s,%s"]`, point{0, bottom}, point{pageWidth, top})
	d.line("}")
	return bottom
}

// openPage writes the heading, and returns its bottom. Under nop2, Graphviz keeps every place that is given.
func (d *dotWriter) openPage(width float64) float64 {
	d.line(
		`graph [layout=nop2, splines=true, esep="+5", sep="+7", nodesep=0.4, outputorder=edgesfirst, size="20,11.25"]`)
	heading := &label{width: width}
	heading.addHeading(d.picture)
	d.placeText("heading", point{}, heading)
	return heading.height + 8
}

func (d *dotWriter) placeNode(node *view.Node, text *label, box rectangle) {
	d.node(node, text, fmt.Sprintf("width=%.2f, height=%.2f, fixedsize=shape, margin=0, pos=%q",
		box.width/pointsPerInch, box.height/pointsPerInch, box.centre))
}

func (d *dotWriter) placeText(id string, topLeft point, text *label) {
	d.speck(id, point{topLeft.x + text.width/2, topLeft.y + text.height/2}, text.String())
}

// speck centres a label on a shape of almost no size. Graphviz gives up routing all arrows when any two shapes touch,
// which those of texts could in a wider font.
func (d *dotWriter) speck(id string, centre point, markup string) {
	d.line("%s [shape=box, color=none, fixedsize=shape, width=0.02, height=0.02, margin=0, pos=%q, label=%s]", id,
		centre, markup)
}

// placeLegend returns its bottom.
func (d *dotWriter) placeLegend(top float64) float64 {
	const length, gap = 36, 10
	x, y := 4.0, top+legendHeight/2
	for _, kind := range legendKinds(d.picture) {
		text := &label{width: plainFont.width(strokes[kind].meaning) + gap}
		text.add(plainFont, ink, strokes[kind].meaning)
		d.sample(kind, fmt.Sprintf("pos=%q", point{x, y}),
			fmt.Sprintf("shape=point, width=0.01, style=invis, pos=%q", point{x + length, y}))
		d.placeText(string(kind), point{x + length + gap/2, y - text.height/2}, text)
		x += length + text.width + gap
	}
	return top + legendHeight
}
