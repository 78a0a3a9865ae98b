package view

import (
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
	// Unjudged is true when no findings were asked for, so that none means nothing.
	Unjudged bool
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
	// Detail tells the members apart, Stores lists the data stores that they own, and Holds the other kinds. The
	// foremost come first.
	Detail, Stores, Holds []string
	Environments          []string
	Focus                 bool
	Faults                Faults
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
	d.settleArrows()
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
	var resources Tally
	if s.edges == nil { // around a focus, a band has more than is shown
		resources = s.resourcesByLayer()
	}
	d.Bands = slices.DeleteFunc(d.Bands, func(band *Band) bool { return len(band.Nodes) == 0 })
	for _, band := range d.Bands {
		band.Units, band.Resources = len(byLayer[band.Name]), resources[band.Name]
	}
	for i, node := range d.Nodes() {
		node.ID = "n" + strconv.Itoa(i+1)
	}
	d.Title, d.Summary, d.Unjudged = s.Name, s.Summary(), s.Unjudged
	if s.Baselined > 0 {
		d.Notes = append(d.Notes, "Not marked: "+prose.Count(s.Baselined, "finding")+" in the baseline.")
	}
	d.Notes = append(d.Notes, s.Caveats()...)
}
