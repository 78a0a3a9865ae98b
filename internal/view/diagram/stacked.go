package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/view"
)

// The layers stand in one column. An arrow between neighbours runs straight through the gap. Any other leaves a side
// of its box, passes the labels, and goes up or down in a lane. Each end has a slot of its own, with room for the
// label, so no label can meet another, a box or a line.
const (
	layerWidth     = 600
	layerPadding   = 11
	arrowTextWidth = 230
	laneGap        = 18
	headSlot       = 16
	labelMargin    = 5
	smallestGap    = 26
)

// A hop is an arrow between the layers at two indexes.
type hop struct {
	arrow    *view.Arrow
	text     *label
	from, to int
	// side is -1 on the left and 1 on the right. It is 0 between neighbours. Lanes count outwards.
	side, lane int
	// tail and head are the heights at which it meets its boxes.
	tail, head float64
}

func (h *hop) upper() int { return min(h.from, h.to) }
func (h *hop) lower() int { return max(h.from, h.to) }

func (h *hop) overlaps(other *hop) bool {
	return h.upper() < other.lower() && other.upper() < h.lower()
}

// crosses is true when two hops overlap and neither lies within the other.
func (h *hop) crosses(other *hop) bool {
	return h.overlaps(other) && (h.upper()-other.upper())*(h.lower()-other.lower()) > 0
}

func (d *dotWriter) stacked() {
	p := d.picture
	hops := routeHops(p)
	left, right := reach(hops, -1), reach(hops, 1)
	width := max(left+layerWidth+right, 900)
	middle := (width + left - right) / 2
	top := d.openPage(width) + labelMargin
	boxes := make([]rectangle, len(p.Bands))
	for i, band := range p.Bands {
		text := layerLabel(band, layerWidth-2*layerPadding)
		height := max(text.height+2*layerPadding, placeEnds(hops, i, -1, 0), placeEnds(hops, i, 1, 0))
		boxes[i] = rectangle{point{middle, top + height/2}, layerWidth, height}
		for _, side := range []int{-1, 1} {
			placeEnds(hops, i, side, top+(height-placeEnds(hops, i, side, 0))/2)
		}
		d.placeNode(band.Nodes[0], text, boxes[i])
		top += height + gapBelow(hops, i)
	}
	for _, h := range hops {
		d.arrow(h.arrow, false, h.path(boxes, textReach(hops, h.side)))
	}
	top = d.placeLegend(top - smallestGap/2)
	footer := &label{width: width}
	footer.addViolations(p)
	footer.addNotes(p)
	d.placeText("notes", point{0, top}, footer)
}

// routeHops gives each arrow the side on which it crosses fewest others, and the innermost lane that is free.
func routeHops(p *view.Picture) []*hop {
	bands := bandIndexes(p)
	var hops []*hop
	for _, arrow := range p.Arrows {
		text := &label{width: arrowTextWidth}
		text.add(largeFont, strokes[arrow.Kind].colour, strings.Join(ArrowWords(arrow), ", "))
		text.add(font{largeFont.size, true}, faultLine, strings.Join(arrow.Faults.Names(), ", "))
		hops = append(hops, &hop{arrow: arrow, text: text, from: bands[arrow.From], to: bands[arrow.To]})
	}
	slices.SortFunc(hops, func(a, b *hop) int {
		return cmp.Or(cmp.Compare(a.lower()-a.upper(), b.lower()-b.upper()), cmp.Compare(a.upper(), b.upper()),
			cmp.Compare(b.from, a.from))
	})
	for i, h := range hops {
		if h.lower()-h.upper() == 1 {
			continue
		}
		costs, lanes := map[int]int{}, map[int]int{}
		for _, earlier := range hops[:i] {
			if h.crosses(earlier) {
				costs[earlier.side] += len(hops)
			}
			if h.overlaps(earlier) {
				costs[earlier.side]++
				lanes[earlier.side] = max(lanes[earlier.side], earlier.lane+1)
			}
		}
		h.side = -1
		if costs[1] < costs[-1] {
			h.side = 1
		}
		h.lane = lanes[h.side]
	}
	return hops
}

// textReach returns how far the labels on one side reach out from the boxes.
func textReach(hops []*hop, side int) float64 {
	widest := 0.0
	for _, h := range hops {
		if h.side == side {
			widest = max(widest, h.text.widest+headSlot)
		}
	}
	return widest
}

// reach returns how far the lanes on one side reach out from the boxes.
func reach(hops []*hop, side int) float64 {
	lanes := 0
	for _, h := range hops {
		if h.side == side {
			lanes = max(lanes, h.lane+1)
		}
	}
	return textReach(hops, side) + float64(lanes)*laneGap + labelMargin
}

// placeEnds lays out the ends on one side of a box from a height down, and returns the room that they take. Ends
// that lead up come first, and the outer lanes take the middle, so that hops nest.
func placeEnds(hops []*hop, box, side int, top float64) float64 {
	ends := slices.DeleteFunc(slices.Clone(hops), func(h *hop) bool {
		return h.side != side || h.from != box && h.to != box
	})
	order := func(h *hop) int {
		if h.lower() == box {
			return h.lane
		}
		return 2*len(hops) - h.lane
	}
	slices.SortStableFunc(ends, func(a, b *hop) int { return cmp.Compare(order(a), order(b)) })
	y := top + labelMargin
	for _, h := range ends {
		if h.from == box {
			h.tail = y + h.text.height + labelMargin
			y = h.tail + headSlot/2
		} else {
			h.head = y + headSlot/2
			y += headSlot
		}
	}
	return y + labelMargin - top
}

func gapBelow(hops []*hop, box int) float64 {
	gap := float64(smallestGap)
	for _, h := range hops {
		if h.side == 0 && h.upper() == box {
			gap = max(gap, h.text.height+smallestGap)
		}
	}
	return gap
}

// path returns the attributes that fix the hop's line and label.
func (h *hop) path(boxes []rectangle, textReach float64) string {
	from, to := boxes[h.from], boxes[h.to]
	if h.side == 0 {
		x, tail, head := from.centre.x+headSlot, from.bottom(), to.top()
		if h.to < h.from {
			x, tail, head = from.centre.x-arrowTextWidth-headSlot, from.top(), to.bottom()
		}
		return rounded(point{x, tail}, point{x, head}).pos(h.arrow) +
			labelAt(h.text, point{x + 2*labelMargin + h.text.widest/2, (tail + head) / 2})
	}
	out := float64(h.side)
	edge := from.centre.x + out*layerWidth/2
	lane := edge + out*(textReach+float64(h.lane+1)*laneGap)
	return rounded(point{edge, h.tail}, point{lane, h.tail}, point{lane, h.head}, point{edge, h.head}).pos(h.arrow) +
		labelAt(h.text, point{edge + out*(2*labelMargin+h.text.widest/2), h.tail - labelMargin/2 - 1 - h.text.height/2})
}

// labelAt gives an arrow a label with a fixed centre.
func labelAt(text *label, centre point) string {
	return fmt.Sprintf(", lp=%q, label=%s", centre, text.snug())
}
