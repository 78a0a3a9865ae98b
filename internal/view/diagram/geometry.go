package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/view"
)

// A point is in points from the top left. Graphviz counts y upwards, so it is written negative.
type point struct{ x, y float64 }

func (p point) String() string { return fmt.Sprintf("%.1f,%.1f", p.x, -p.y) }

// between returns the point a fraction of the way to another.
func (p point) between(q point, fraction float64) point {
	return point{p.x + (q.x-p.x)*fraction, p.y + (q.y-p.y)*fraction}
}

func (p point) distance(q point) float64 { return math.Hypot(q.x-p.x, q.y-p.y) }

// towards returns the point a distance along the way to another.
func (p point) towards(q point, distance float64) point { return p.between(q, distance/p.distance(q)) }

type rectangle struct {
	centre        point
	width, height float64
}

func (r rectangle) top() float64    { return r.centre.y - r.height/2 }
func (r rectangle) bottom() float64 { return r.centre.y + r.height/2 }

// touches reports whether two rectangles come within a margin of each other.
func (r rectangle) touches(other rectangle, margin float64) bool {
	return math.Abs(r.centre.x-other.centre.x) < (r.width+other.width)/2+margin &&
		math.Abs(r.centre.y-other.centre.y) < (r.height+other.height)/2+margin
}

func (r rectangle) holds(p point, margin float64) bool {
	return r.touches(rectangle{centre: p}, margin)
}

// A spline is a run of cubic curves: a start, and then three control points for each.
type spline []point

// rounded returns the spline along straight lines through some points, with round corners.
func rounded(points ...point) spline {
	const radius = 9
	s := spline{points[0]}
	lineTo := func(end point) {
		start := s[len(s)-1]
		s = append(s, start.between(end, 0.33), start.between(end, 0.67), end)
	}
	for i := 1; i < len(points)-1; i++ {
		corner := points[i]
		lineTo(corner.towards(points[i-1], radius))
		s = append(s, corner, corner, corner.towards(points[i+1], radius))
	}
	lineTo(points[len(points)-1])
	return s
}

// pos spells the spline of an arrow for Graphviz, which wants it to stop short of the arrowheads.
func (s spline) pos(arrow *view.Arrow) string {
	const clearance, headLength = 2.5, 10
	points, last := slices.Clone(s), len(s)-1
	var words []string
	if arrow.Counts[view.Conflicts] > 0 {
		words = append(words, "s,"+s[0].towards(s[1], clearance).String())
		points[0] = s[0].towards(s[1], 2*clearance)
	}
	words = append(words, "e,"+s[last].towards(s[last-1], clearance).String())
	points[last] = s[last].towards(s[last-1], headLength)
	for _, p := range points {
		words = append(words, p.String())
	}
	return fmt.Sprintf(", pos=%q", strings.Join(words, " "))
}
