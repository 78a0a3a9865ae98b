// Package starter writes a first configuration from what a graph shows.
package starter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
)

// maxLines keeps each section short enough to be read.
const maxLines = 12

// Config returns a commented configuration. What is sure enough to act on is live, and what only a
// person can know is commented out.
func Config(g *graph.Graph, findings []analyzers.Finding, tree *source.Tree, remotes source.Remotes) string {
	sections := []string{
		"# Written by ownlint init from what it found. Check each line: what is declared here can make " +
			"errors.\nversion: 1\n",
	}
	top := folder{".", slices.DeleteFunc(slices.Clone(g.Units()), func(unit *graph.Unit) bool {
		return !source.Within(".", unit.Path)
	})}
	if len(top.units) > 0 {
		sections = append(sections, layersSection(g, top), unitsSection(g, top, findings, tree))
	}
	sections = append(sections, labelsSection(g), rulesSection(tree, remotes), repositoriesSection(g.Gaps()))
	return strings.Join(slices.DeleteFunc(sections, func(section string) bool { return section == "" }), "\n")
}

func commented(text string) string {
	return "# " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n# ") + "\n"
}

// suggestions comments out the first entries of a list, under a heading.
func suggestions(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "  # " + heading + "\n  # " + strings.Join(lines[:min(len(lines), maxLines)], "\n  # ") + "\n"
}

var gitAddress = regexp.MustCompile(`^(?:git::)?(\S+?\.git)(?:/|$)`)

// repositoriesSection lists the git repositories that would close gaps if they were on disk.
func repositoriesSection(gaps []graph.Gap) string {
	closes := map[string]int{}
	for _, gap := range gaps {
		if match := gitAddress.FindStringSubmatch(gap.Ref.URL); match != nil {
			closes[fmt.Sprintf("  - {url: %q, path: FOLDER}", match[1])]++
		}
	}
	if len(closes) == 0 {
		return ""
	}
	lines := byCount(closes, "gap")
	return "# Where these repositories are on disk. The path of this repository itself is \".\".\n" +
		commented("repositories:\n"+strings.Join(lines[:min(len(lines), maxLines)], "\n"))
}
