package diagram

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ownlint/ownlint/internal/view"
)

// A grid gives each node a cell in the rows of its band. Graphviz's own layouts let a band grow as
// wide as it likes; a grid keeps the bands even and the picture on one screen.
type grid struct {
	columns int
	// rows holds the number of rows of each band.
	rows []int
	// cells holds an index into nodes, or vacant, row by row.
	cells  []int
	nodes  []*view.Node
	places []cell
	arrows []tie
}

const (
	vacant = -1
	// A picture of more than fewNodes units and resources reads better as lists.
	fewNodes = 12
)

type cell struct{ x, y float64 }

// A tie is an arrow between two indexes into nodes.
type tie struct {
	from, to int
	weight   float64
	// fall is 1 when the arrow should point down, and -1 when it should point up.
	fall float64
}

// newGrid returns nil when the picture is too large for a screen.
func newGrid(p *view.Picture, maxColumns int) *grid {
	g := &grid{nodes: p.Nodes(), columns: min(3, maxColumns)}
	if p.Level == view.ResourceLevel && len(g.nodes) > fewNodes || len(g.nodes) > view.Columns*view.Rows ||
		len(p.Arrows) > 2*view.Columns*view.Rows {
		return nil
	}
	g.shape(p, maxColumns)
	index := map[*view.Node]int{}
	for b, band := range p.Bands {
		for i := range g.rows[b] * g.columns {
			if i < len(band.Nodes) {
				index[band.Nodes[i]] = len(index)
				g.cells = append(g.cells, len(index)-1)
			} else {
				g.cells = append(g.cells, vacant)
			}
		}
	}
	falls := map[view.Kind]float64{view.Owns: 1, view.Deploys: 1, view.Reads: -1, view.Follows: -1, view.Mutates: -1}
	for _, arrow := range p.Arrows {
		g.arrows = append(g.arrows, tie{
			index[arrow.From], index[arrow.To], 1 + float64(min(len(arrow.Faults), 1)), falls[arrow.Kind],
		})
	}
	g.places = make([]cell, len(g.nodes))
	g.arrange()
	return g
}

// Cells returns the number of columns, and for each band its nodes row by row, with nil for a vacant
// cell. No row or column is all vacant. There are no bands when the picture is too large for a screen.
func Cells(p *view.Picture, maxColumns int) (columns int, bands [][]*view.Node) {
	g := newGrid(p, maxColumns)
	if g == nil {
		return 0, nil
	}
	used := make([]bool, g.columns)
	for i, n := range g.cells {
		used[i%g.columns] = used[i%g.columns] || n != vacant
	}
	cells := g.cells
	for _, rows := range g.rows {
		var band []*view.Node
		for row := range slices.Chunk(cells[:rows*g.columns], g.columns) {
			if slices.Max(row) != vacant {
				kept := g.nodesIn(row, used)
				band, columns = append(band, kept...), len(kept)
			}
		}
		bands, cells = append(bands, band), cells[rows*g.columns:]
	}
	return columns, bands
}

func (g *grid) nodesIn(row []int, used []bool) []*view.Node {
	var nodes []*view.Node
	for column, n := range row {
		if n != vacant {
			nodes = append(nodes, g.nodes[n])
		} else if used[column] {
			nodes = append(nodes, nil)
		}
	}
	return nodes
}

// shape takes the fewest columns, and so the widest nodes, that leave some cells free for arrows.
// Spare rows go to the bands that are fullest of nodes and of arrows among them.
func (g *grid) shape(p *view.Picture, maxColumns int) {
	total := 0
	for ; ; g.columns++ {
		g.rows, total = nil, 0
		for _, band := range p.Bands {
			rows := (len(band.Nodes) + g.columns - 1) / g.columns
			g.rows, total = append(g.rows, rows), total+rows
		}
		if g.columns == maxColumns || total < view.Rows && len(g.nodes) <= 4*g.columns-2 {
			break
		}
	}
	inner := innerArrows(p)
	for ; total < view.Rows; total++ {
		fullest, most := -1, 0.75
		for b, band := range p.Bands {
			if load := float64(len(band.Nodes)+2*inner[b]) / float64(g.rows[b]*g.columns); inner[b] > 1 && load > most {
				fullest, most = b, load
			}
		}
		if fullest < 0 {
			break
		}
		g.rows[fullest]++
	}
}

