package rules

import (
	"path"
	"slices"
	"strings"
)

// A PathIndex holds many patterns under numbers, and finds the few that a path may match. The zero value is empty.
type PathIndex struct {
	// byFolder goes by what a pattern spells out before its first wildcard.
	byFolder map[string][]int
}

// Add enters a pattern.
func (x *PathIndex) Add(pattern string, number int) {
	fixed := cleanPattern(pattern)
	if wild := strings.IndexAny(fixed, `*?[{\`); wild >= 0 {
		fixed = fixed[:max(0, strings.LastIndexByte(fixed[:wild], '/'))]
	}
	if x.byFolder == nil {
		x.byFolder = map[string][]int{}
	}
	x.byFolder[fixed] = append(x.byFolder[fixed], number)
}

// Near returns numbers in order. They include those of all patterns that match one of the paths.
func (x *PathIndex) Near(names ...string) []int {
	numbers := slices.Clone(x.byFolder[""])
	for _, name := range names {
		for ; name != "" && len(x.byFolder) > 0; name = name[:max(0, strings.LastIndexByte(name, '/'))] {
			numbers = append(numbers, x.byFolder[name]...)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// A UnitIndex finds the entries of units that apply to a unit.
type UnitIndex struct {
	entries []UnitFacts
	paths   PathIndex
}

// IndexUnits indexes the entries as they are now.
func (c *Config) IndexUnits() *UnitIndex {
	x := &UnitIndex{entries: c.Units}
	for i, entry := range c.Units {
		x.paths.Add(entry.Path, i)
	}
	return x
}

// Matching returns the positions of the entries that apply to a unit, by its path or its declaring file.
func (x *UnitIndex) Matching(unitPath, declaredIn, name, variant string) []int {
	return slices.DeleteFunc(x.paths.Near(unitPath, declaredIn, path.Dir(declaredIn)), func(i int) bool {
		return !x.entries[i].matches(unitPath, declaredIn, name, variant)
	})
}
