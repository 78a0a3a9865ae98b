package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/prose"
)

// A Level says what the nodes of a picture stand for.
type Level string

// The levels.
const (
	LayerLevel    Level = "layer"
	UnitLevel     Level = "unit"
	ResourceLevel Level = "resource"
)

// What a reader can take in on one screen.
const (
	maxNodes  = 22
	maxArrows = 27
)

// A Picture is a selection made ready for drawing. Its texts are plain, and hold users' names as they are.
type Picture struct {
	Title, Summary string
	Level          Level
	// Bands are ordered upstream first. None is empty.
	Bands  []*Band
	Arrows []*Arrow
	// Violations are the findings that mark something in the picture.
	Violations []*analyzers.Finding
	// Notes say what was folded or left out.
	Notes []string
}

// A Band holds the nodes of one layer.
type Band struct {
	Name             string
	Inferred         bool
	Units, Resources int
	Nodes            []*Node
}

// A Node stands for one or more units, or one or more resources.
type Node struct {
	ID string
	// Engine is empty for resources.
	Engine string
	// Caption says what sort of thing the node is, and Title which.
	Caption, Title string
	// Count is the number of units or resources, and Members names them.
	Count   int
	Members []string
	Units   []*graph.Unit
	// Detail tells the members apart, and Holds lists the kinds that they own. The foremost come first.
	Detail, Holds []string
	Environments  []string
	Focus         bool
	Faults        Faults
}

// An Arrow joins two nodes, for Count reasons.
type Arrow struct {
	From, To *Node
	Kind     Kind
	Count    int
	Faults   Faults
}

// Nodes returns the nodes of all bands.
func (p *Picture) Nodes() []*Node {
	var nodes []*Node
	for _, band := range p.Bands {
		nodes = append(nodes, band.Nodes...)
	}
	return nodes
}

// Picture draws a selection. Unless unfold is set, like units and resources share a node so that the
// picture fits one screen.
func (s *Selection) Picture(level Level, unfold bool) *Picture {
	var d *drawing
	switch {
	case level == LayerLevel:
		d = s.draw(groupBy(s.families(), func(f *family) string { return LayerOf(f.units[0]) }), s.layerNode)
	case unfold || len(s.Shown) <= fewUnits:
		d = s.draw(s.singles(), s.unitNode)
	case level == ResourceLevel:
		d = s.draw(s.fold(fewUnits), s.unitNode)
	default:
		d = s.draw(s.fold(maxNodes), s.unitNode)
	}
	d.Level = level
	if level != LayerLevel {
		d.noteFolded(d.Nodes(), "unit")
	}
	if level == ResourceLevel {
		d.drawResources(unfold)
	}
	d.markViolations()
	if !unfold && level == UnitLevel {
		d.dropFaintArrows()
	}
	d.finish()
	return d.Picture
}

// A drawing is a picture in the making.
type drawing struct {
	*Picture
	selection  *Selection
	bands      map[string]*Band
	units      map[*graph.Unit]*Node
	resources  map[graph.Key]*Node
	arrowIndex map[arrowKey]*Arrow
}

type arrowKey struct {
	from, to *Node
	kind     Kind
}

func (s *Selection) draw(groups []*group, describe func(*group) *Node) *drawing {
	d := &drawing{
		Picture: &Picture{}, selection: s, bands: map[string]*Band{}, units: map[*graph.Unit]*Node{},
		arrowIndex: map[arrowKey]*Arrow{},
	}
	for _, layer := range s.Bands() {
		d.bands[layer.Name] = &Band{Name: layer.Name, Inferred: !layer.Declared}
		d.Bands = append(d.Bands, d.bands[layer.Name])
	}
	for _, g := range groups {
		node := describe(g)
		d.bands[g.layer].Nodes = append(d.bands[g.layer].Nodes, node)
		for _, unit := range g.units() {
			d.units[unit] = node
		}
	}
	for _, r := range s.Relations {
		d.join(d.units[r.From], d.units[r.To], r.Kind)
	}
	return d
}

// join adds one reason to the arrow between two nodes. It returns nil when they are one, or not shown.
func (d *drawing) join(from, to *Node, kind Kind) *Arrow {
	if from == nil || to == nil || from == to {
		return nil
	}
	arrow := d.arrowIndex[arrowKey{from, to, kind}]
	if arrow == nil && kind == Conflicts {
		arrow = d.arrowIndex[arrowKey{to, from, kind}]
	}
	if arrow == nil {
		arrow = &Arrow{From: from, To: to, Kind: kind}
		d.arrowIndex[arrowKey{from, to, kind}], d.Arrows = arrow, append(d.Arrows, arrow)
	}
	arrow.Count++
	return arrow
}

