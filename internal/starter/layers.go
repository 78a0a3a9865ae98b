package starter

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

const (
	substrate    = "substrate"
	controlPlane = "control-plane"
	productAPI   = "product-api"
	runtime      = "runtime"
)

// usualFolders gives the layer that a folder's name suggests. It says more than the engines in it do.
var usualFolders = map[string]string{
	"clusters": controlPlane, "platform": controlPlane, "infrastructure": controlPlane, "infra": controlPlane,
	"addons": controlPlane,
	"apis":   productAPI, "compositions": productAPI,
	"apps": runtime, "applications": runtime, "services": runtime, "workloads": runtime, "tenants": runtime,
}

// majorityShare is how many of a folder's units must agree for the folder to be in their layer.
const majorityShare = 0.75

// A placing puts the units that a glob matches in a layer.
type placing struct {
	glob, layer string
	units       []*graph.Unit
}

func inferredLayer(unit *graph.Unit) string { return unit.Layer.Value }

// place divides a folder until each part has a usual name, or is all substrate or none of it.
func place(f folder) []placing {
	layer, share := f.commonest(inferredLayer)
	named := usualFolders[path.Base(f.path)]
	here, below := f.split()
	isSubstrate := func(unit *graph.Unit) bool { return inferredLayer(unit) == substrate }
	hasUsualName := func(f folder) bool { return usualFolders[path.Base(f.path)] != "" }
	switch {
	case f.path == "." && len(below) > 0:
	case layer == substrate && share >= majorityShare && named != runtime:
		return []placing{{f.glob(), substrate, f.units}}
	case named != "" && (named == runtime || !slices.ContainsFunc(f.units, isSubstrate)):
		return []placing{{f.glob(), named, f.units}}
	case len(below) == 0 || !slices.ContainsFunc(f.units, isSubstrate) && !slices.ContainsFunc(below, hasUsualName):
		return []placing{{f.glob(), layer, f.units}}
	}
	var placings []placing
	if len(here) > 0 {
		layer, _ = folder{f.path, here}.commonest(inferredLayer)
		placings = append(placings, placing{globMarks.Replace(f.path), layer, here})
	}
	for _, part := range below {
		placings = append(placings, place(part)...)
	}
	return placings
}

// runsBackwards reports whether some unit would be upstream of one that it needs.
func runsBackwards(g *graph.Graph, placings []placing) bool {
	ranks := map[string]int{}
	for _, each := range placings {
		for _, unit := range each.units {
			ranks[unit.ID] = g.Rank(each.layer)
		}
	}
	return slices.ContainsFunc(g.Links(), func(link graph.Link) bool { return ranks[link.From.ID] < ranks[link.To.ID] })
}

func layersSection(g *graph.Graph, top folder) string {
	placings := place(top)
	text, layers := "layers:\n", 0
	for _, layer := range g.Layers() {
		var globs []string
		for _, each := range placings {
			if each.layer == layer.Name {
				globs = append(globs, strconv.Quote(each.glob))
			}
		}
		if len(globs) > 0 {
			text += fmt.Sprintf("  - name: %s\n    paths: [%s]\n", layer.Name, strings.Join(globs, ", "))
			layers++
		}
	}
	const advice = "# Upstream first. reserves: [network, org-policy, cluster, cluster-admin] keeps a class out of " +
		"the layers below.\n"
	switch {
	case layers < 2 || len(placings) > 2*maxLines:
		return "# The folders do not fall into layers by themselves. Until you declare some, they are inferred.\n" +
			advice +
			commented("layers:\n  - {name: substrate, paths: [infra/**]}\n  - {name: runtime, paths: [apps/**]}\n")
	case runsBackwards(g, placings):
		return "# A guess, in which some units need units of a later layer. Until you declare layers, they " +
			"are inferred.\n" + advice + commented(text)
	}
	return advice + text
}
