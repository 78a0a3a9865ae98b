package diagram

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/view"
)

// DOT writes a picture for Graphviz. Layers, and units that fit a screen, come with their places; dot lays out any
// other picture from left to right.
func DOT(w io.Writer, p *view.Picture) error {
	d := &dotWriter{picture: p}
	d.line("digraph ownlint {")
	d.line(`graph [fontname="Arial", bgcolor="white", pad=0.15, tooltip=" "]`)
	d.line(`node [fontname="Arial", shape=plain]`)
	d.line(`edge [fontname="Arial", arrowsize=0.8]`)
	if p.Level == view.LayerLevel {
		d.stacked()
	} else if columns, bands := Cells(p, view.Columns); bands != nil {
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

// node writes a node around its label. more holds further attributes.
func (d *dotWriter) node(node *view.Node, text *label, more string) {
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
	d.line(`%s [shape=box, style=%q, color=%q, fillcolor=%q, penwidth=%g, %s, tooltip=%s, label=%s]`,
		node.ID, style, colour, fill, pen, more, nodeTooltip(node), text)
}

// attributes draws a stroke. A reversed edge is written from its head to its tail. A conflict adds a bar at the tail.
func (s stroke) attributes(conflict, reversed bool) string {
	head, tail := s.head, "none"
	if conflict {
		tail = "tee"
	}
	if reversed {
		head, tail = tail, head
	}
	return fmt.Sprintf("color=%q, style=%s, penwidth=%g, dir=both, arrowhead=%s, arrowtail=%s", s.colour, s.line,
		s.width, head, tail)
}

func (d *dotWriter) arrow(arrow *view.Arrow, reversed bool, more string) {
	from, to := arrow.From, arrow.To
	tooltip := quoted(from.Title+" → "+to.Title,
		strings.Join(slices.Concat(ArrowWords(arrow), arrow.Faults.Names()), ", "))
	if reversed {
		from, to = to, from
	}
	d.line("%s -> %s [%s, tooltip=%s%s]", from.ID, to.ID,
		strokeOf(arrow).attributes(arrow.Counts[view.Conflicts] > 0, reversed), tooltip, more)
}

// sample writes an arrow for the legend, between two nodes with the given attributes.
func (d *dotWriter) sample(kind view.Kind, tail, head string) {
	d.line("%s_tail [shape=point, width=0.01, style=invis, %s]", kind, tail)
	d.line("%s_head [%s]", kind, head)
	d.line("%s_tail -> %[1]s_head [%s]", kind, strokes[kind].attributes(kind == view.Conflicts, false))
}
