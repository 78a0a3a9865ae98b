package diagram

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/ownlint/ownlint/internal/view"
)

// Graphviz puts a label at the middle of its arrow, whatever else is there. So an arrow at fault gets its line from
// here, and its label a place on that line that is free. Graphviz routes the others.

// An arc is a quadratic curve, of which the stretch from start to end lies outside its two boxes.
type arc struct {
	from, control, to point
	start, end        float64
}

func (a arc) at(t float64) point { return a.blossom(t, t) }

func (a arc) blossom(s, t float64) point {
	return a.from.between(a.control, s).between(a.control.between(a.to, s), t)
}

func (a arc) spline() spline {
	from, control, to := a.at(a.start), a.blossom(a.start, a.end), a.at(a.end)
	return spline{from, from.between(control, 0.67), to.between(control, 0.67), to}
}

// points samples the visible stretch.
func (a arc) points() []point {
	var points []point
	for t, step := a.start, 3/a.from.distance(a.to); t <= a.end; t += step {
		points = append(points, a.at(t))
	}
	return points
}

// newArc bends to one side of the straight line, by about half of bend.
func newArc(from, to rectangle, bend float64) arc {
	p, q := from.centre, to.centre
	middle, length := p.between(q, 0.5), p.distance(q)
	a := arc{from: p, to: q, end: 1}
	a.control = point{middle.x - (q.y-p.y)*bend/length, middle.y + (q.x-p.x)*bend/length}
	for a.start < 1 && from.holds(a.at(a.start), 1) {
		a.start += 0.5 / length
	}
	for a.end > a.start && to.holds(a.at(a.end), 1) {
		a.end -= 0.5 / length
	}
	return a
}

// A canvas holds what arcs and their labels must keep clear of.
type canvas struct {
	frame rectangle
	boxes map[*view.Node]rectangle
	// labels are those that have their place, and lines the points of the arcs so far.
	labels []placedLabel
	lines  []point
}

type placedLabel struct {
	rectangle
	text *label
}

// isFree reports whether a rectangle lies in the frame, clear of the labels and of all boxes but some.
func (c *canvas) isFree(r rectangle, except ...*view.Node) bool {
	const margin = 5
	for node, box := range c.boxes {
		if !slices.Contains(except, node) && box.touches(r, margin) {
			return false
		}
	}
	return rectangle{c.frame.centre, c.frame.width - r.width, c.frame.height - r.height}.holds(r.centre, 0) &&
		!slices.ContainsFunc(c.labels, func(other placedLabel) bool { return other.touches(r, margin) })
}

// A route is an arc, with the place of its label if it has room for one.
type route struct {
	arc
	label *rectangle
	cost  float64
}

// route returns the least bent arc that meets no box or label, and has room for a text if any has. An arrow with one
// coming back must bend, and both bend to their own right.
func (c *canvas) route(arrow *view.Arrow, text *label, twoWay bool) (route, bool) {
	var routes []route
	for _, bend := range []float64{0, 30, -30, 60, -60, 100, -100, 150, -150, 220, -220, 300, -300} {
		a := newArc(c.boxes[arrow.From], c.boxes[arrow.To], bend)
		if twoWay && bend <= 0 || slices.ContainsFunc(a.points(), func(p point) bool {
			return !c.isFree(rectangle{centre: p}, arrow.From, arrow.To)
		}) {
			continue
		}
		r := route{arc: a, cost: math.Abs(bend)}
		if text.height > 0 {
			const unlabelled = 1000
			if r.label = c.spot(a, text); r.label == nil {
				r.cost += unlabelled
			}
		}
		routes = append(routes, r)
	}
	if len(routes) == 0 {
		return route{}, false
	}
	return slices.MinFunc(routes, func(a, b route) int { return cmp.Compare(a.cost, b.cost) }), true
}

// spot finds a place for a text on an arc, near its middle and off the other arcs, or else beside it.
func (c *canvas) spot(a arc, text *label) *rectangle {
	const headRoom = 10
	width, height := text.widest, text.height
	for _, shift := range []point{{}, {width/2 + 8, 0}, {-width/2 - 8, 0}, {0, -height/2 - 5}} {
		for _, along := range []float64{0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9} {
			p := a.at(a.start + along*(a.end-a.start))
			r := rectangle{point{p.x + shift.x, p.y + shift.y}, width, height}
			hidesEnd := shift == point{} && (r.holds(a.at(a.start), headRoom) || r.holds(a.at(a.end), headRoom))
			if !hidesEnd && c.isFree(r) && !slices.ContainsFunc(c.lines, func(p point) bool { return r.holds(p, 1) }) {
				return &r
			}
		}
	}
	return nil
}

// take returns the attributes that fix a route, and keeps later ones off it.
func (c *canvas) take(r route, arrow *view.Arrow, text *label) string {
	c.lines = append(c.lines, r.points()...)
	if r.label != nil {
		c.labels = append(c.labels, placedLabel{*r.label, text})
	}
	return r.spline().pos(arrow)
}

// fix returns the attributes of the arrows at fault, errors first. An arrow that finds no room goes without its
// label; its box and its tooltip name the rule.
func (c *canvas) fix(arrows []*view.Arrow) map[*view.Arrow]string {
	fixed := map[*view.Arrow]string{}
	for _, severe := range []bool{true, false} {
		for _, arrow := range arrows {
			if len(arrow.Faults) == 0 || arrow.Faults.Severe() != severe || fixed[arrow] != "" {
				continue
			}
			// Graphviz routes the two arrows of a pair together, so both are fixed or neither is.
			pair := []*view.Arrow{arrow}
			for _, other := range arrows {
				if other.From == arrow.To && other.To == arrow.From {
					pair = append(pair, other)
				}
			}
			c.fixAll(pair, fixed)
		}
	}
	return fixed
}

func (c *canvas) fixAll(pair []*view.Arrow, fixed map[*view.Arrow]string) {
	trial, attributes := *c, map[*view.Arrow]string{}
	for _, arrow := range pair {
		text := faultLabel(arrow)
		r, found := trial.route(arrow, text, len(pair) > 1)
		if !found {
			return
		}
		attributes[arrow] = trial.take(r, arrow, text)
	}
	*c = trial
	maps.Copy(fixed, attributes)
}
