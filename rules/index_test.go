package rules_test

import (
	"slices"
	"testing"

	"github.com/ownlint/ownlint/rules"
)

func TestPathIndexLeavesOutOnlyOtherFolders(t *testing.T) {
	patterns := []string{
		"a", "a/b", "/a/b/", "./a/**", "a/b/**", "a/b*/c", "a/{b,c}/d", "{a/b,c}", "**/c", "*", ".", `a/\b`, "z/**",
	}
	var index rules.PathIndex
	for i, pattern := range patterns {
		index.Add(pattern, i)
	}
	for _, name := range []string{".", "a", "a/b", "a/bb/c", "a/c/d", "a/b/c/d", "c"} {
		near := index.Near(name)
		for i, pattern := range patterns {
			if found := slices.Contains(near, i); rules.MatchPath(pattern, name) && !found ||
				pattern == "z/**" && found {
				t.Errorf("for %s, whether the index gives %s is %v", name, pattern, found)
			}
		}
	}
}
