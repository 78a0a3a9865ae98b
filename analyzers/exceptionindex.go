package analyzers

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/rules"
)

// An exceptionIndex finds the few exceptions that may concern a fault. It holds their positions in the list.
type exceptionIndex struct {
	list       []rules.Exception
	general    []int
	byResource map[string][]int
	byPath     rules.PathIndex
	// comments holds those of each file, ordered by the line that they are about.
	comments map[string][]int
}

func indexExceptions(list []rules.Exception) *exceptionIndex {
	x := &exceptionIndex{list: list, byResource: map[string][]int{}, comments: map[string][]int{}}
	for i, exception := range list {
		switch resource := strings.ToLower(exception.Resource); {
		case exception.Extent != nil:
			x.comments[exception.File] = append(x.comments[exception.File], i)
		case resource != "" && !strings.Contains(resource, "*"):
			x.byResource[resource] = append(x.byResource[resource], i)
		case exception.Covers == nil && exception.Path != "":
			x.byPath.Add(exception.Path, i)
		default:
			x.general = append(x.general, i)
		}
	}
	for _, inFile := range x.comments {
		slices.SortStableFunc(inFile, func(a, b int) int { return cmp.Compare(list[a].Target, list[b].Target) })
	}
	return x
}

// near returns positions in order. They include those of all exceptions that cover a party of the fault.
func (x *exceptionIndex) near(fault *Finding) []int {
	if len(x.list) == 0 {
		return nil
	}
	found := slices.Clone(x.general)
	for _, resource := range fault.resources() {
		found = append(found, x.byResource[strings.ToLower(resource)]...)
		found = append(found, x.byResource[strings.ToLower(graph.Title(resource))]...)
	}
	var paths []string
	for _, party := range fault.Parties {
		if party.Unit != nil {
			paths = append(paths, party.Unit.Path)
		}
		for _, at := range party.Chain {
			paths, found = append(paths, at.Path), append(found, x.commentsIn(at)...)
		}
	}
	found = append(found, x.byPath.Near(paths...)...)
	slices.Sort(found)
	return slices.Compact(found)
}

func (x *exceptionIndex) commentsIn(declaration graph.Location) []int {
	inFile := x.comments[declaration.Path]
	if len(inFile) == 0 {
		return nil
	}
	first, last := x.list[inFile[0]].Extent(declaration)
	inFile = inFile[sort.Search(len(inFile), func(i int) bool { return x.list[inFile[i]].Target >= first }):]
	return inFile[:sort.Search(len(inFile), func(i int) bool { return x.list[inFile[i]].Target > last })]
}
