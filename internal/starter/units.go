package starter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/source"
)

func unitsSection(g *graph.Graph, top folder, findings []analyzers.Finding, tree *source.Tree) string {
	live := environmentLines(top)
	text := ""
	for _, line := range live[:min(len(live), maxLines)] {
		text += "  " + line + "\n"
	}
	if more := len(live) - maxLines; more > 0 {
		text += fmt.Sprintf("  # %d more folders have an inferred environment; ownlint units lists them.\n", more)
	}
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
	for _, f := range environmentFolders(top) {
		environment := convention.EnvironmentIn(f.path)
		if line := fmt.Sprintf("- {path: %q, environment: %s}", f.glob(),
			environment); convention.IsProduction(environment) {
			production = append(production, line)
		} else {
			others = append(others, line)
		}
	}
	return append(production, others...)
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
