package main

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// A survey is what the benchmark needs to know of a folder's graph.
type survey struct {
	Units, Resources int
	// Edit is a file that few units read, or "".
	Edit string
	// Sample holds files that declare resources, evenly spread by name.
	Sample []string
	// Renders holds the distinct kustomize and helm commands for the folder's units.
	Renders [][]string
}

type snapshot struct {
	Units     []unit
	Resources []struct{}
	Edges     []struct {
		Unit      string
		Locations []struct{ Path string }
	}
}

func takeSurvey(ownlint, dir string) (survey, error) {
	text, err := command{args: []string{ownlint, "graph", "--no-cache", "--format", "json"}, dir: dir}.output()
	if err != nil {
		return survey{}, err
	}
	var s snapshot
	if err := json.Unmarshal(text, &s); err != nil {
		return survey{}, err
	}
	return survey{
		Units: len(s.Units), Resources: len(s.Resources), Edit: s.fileToEdit(), Sample: s.sample(),
		Renders: s.renders(dir),
	}, nil
}

const sampleSize = 9

func (s snapshot) sample() (sample []string) {
	declaring := map[string]bool{}
	for _, edge := range s.Edges {
		if file := edge.Locations[0].Path; parsers[path.Ext(file)] != nil && !graph.IsFetched(file) {
			declaring[file] = true
		}
	}
	files := slices.Sorted(maps.Keys(declaring))
	for i := 0; i < sampleSize && len(files) > 0; i++ {
		sample = append(sample, files[(2*i+1)*len(files)/(2*sampleSize)])
	}
	return slices.Compact(sample)
}

const maxReaders = 3

// fileToEdit takes the middle one, by name, of the files that at most three units read: those whose
// chains pass through it, and those that read their outputs.
func (s snapshot) fileToEdit() string {
	dependents := map[string][]string{}
	for _, unit := range s.Units {
		for _, need := range unit.Needs {
			dependents[need.Unit] = append(dependents[need.Unit], unit.ID)
		}
	}
	readers := map[string]map[string]bool{}
	for _, edge := range s.Edges {
		for _, at := range edge.Locations {
			if readers[at.Path] == nil {
				readers[at.Path] = map[string]bool{}
			}
			readers[at.Path][edge.Unit] = true
			for _, dependent := range dependents[edge.Unit] {
				readers[at.Path][dependent] = true
			}
		}
	}
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(readers)), func(file string) bool {
		return len(readers[file]) > maxReaders || parsers[path.Ext(file)] == nil
	})
	if len(files) == 0 {
		return ""
	}
	return files[len(files)/2]
}

func (s snapshot) renders(dir string) [][]string {
	byID := map[string]unit{}
	for _, unit := range s.Units {
		byID[unit.ID] = unit
	}
	var renders [][]string
	for _, unit := range s.Units {
		has := func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, unit.Path, name))
			return err == nil
		}
		switch {
		case !unit.Delivers:
		case has("Chart.yaml"):
			render := []string{"helm", "template", "./" + unit.Path}
			if names := slices.DeleteFunc(valuesFiles(unit, byID),
				func(name string) bool { return !has(name) }); len(names) > 0 {
				render = append(render, "--values", path.Join(unit.Path, names[0]))
			}
			renders = append(renders, render)
		case has("kustomization.yaml") || has("kustomization.yml"):
			renders = append(renders, []string{
				"kustomize", "build", "--load-restrictor", "LoadRestrictionsNone", "./" + unit.Path,
			})
		}
	}
	slices.SortFunc(renders, slices.Compare)
	return slices.CompactFunc(renders, slices.Equal)
}

// valuesFiles lists the likely names of a chart's values file, the likeliest first.
func valuesFiles(chart unit, byID map[string]unit) []string {
	var names []string
	for above := chart; above.ID != ""; above = byID[above.Parent] {
		names = append(names, "values-"+above.Variant+".yaml")
	}
	return append(names, "values-"+chart.Environment+".yaml")
}

type unit struct {
	ID, Engine, Path, Parent, Variant, Environment string
	Delivers                                       bool
	Needs                                          []struct{ Unit string }
}