func bandIndexes(p *view.Picture) map[*view.Node]int {
	bands := map[*view.Node]int{}
	for b, band := range p.Bands {
		for _, node := range band.Nodes {
			bands[node] = b
		}
	}
	return bands
}

func innerArrows(p *view.Picture) []int {
	bands, inner := bandIndexes(p), make([]int, len(p.Bands))
	for _, arrow := range p.Arrows {
		if bands[arrow.From] == bands[arrow.To] {
			inner[bands[arrow.From]]++
		}
	}
	return inner
}

// arrange swaps cells within their bands, by simulated annealing. The seed is fixed, so that one graph
// always gives one picture.
func (g *grid) arrange() {
	const rounds, hottest, coldest = 4, 4.0, 0.03
	var bandStart, bandSize []int
	for _, rows := range g.rows {
		start, size := len(bandStart), rows*g.columns
		bandStart = append(bandStart, slices.Repeat([]int{start}, size)...)
		bandSize = append(bandSize, slices.Repeat([]int{size}, size)...)
	}
	random := rand.New(rand.NewPCG(1, 1))
	steps := 200 * len(g.cells)
	cost := g.cost()
	best, least := slices.Clone(g.cells), cost
	for step := range rounds * steps {
		i := random.IntN(len(g.cells))
		j := bandStart[i] + random.IntN(bandSize[i])
		if g.cells[i] == g.cells[j] {
			continue
		}
		heat := hottest * math.Pow(coldest/hottest, float64(step%steps)/float64(steps))
		g.cells[i], g.cells[j] = g.cells[j], g.cells[i]
		if swapped := g.cost(); swapped < cost+heat*random.ExpFloat64() {
			cost = swapped
		} else {
			g.cells[i], g.cells[j] = g.cells[j], g.cells[i]
		}
		if cost < least {
			least = cost
			copy(best, g.cells)
		}
	}
	g.cells = best
}

// cost updates the places, and rates them: arrows should be short, point their usual way, and meet
// neither nodes nor each other. Other things being equal, nodes keep their order and gather in the middle.
func (g *grid) cost() float64 {
	cost := 0.0
	for i, n := range g.cells {
		if n != vacant {
			g.places[n] = cell{float64(i % g.columns), float64(i / g.columns)}
			cost += 0.1*math.Abs(g.places[n].x-float64(g.columns-1)/2) + 0.02*g.places[n].y - 0.0001*float64(i*n)
		}
	}
	for i, a := range g.arrows {
		from, to := g.places[a.from], g.places[a.to]
		cost += a.weight * (math.Abs(from.x-to.x) + 0.5*math.Abs(from.y-to.y) + 5*float64(g.obstacles(a)))
		switch {
		case from.y == to.y && a.weight > 1:
			cost += 8 // no room for the label
		case math.Abs(from.y-to.y) == 1 && from.x == to.x && a.weight > 1:
			cost += 3 // little room
		case from.y == to.y:
			cost += 0.8
		case (to.y-from.y)*a.fall < 0:
			cost += 2
		}
		for _, b := range g.arrows[:i] {
			if crosses(from, to, g.places[b.from], g.places[b.to]) {
				cost += 1.2
			}
		}
	}
	return cost
}

// obstacles counts the nodes that a straight arrow would run through.
func (g *grid) obstacles(a tie) int {
	const halfWidth, halfHeight = 0.44, 0.33
	from, to := g.places[a.from], g.places[a.to]
	dx, dy := to.x-from.x, to.y-from.y
	count := 0
	for y := min(from.y, to.y); y <= max(from.y, to.y); y++ {
		for x := min(from.x, to.x); x <= max(from.x, to.x); x++ {
			n := g.cells[int(y)*g.columns+int(x)]
			if n != vacant && n != a.from && n != a.to &&
				math.Abs(turn(from, to, cell{x, y})) < halfWidth*math.Abs(dy)+halfHeight*math.Abs(dx) {
				count++
			}
		}
	}
	return count
}

// turn is positive on one side of the line from a to b, and negative on the other.
func turn(a, b, c cell) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

func crosses(a, b, c, d cell) bool {
	return turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0
}
