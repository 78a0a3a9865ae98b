package view

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
)

// A screen holds a grid of nodes, in which each band starts a new row.
const (
	Columns = 6
	Rows    = 6
)

const (
	// fewUnits are never folded.
	fewUnits = 12
	// Of a crowd of siblings, one gets a node of its own only if it has standOut of their weight, or
	// is among fewWrong with an error. A group with less than standOut of its band's weight is not split.
	fewWrong = 4
	crowd    = 60
	standOut = 0.04
)

// A family is one unit with its copies for other environments and clusters. It is never split.
type family struct {
	// trail is the unit's path and then its name, with * for environments.
	trail  []string
	units  []*graph.Unit
	weight float64
	// wrong is true when an error marks one of the units.
	wrong bool
}

// A group is what one node stands for: families of one layer and engine, whose trails begin alike.
type group struct {
	layer    string
	families []*family
	// rest is true once a sibling has been given a node of its own.
	rest bool
}

func (g *group) units() []*graph.Unit {
	var units []*graph.Unit
	for _, f := range g.families {
		units = append(units, f.units...)
	}
	return units
}

func (g *group) weight() float64 {
	sum := 0.0
	for _, f := range g.families {
		sum += f.weight
	}
	return sum
}

// wrong counts the families that an error marks.
func (g *group) wrong() int {
	count := 0
	for _, f := range g.families {
		if f.wrong {
			count++
		}
	}
	return count
}

// fork returns how many steps all trails share.
func (g *group) fork() int {
	shared := g.families[0].trail
	for _, f := range g.families[1:] {
		shared = shared[:commonPrefix(shared, f.trail)]
	}
	return len(shared)
}

