package view

import (
	"cmp"
	"maps"
	"slices"
)

// A Tally weighs words.
type Tally map[string]int

// Add counts a word, unless it is empty.
func (t Tally) Add(word string, weight int) {
	if word != "" {
		t[word] += weight
	}
}

// Ranked returns the words, heaviest first.
func (t Tally) Ranked() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int {
		return cmp.Or(cmp.Compare(t[b], t[a]), cmp.Compare(a, b))
	})
}
