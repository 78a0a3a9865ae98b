package starter

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

func unitsSection(g *graph.Graph, top folder, findings []analyzers.Finding, tree *source.Tree) string {
	text := ""
	for _, line := range environmentLines(top) {
		text += "  " + line + "\n"
	}
	text += suggestions("These unknown values hide the most names. State what CI passes.", unknownLines(g))
	text += suggestions("CODEOWNERS gives these to one team each.", teamLines(tree, top.units))
	text += suggestions("GitOps starts from each of these. Name its cluster as the cloud does.", clusterLines(g, top))
	text += suggestions("These facts would settle the most warnings.", settlingLines(findings))
	text += suggestions("A script destroys each of these without asking. If they are throwaway:",
		teardownLines(tree, top.units))
	if text == "" {
		return ""
	}
	return "# Facts that the files do not state. Only an environment declared here makes an unguarded delete an " +
		"error.\nunits:\n" + text
}

// environmentFolders returns the topmost folders that are named after the environment of all their units.
// What only a variant's name suggests is left out, since the next variant would make it wrong.
func environmentFolders(f folder) []folder {
	environment, share := f.commonest(func(unit *graph.Unit) string { return unit.Environment.Value })
	if environment != "" && share == 1 && convention.EnvironmentIn(f.path) == environment {
		return []folder{f}
	}
	var found []folder
	_, below := f.split()
	for _, part := range below {
		found = append(found, environmentFolders(part)...)
	}
	return found
}

// environmentLines puts production first, since only that makes errors.
func environmentLines(top folder) []string {
	var production, others []string
	for _, alike := range lists.Group(environmentFolders(top), func(f folder) string {
		return convention.EnvironmentIn(f.path)
	}) {
		environment := convention.EnvironmentIn(alike[0].path)
		for _, glob := range globsFor(alike, top.units, environment) {
			line := fmt.Sprintf("- {path: %q, environment: %s}", glob, environment)
			if convention.IsProduction(environment) {
				production = append(production, line)
			} else {
				others = append(others, line)
			}
		}
	}
	return append(production, others...)
}

// globsFor gives **/prod/** for all folders named prod, unless that would also match a unit of another environment.
func globsFor(folders []folder, units []*graph.Unit, environment string) (globs []string) {
	ending := func(f folder) string {
		name := path.Base(f.path)
		if cut := strings.LastIndexAny(name, "-_."); cut >= 0 && convention.EnvironmentIn(name[cut+1:]) == environment {
			return "*" + globMarks.Replace(name[cut:])
		}
		return globMarks.Replace(name)
	}
	for _, alike := range lists.Group(folders, ending) {
		glob := "**/" + ending(alike[0]) + "/**"
		fits := lists.All(units, func(unit *graph.Unit) bool {
			return unit.Environment.Value == environment ||
				!rules.MatchPath(glob, unit.Path) && !rules.MatchPath(glob, unit.At.Path)
		})
		if len(alike) > 2 && fits {
			globs = append(globs, glob)
		} else {
			globs = append(globs, lists.Map(alike, folder.glob)...)
		}
	}
	return globs
}

// maxUnknowns keeps the list to those worth a person's time.
const maxUnknowns = 5

// unknownLines settles the inputs without a value on which the most names depend.
func unknownLines(g *graph.Graph) []string {
	hides := map[string]int{}
	for _, unit := range g.Units() {
		for _, input := range unit.Unset {
			key := "vars"
			if input.Environment {
				key = "env"
			}
			line := fmt.Sprintf("- {path: %q, %s: {%q: VALUE}}", globMarks.Replace(unit.Path), key, input.Name)
			hides[line] += input.Names
		}
	}
	lines := byCount(hides, "name")
	return lines[:min(len(lines), maxUnknowns)]
}

// clusterLines names the topmost folders from which GitOps starts, on a cluster that has no name yet.
func clusterLines(g *graph.Graph, f folder) []string {
	deploysFolder := func(child *graph.Unit) bool {
		return child.Delivers && child.Reconciles && child.Path != child.At.Path
	}
	here, below := f.split()
	if slices.ContainsFunc(here, func(unit *graph.Unit) bool {
		entry := !unit.DeployedAs.IsZero() || slices.ContainsFunc(g.Children(unit), deploysFolder)
		return unit.Parent == "" && unit.Delivers && entry && !unit.Target.Cluster.IsLiteral()
	}) {
		return []string{fmt.Sprintf("- {path: %q, cluster: NAME}", f.glob())}
	}
	var lines []string
	for _, part := range below {
		lines = append(lines, clusterLines(g, part)...)
	}
	return lines
}

func settlingLines(findings []analyzers.Finding) []string {
	settles := map[string]int{}
	for _, finding := range findings {
		keys := slices.DeleteFunc(slices.Clone(finding.Unproven), func(part string) bool { return part == "parent" })
		if finding.Severity != analyzers.Warning || len(keys) == 0 {
			continue
		}
		for _, party := range finding.Parties {
			if party.Unit != nil {
				settles[fmt.Sprintf("- {path: %s, %s: NAME}", strconv.Quote(globMarks.Replace(party.Unit.Path)),
					strings.Join(keys, ": NAME, "))]++
			}
		}
	}
	return byCount(settles, "warning")
}

// byCount sorts lines by how many things each would settle, and says so.
func byCount(counts map[string]int, thing string) []string {
	lines := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	for i, line := range lines {
		lines[i] = line + "  # " + prose.Count(counts[line], thing)
	}
	return lines
}