func (d *drawing) markViolations() {
	for _, finding := range d.selection.violations() {
		marked := map[*Faults]bool{}
		for _, party := range culprits(finding) {
			node := d.units[party.Unit]
			if resource, arrow := d.resourceOf(finding, party); arrow != nil {
				node = resource
				marked[&arrow.Faults] = disputeKinds[finding.Rule] != ""
			}
			if node != nil {
				marked[&node.Faults] = true
			}
		}
		for _, r := range d.selection.disputesOf(finding) {
			if arrow := d.disputeArrow(r); arrow != nil {
				marked[&arrow.Faults] = true
			}
		}
		for faults, wanted := range marked {
			if wanted {
				faults.add(finding)
			}
		}
		if len(marked) > 0 {
			d.Violations = append(d.Violations, finding)
		}
	}
}

// disputeArrow returns the arrow to paint. Only a conflict needs a new one.
func (d *drawing) disputeArrow(r Relation) *Arrow {
	from, to := d.units[r.From], d.units[r.To]
	if d.resources != nil && r.Edge != nil && r.Owner != nil {
		from, to = d.resources[d.selection.Target(r.Edge)], d.resources[d.selection.Target(r.Owner)]
	}
	if r.Kind == Conflicts {
		return d.join(from, to, Conflicts)
	}
	return cmp.Or(d.arrowIndex[arrowKey{from, to, r.Kind}], d.arrowIndex[arrowKey{from, to, Follows}],
		d.arrowIndex[arrowKey{from, to, Reads}])
}

// dropFaintArrows leaves out the arrows that say least, once folding can do no more. Those of mere order
// go all together, as some of them would mislead. Violations go last.
func (d *drawing) dropFaintArrows() {
	total := len(d.Arrows)
	if total <= maxArrows {
		return
	}
	d.Arrows = slices.DeleteFunc(d.Arrows, func(arrow *Arrow) bool {
		return arrow.Kind == Follows && len(arrow.Faults) == 0
	})
	which := "of mere order"
	if limit := 2 * maxArrows; len(d.Arrows) > limit {
		strength := map[Kind]int{Reads: 1, Deploys: 2, Mutates: 3}
		slices.SortStableFunc(d.Arrows, func(a, b *Arrow) int {
			return cmp.Or(cmp.Compare(len(b.Faults), len(a.Faults)), cmp.Compare(strength[b.Kind], strength[a.Kind]),
				cmp.Compare(b.Count, a.Count))
		})
		d.Arrows, which = d.Arrows[:limit], "of least weight"
	}
	if dropped := total - len(d.Arrows); dropped > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Left out: %s %s; --focus NAME shows a unit's own.",
			prose.Count(dropped, "arrow"), which))
	}
}

func (d *drawing) noteFolded(nodes []*Node, noun string) {
	members, folded := 0, 0
	for _, node := range nodes {
		if node.Count > 1 {
			members, folded = members+node.Count, folded+1
		}
	}
	if folded > 0 {
		d.Notes = append(
			d.Notes, fmt.Sprintf("%s folded into %s marked ×N; open them with --focus, --layer or --unfold.",
				prose.Count(members, "like "+noun), prose.Count(folded, "node")))
	}
}

func (d *drawing) finish() {
	s := d.selection
	byLayer := map[string][]*graph.Unit{}
	for _, unit := range s.Shown {
		byLayer[LayerOf(unit)] = append(byLayer[LayerOf(unit)], unit)
	}
	d.Bands = slices.DeleteFunc(d.Bands, func(band *Band) bool { return len(band.Nodes) == 0 })
	for _, band := range d.Bands {
		band.Units, band.Resources = len(byLayer[band.Name]), s.Owned(byLayer[band.Name])
	}
	for i, node := range d.Nodes() {
		node.ID = "n" + strconv.Itoa(i+1)
	}
	d.Title, d.Summary = s.Name, s.Summary()
	d.Notes = append(d.Notes, s.Caveats()...)
}

// Caveats says what any view of the selection may be missing.
func (s *Selection) Caveats() []string {
	places := map[graph.Location]bool{}
	for _, gap := range s.Gaps() {
		if s.Shows(s.Unit(gap.Unit)) {
			places[gap.At] = true
		}
	}
	if len(places) == 0 {
		return nil
	}
	return []string{prose.Count(len(places), "place") + " could not be read in full; ownlint check --gaps says why."}
}

// Summary says how much is selected, and by what.
func (s *Selection) Summary() string {
	owned := prose.Count(s.Owned(s.Shown), "resource")
	if len(s.Shown) == len(s.Units()) {
		return prose.Count(len(s.Shown), "unit") + ", owning " + owned
	}
	return fmt.Sprintf("%s of %s %s, owning %s", prose.Number(len(s.Shown)), prose.Count(len(s.Units()), "unit"),
		cmp.Or(s.Caption, "under the given paths"), owned)
}
