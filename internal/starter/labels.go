package starter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
)

// ownershipWords mark the label keys that say who owns a resource and where it belongs.
var ownershipWords = []string{
	"owner", "team", "environment", "stateboundary", "changeclass", "costcenter", "businessunit",
}

// minShare of the resources must carry a key for it to count as in use.
const minShare = 0.1

// labelsSection requires the keys that every resource has already, and lists the others in use.
func labelsSection(g *graph.Graph) string {
	uses, spellings, labelled := map[string]int{}, map[string]string{}, 0
	for _, edge := range g.Edges() {
		if edge.Verb != graph.Owns || edge.Labels == nil || edge.Labels.Open || edge.CreateOnly || edge.Indirect {
			continue
		}
		labelled++
		for _, label := range edge.Labels.Pairs {
			bare := convention.BareLabelKey(label.Key)
			if !label.Annotation && (bare == "env" || slices.ContainsFunc(ownershipWords, func(word string) bool {
				return strings.Contains(bare, word)
			})) {
				uses[bare]++
				if len(label.Key) > len(spellings[bare]) {
					spellings[bare] = label.Key // the spelling with a prefix also matches those without
				}
			}
		}
	}
	keys := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b))
	})
	keys = slices.DeleteFunc(keys, func(key string) bool { return float64(uses[key]) < minShare*float64(labelled) })
	var lines []string
	complete := false
	for _, key := range keys[:min(len(keys), maxLines)] {
		if line := "- " + strconv.Quote(spellings[key]); uses[key] >= labelled {
			lines, complete = append(lines, "    "+line), true
		} else {
			lines = append(lines, fmt.Sprintf("    # %s  # on %d of %d resources", line, uses[key], labelled))
		}
	}
	const heading = "# A key listed here is an error where it is missing. With none, only an owner is asked for, " +
		"as a warning.\n"
	if len(lines) == 0 {
		return heading + commented("labels:\n  required: [owner-team, environment]\n")
	}
	text := "labels:\n  required:\n" + strings.Join(lines, "\n") + "\n"
	if !complete {
		text = commented(strings.ReplaceAll(text, "    # - ", "    - "))
	}
	return heading + text
}
