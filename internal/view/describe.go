package view

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// unitNode describes the units of a group.
func (s *Selection) unitNode(g *group) *Node {
	units := g.units()
	first := units[0]
	node := &Node{Engine: first.AppliedBy(), Caption: EngineTitle(first.AppliedBy()), Count: len(units), Units: units}
	kinds, environments := Tally{}, Tally{}
	for _, unit := range units {
		kinds[kindOf(unit)]++
		environments.Add(unit.Environment.Value, 1)
		node.Members = append(node.Members, unit.String())
		node.Focus = node.Focus || s.centre[unit]
	}
	if len(kinds) == 1 {
		node.Caption = strings.TrimSpace(node.Caption + " " + kindOf(first))
	}
	node.Environments = slices.Sorted(maps.Keys(environments))
	if len(g.families) == 1 {
		node.Title, node.Detail = describeFamily(units)
	} else {
		node.Title, node.Detail = describeGroup(g)
	}
	node.Stores, node.Holds = s.holdings(units)
	return node
}

func kindOf(unit *graph.Unit) string {
	if unit.Template {
		return "template"
	}
	if unit.EntryPointOf != "" {
		return "entry point"
	}
	if unit.DeployedAs.Group == "" { // not an object of a controller
		return ""
	}
	return unit.DeployedAs.Kind
}

func describeFamily(units []*graph.Unit) (title string, detail []string) {
	names, paths, variants := Tally{}, Tally{}, Tally{}
	for _, unit := range units {
		names[shortName(unit)]++
		paths[unit.Path]++
		if convention.NormalEnvironment(unit.Variant) != unit.Environment.Value {
			variants.Add(unit.Variant, 1)
		}
	}
	first := units[0]
	title, source := shortName(first), first.Path
	if len(names) > 1 {
		title = withoutEnvironment(title, first)
	}
	if len(paths) > 1 {
		source = withoutEnvironment(source, first)
	}
	if title == "." {
		title = "(root)"
	}
	if first.Name == first.Path || strings.Contains(title, source+"/") || strings.HasSuffix(title, " "+source) {
		return title, variants.Ranked()
	}
	return title, []string{source}
}

// describeGroup gives the pattern of a group's paths, and the names in which they differ.
func describeGroup(g *group) (title string, detail []string) {
	fork := g.fork()
	shared := g.families[0].trail[:fork]
	if slices.ContainsFunc(g.families, func(f *family) bool { return strings.Count(f.units[0].Path, "/") >= fork }) {
		shared = append(slices.Clip(shared), "*")
		shared = append(shared, commonEnding(g, fork+1)...)
	}
	names := Tally{}
	for _, f := range g.families {
		if name := f.trail[min(fork, len(f.trail)-1)]; f.units[0].Name == f.units[0].Path {
			names.Add(name, int(f.weight))
		} else {
			names.Add(f.trail[len(f.trail)-1], int(f.weight))
		}
	}
	title = path.Join(shared...)
	if fork == 0 {
		folders := Tally{}
		for _, f := range g.families {
			folders.Add(f.trail[0], int(f.weight))
		}
		title = prose.List(folders.Ranked(), 2)
	} else if g.rest {
		title += " (others)"
	}
	detail = names.Ranked()
	if prose.List(detail, 2) == title {
		return title, nil
	}
	return title, detail
}

// commonEnding returns the last step of a group's trails, if they share it and it comes after a depth.
func commonEnding(g *group, depth int) []string {
	first := g.families[0].trail
	for _, f := range g.families {
		if len(f.trail) <= depth || f.trail[len(f.trail)-1] != first[len(first)-1] {
			return nil
		}
	}
	return first[len(first)-1:]
}

// holdings lists the data stores that units own, and the other kinds. A store goes by its name when its kind has no
// other. Those that lose little, such as log groups, come last.
func (s *Selection) holdings(units []*graph.Unit) (stores, others []string) {
	kinds, weights := Tally{}, Tally{}
	keys := map[string]map[graph.Key]bool{}
	for _, unit := range units {
		for _, edge := range s.EdgesOf(unit) {
			switch kind := holding(edge); {
			case edge.Verb != graph.Owns:
			case edge.Stateful && !edge.Opaque:
				if keys[kind] == nil {
					keys[kind] = map[graph.Key]bool{}
				}
				keys[kind][edge.Key] = true
				weights.Add(kind, prominence(edge))
			default:
				kinds.Add(kind, prominence(edge))
			}
		}
	}
	for _, kind := range weights.Ranked() {
		stores = append(stores, describeStores(kind, slices.Collect(maps.Keys(keys[kind]))))
		delete(kinds, kind)
	}
	return stores, kinds.Ranked()
}

func describeStores(kind string, keys []graph.Key) string {
	name := keys[0].Name
	if name.IsLiteral() && lists.All(keys, func(key graph.Key) bool { return key.Name == name }) {
		kind += "/" + name.Text
	}
	if len(keys) > 1 {
		return kind + " ×" + prose.Number(len(keys))
	}
	return kind
}

// moduleNoise matches what the conventions for naming modules put before the telling part.
var moduleNoise = regexp.MustCompile(`^(.*-)?terraform-`)

// holding names an edge's kind, or the module that it stands for, which says more than "module".
func holding(edge *graph.Edge) string {
	if !edge.Opaque || edge.Key.Kind != "module" || edge.Source == "" {
		return edge.Key.Kind
	}
	steps := strings.Split(strings.TrimSuffix(edge.Source, ".git"), "/")
	name := steps[len(steps)-1]
	if len(steps) == 3 && !strings.ContainsAny(steps[0], ".:") {
		name = steps[1] // a registry's NAMESPACE/NAME/PROVIDER
	}
	return moduleNoise.ReplaceAllString(name, "") + " module"
}

func prominence(edge *graph.Edge) int {
	switch {
	case edge.InClass("cluster"):
		return 200
	case edge.Stateful && edge.Recovery.Kind != graph.LosesLittle:
		return 50
	case edge.Opaque, edge.InClass("network"), edge.InClass("dns-zone"), edge.InClass("org-policy"):
		return 6
	default:
		return 1
	}
}

// layerNode describes all units of a layer.
func (s *Selection) layerNode(g *group) *Node {
	units := g.units()
	engines, teams := Tally{}, Tally{}
	node := &Node{Title: g.layer, Count: len(units), Units: units}
	node.Stores, node.Holds = s.holdings(units)
	for _, unit := range units {
		engines.Add(unit.AppliedBy(), 1)
		teams.Add(unit.Team.Value, 1)
		node.Members = append(node.Members, unit.String())
	}
	var titles []string
	for _, engine := range engines.Ranked() {
		titles = append(titles, EngineTitle(engine))
	}
	node.Engine, node.Caption = engines.Ranked()[0], strings.Join(titles, ", ")
	node.Detail = teams.Ranked()
	if len(teams) > 0 {
		node.Detail[0] = "teams: " + node.Detail[0]
	}
	return node
}
