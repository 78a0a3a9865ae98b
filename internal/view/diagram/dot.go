package diagram

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/view"
)

// DOT writes a picture for Graphviz. One that fits a screen comes with its nodes placed, and leaves
// Graphviz the arrows; dot lays out any other from left to right.
func DOT(w io.Writer, p *view.Picture) error {
	d := &dotWriter{picture: p}
	d.line("digraph ownlint {")
	d.line(`graph [fontname="Arial", bgcolor="white", pad=0.15, tooltip=" "]`)
	d.line(`node [fontname="Arial", shape=plain]`)
	d.line(`edge [fontname="Arial", arrowsize=0.8]`)
	if columns, bands := Cells(p); bands != nil {
		d.placed(columns, bands)
	} else {
		d.flowing()
	}
	d.line("}")
	_, err := d.WriteTo(w)
	return err
}

type dotWriter struct {
	bytes.Buffer
	picture *view.Picture
	depth   int
}

func (d *dotWriter) line(format string, args ...any) {
	if format == "}" {
		d.depth--
	}
	fmt.Fprintf(d, strings.Repeat("  ", d.depth)+format+"\n", args...)
	if strings.HasSuffix(format, "{") {
		d.depth++
	}
}

const (
	pointsPerInch = 72
	nodePadding   = 7
)

func (d *dotWriter) openBand(index int) {
	d.line("subgraph cluster_%d {", index)
	d.line(`graph [style="rounded,filled", color=%q, fillcolor=%q, tooltip=%s]`, bandLine, bandFill,
		quoted(d.picture.Bands[index].Name))
}

// node writes a node of a width in points. more holds further attributes.
func (d *dotWriter) node(node *view.Node, width float64, more string) {
	style, colour, fill, pen := "rounded,filled", EngineColour(node.Engine), "white", 1.3
	if node.Engine == "" {
		style, pen = "filled", 0.6
	}
	if node.Faults.Severe() {
		colour, fill, pen = faultLine, faultFill, 2.2
	}
	if node.Focus {
		fill, pen = "#fffbdd", 2.6
	}
	d.line(`%s [shape=box, style=%q, color=%q, fillcolor=%q, penwidth=%g, width=%.2f, %s, tooltip=%s, label=%s]`,
		node.ID, style, colour, fill, pen, width/pointsPerInch, more, nodeTooltip(node),
		nodeLabel(node, width-2*nodePadding))
}

// attributes draws a stroke. A reversed edge is written from its head to its tail.
func (s stroke) attributes(kind view.Kind, reversed bool) string {
	direction := "forward"
	if kind == view.Conflicts {
		direction = "both"
	} else if reversed {
		direction = "back"
	}
	return fmt.Sprintf("color=%q, style=%s, penwidth=%g, dir=%s, arrowhead=%s, arrowtail=%[5]s", s.colour, s.line,
		s.width, direction, s.head)
}

func (d *dotWriter) arrow(arrow *view.Arrow, reversed bool, more string) {
	from, to, s := arrow.From, arrow.To, strokeOf(arrow)
	tooltip := quoted(from.Title + " " + s.meaning + " " + to.Title)
	if reversed {
		from, to = to, from
	}
	if len(arrow.Faults) > 0 {
		more += fmt.Sprintf(
			`, label=<<table border="0" cellspacing="0" cellpadding="1" bgcolor="white"><tr><td>%s</td></tr></table>>`,
			strongFont.span(faultLine, strings.Join(arrow.Faults.Names(), ", ")))
	} else if d.picture.Level == view.LayerLevel {
		more += fmt.Sprintf(", label=<%s>", plainFont.span(s.colour, " "+s.meaning+" ×"+prose.Number(arrow.Count)+" "))
	}
	d.line("%s -> %s [%s, tooltip=%s%s]", from.ID, to.ID, s.attributes(arrow.Kind, reversed), tooltip, more)
}

// sample writes an arrow for the legend, between two nodes with the given attributes.
func (d *dotWriter) sample(kind view.Kind, tail, head string) {
	d.line("%s_tail [shape=point, width=0.01, style=invis, %s]", kind, tail)
	d.line("%s_head [%s]", kind, head)
	d.line("%s_tail -> %[1]s_head [%s]", kind, strokes[kind].attributes(kind, false))
}