func commonPrefix(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// branches splits the group where its trails part, heaviest branch first.
func (g *group) branches() []*group {
	fork := g.fork()
	branches := groupBy(g.families, func(f *family) string {
		return strings.Join(f.trail[fork:min(fork+1, len(f.trail))], "")
	})
	slices.SortStableFunc(branches, func(a, b *group) int { return cmp.Compare(b.weight(), a.weight()) })
	return branches
}

func groupBy(families []*family, key func(*family) string) []*group {
	var groups []*group
	for _, members := range lists.Group(families, key) {
		groups = append(groups, &group{layer: LayerOf(members[0].units[0]), families: members})
	}
	return groups
}

// A peeling takes the heaviest branch out of a group. Its gain is zero when that would tell nothing.
type peeling struct {
	branch, rest *group
	gain         float64
}

func (g *group) peel() peeling {
	branches := g.branches()
	if len(branches) == 1 {
		return peeling{}
	}
	if len(branches) > crowd && branches[0].weight() < standOut*g.weight() {
		if branches[0].wrong() == 0 || g.wrong() > fewWrong {
			return peeling{}
		}
	}
	rest := &group{layer: g.layer, rest: len(branches) > 2}
	for _, branch := range branches[1:] {
		rest.families = append(rest.families, branch.families...)
	}
	// The geometric mean favours even splits, yet lets one unit at fault leave a small group.
	return peeling{branches[0], rest, math.Sqrt(branches[0].weight() * min(branches[0].weight(), rest.weight()))}
}

// fold starts with one group for each layer and engine, and peels off what tells most until there
// are as many groups as wanted or the screen is full of nodes or arrows.
func (s *Selection) fold(wanted int) []*group {
	families := s.families()
	countArrows := s.arrowCounter(families)
	groups := groupBy(families, func(f *family) string { return sortOf(f.units[0]) })
	peelings := make([]peeling, len(groups))
	sizes, weights := Tally{}, map[string]float64{}
	for i, g := range groups {
		peelings[i] = g.peel()
		sizes[g.layer]++
		weights[g.layer] += g.weight()
	}
	allowed := max(maxArrows, countArrows(groups))
	for len(groups) < wanted {
		best, bestGain := -1, 0.0
		for i, g := range groups {
			gain := peelings[i].gain / float64(sizes[g.layer])
			if gain > bestGain && hasRoom(sizes, g.layer) && g.weight() >= standOut*weights[g.layer] {
				best, bestGain = i, gain
			}
		}
		if best < 0 {
			break
		}
		p := peelings[best]
		peeled := slices.Replace(slices.Clone(groups), best, best+1, p.branch, p.rest)
		if countArrows(peeled) > allowed {
			peelings[best].gain = 0
			continue
		}
		sizes[p.rest.layer]++
		groups, peelings = peeled, slices.Replace(peelings, best, best+1, p.branch.peel(), p.rest.peel())
	}
	return groups
}

// arrowCounter returns a function that counts the arrows among groups, but for those of mere order.
func (s *Selection) arrowCounter(families []*family) func([]*group) int {
	type tie[T any] struct{ from, to *T }
	familyOf := map[*graph.Unit]*family{}
	for _, f := range families {
		for _, unit := range f.units {
			familyOf[unit] = f
		}
	}
	ties := map[tie[family]]bool{}
	for _, r := range s.Relations {
		if from, to := familyOf[r.From], familyOf[r.To]; from != nil && to != nil && r.Kind != Follows {
			ties[tie[family]{from, to}] = true
		}
	}
	return func(groups []*group) int {
		groupOf, arrows := map[*family]*group{}, map[tie[group]]bool{}
		for _, g := range groups {
			for _, f := range g.families {
				groupOf[f] = g
			}
		}
		for t := range ties {
			if groupOf[t.from] != groupOf[t.to] {
				arrows[tie[group]{groupOf[t.from], groupOf[t.to]}] = true
			}
		}
		return len(arrows)
	}
}

// hasRoom reports whether a band can take one more node.
func hasRoom(sizes Tally, layer string) bool {
	rows := 0
	for _, size := range sizes {
		rows += (size + Columns - 1) / Columns
	}
	return rows < Rows || sizes[layer]%Columns != 0
}

// singles gives every unit a group of its own.
func (s *Selection) singles() []*group {
	groups := make([]*group, len(s.Shown))
	for i, unit := range s.Shown {
		groups[i] = &group{
			layer: LayerOf(unit), families: []*family{{trail: trailOf(unit), units: []*graph.Unit{unit}}},
		}
	}
	return groups
}

// families gathers the copies of each unit. A family weighs more the more it owns, the more units it
// is related to, and most when it is at fault or in focus.
func (s *Selection) families() []*family {
	degree := map[*graph.Unit]int{}
	related := map[[2]*graph.Unit]bool{}
	for _, r := range s.Relations {
		if pair := [2]*graph.Unit{r.From, r.To}; !related[pair] {
			related[pair] = true
			degree[r.From]++
			degree[r.To]++
		}
	}
	worst := s.worstFaults()
	attention := map[analyzers.Severity]float64{analyzers.Warning: 1, analyzers.Error: 25}
	var families []*family
	byTrail := map[string]*family{}
	for _, unit := range s.Shown {
		trail := trailOf(unit)
		key := sortOf(unit) + "\x00" + strings.Join(trail, "/")
		f := byTrail[key]
		if f == nil {
			f = &family{trail: trail}
			byTrail[key], families = f, append(families, f)
		}
		weight := 1 + math.Log2(float64(1+len(s.EdgesOf(unit))))/2 + math.Sqrt(float64(degree[unit]))*2 +
			attention[worst[unit]]
		if s.centre[unit] {
			weight += 100
		}
		f.units, f.weight, f.wrong = append(f.units, unit), max(f.weight, weight), f.wrong ||
			worst[unit] == analyzers.Error
	}
	return families
}

// sortOf is equal for the units that may share a node.
func sortOf(unit *graph.Unit) string {
	return LayerOf(unit) + "\x00" + unit.Engine + "\x00" + unit.EntryPointOf
}

func trailOf(unit *graph.Unit) []string {
	trail := strings.Split(withoutEnvironment(unit.Path, unit), "/")
	if unit.Name != unit.Path {
		trail = append(trail, withoutEnvironment(shortName(unit), unit))
	}
	return trail
}

var word = regexp.MustCompile(`(?i)((pre|non)[-_])?[a-z]+`)

// withoutEnvironment puts * for the words that name a unit's own environment.
func withoutEnvironment(name string, unit *graph.Unit) string {
	environment := unit.Environment.Value
	if environment == "" {
		return name
	}
	return word.ReplaceAllStringFunc(name, func(w string) string {
		if w == environment || convention.EnvironmentIn(w) == environment {
			return "*"
		}
		return w
	})
}

// shortName leaves out the kind and namespace of the object that a unit is named after.
func shortName(unit *graph.Unit) string {
	if unit.DeployedAs.Name.IsLiteral() {
		return unit.DeployedAs.Name.Text
	}
	return unit.Name
}
