package diagram

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/internal/view"
)

// The measures of a placed picture, in points. With its padding it fills 1920 by 1080 pixels at 96 dpi.
const (
	pageWidth     = 1416
	pageHeight    = 786
	headingHeight = 30
	marginWidth   = 96 // holds the names of the bands
	tallestNode   = 70
	rowGap        = 28
	widestNode    = 360
	columnGap     = 30
	bandGap       = 6
	tallestRow    = 124
	shortestRow   = 90
	lineHeight    = 12
	legendHeight  = 24
)

// placed writes the bands from the top down. Graphviz counts y upwards, so all of it is negative.
func (d *dotWriter) placed(columns int, bands [][]*view.Node) {
	const notesWidth, violationsWidth = 580, pageWidth - 600
	p := d.picture
	notes, noteLines := notesLabel(p, notesWidth)
	violations, violationLines := violationsLabel(p, violationsWidth)
	footerHeight := max(legendHeight+float64(noteLines*lineHeight), 8+float64(violationLines*lineHeight))
	rows := len(slices.Concat(bands...)) / columns
	rowHeight := (pageHeight - headingHeight - footerHeight - float64(len(bands)*bandGap)) / float64(rows)
	rowHeight = min(max(rowHeight, shortestRow), tallestRow)

	d.line(
		`graph [layout=nop, splines=true, esep="+5", sep="+7", nodesep=0.4, outputorder=edgesfirst, size="20,11.25"]`)
	d.text("heading", pageWidth/2, headingHeight/2-4, headingLabel(p, pageWidth))
	top := float64(headingHeight)
	for b, cells := range bands {
		d.placeBand(b, cells, columns, top, rowHeight)
		top += float64(len(cells)/columns)*rowHeight + bandGap
	}
	for _, arrow := range p.Arrows {
		d.arrow(arrow, false, "")
	}
	d.placeLegend(top + legendHeight/2)
	d.text("notes", notesWidth/2, top+legendHeight+float64(noteLines*lineHeight)/2, notes)
	d.text("violations", pageWidth-violationsWidth/2, top+6+float64(violationLines*lineHeight)/2, violations)
}

// text centres a label on a speck. Graphviz gives up routing all arrows when any two shapes touch, which
// those of texts could in a wider font.
func (d *dotWriter) text(id string, x, y float64, label string) {
	d.line("%s [shape=box, color=none, fixedsize=shape, width=0.02, height=0.02, margin=0, %s, label=%s]", id, at(x, y),
		label)
}

func at(x, y float64) string { return fmt.Sprintf(`pos="%.0f,%.0f"`, x, -y) }

func (d *dotWriter) placeBand(index int, cells []*view.Node, columns int, top, rowHeight float64) {
	const inset = 10
	height := float64(len(cells)/columns) * rowHeight
	columnWidth := float64(pageWidth-marginWidth) / float64(columns)
	d.openBand(index)
	d.line(`graph [bb="0,%.0f,%d,%.0f"]`, -top-height, pageWidth, -top)
	d.text(fmt.Sprint("band", index), (marginWidth+inset)/2, top+height/2,
		bandLabel(d.picture.Bands[index], marginWidth-inset))
	for i, node := range cells {
		if node != nil {
			x, y := marginWidth+(float64(i%columns)+0.5)*columnWidth, top+(float64(i/columns)+0.5)*rowHeight
			d.node(node, min(columnWidth-columnGap, widestNode),
				fmt.Sprintf("height=%.2f, fixedsize=shape, %s", min(rowHeight-rowGap, tallestNode)/pointsPerInch,
					at(x, y)))
		}
	}
	d.line("}")
}

func (d *dotWriter) placeLegend(y float64) {
	const length, gap = 36, 20
	x := 4.0
	for _, kind := range legendKinds(d.picture) {
		meaning := strokes[kind].meaning
		width := plainFont.width(meaning) + 12
		d.sample(kind, at(x, y), "shape=point, width=0.01, style=invis, "+at(x+length, y))
		d.text(string(kind), x+length+max(width/2, 16), y, "<"+plainFont.span(ink, meaning)+">")
		x += length + width + gap
	}
}
