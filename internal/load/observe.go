package load

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// An Index is a query over the whole tree whose answer changes far less often than the files that it
// reads. What asks it depends on the answer's digest, and not on all of those files.
type Index struct {
	query  any
	digest func(*Reader) string
}

// IndexOf declares an index. Its query must be the only value of its type, and must be in no cycle.
// digest must cover all that an asker can learn from the answer.
func IndexOf[A any](query Query[A], digest func(*Reader) string) Index { return Index{query, digest} }

func (s *Session) indexByName() map[string]Index {
	indexes := map[string]Index{}
	for _, engine := range s.Engines {
		for _, index := range engine.Indexes {
			indexes[fmt.Sprintf("%T", index.query)] = index
		}
	}
	return indexes
}

// An observation is one question to the tree, in a form that a later run can ask again.
type observation struct {
	Op, Path string
}

// observations flattens a unit's record: a query stands for all that it read, unless it is an index.
func (s *Session) observations(accesses []Access) []observation {
	var flat []observation
	seen := map[Access]bool{}
	var visit func([]Access)
	visit = func(accesses []Access) {
		for _, access := range accesses {
			if seen[access] {
				continue
			}
			seen[access] = true
			if access.remembered != nil {
				visit(lists.Map(*access.remembered, func(o observation) Access {
					return Access{Op: o.Op, Path: o.Path}
				}))
			} else if access.Query == nil {
				flat = append(flat, observation{Op: access.Op, Path: access.Path})
			} else if name := s.nameOfIndex(access.Query); name != "" {
				visit([]Access{{Op: "Index", Path: name}})
			} else {
				visit(s.memo.accessesOf(access.Query))
			}
		}
	}
	visit(accesses)
	// The version of a path also tells whether it is a file, a folder or nothing.
	return slices.DeleteFunc(flat, func(o observation) bool {
		return (o.Op == "IsFile" || o.Op == "IsDir") && seen[Access{Op: "Read", Path: o.Path}]
	})
}

func (s *Session) nameOfIndex(query any) string {
	for name, index := range s.indexes {
		if index.query == query {
			return name
		}
	}
	return ""
}

// Files returns the files that the unit read.
func (r *Result) Files() []string {
	var files []string
	for _, o := range r.observations {
		if o.Op == "Read" || o.Op == "ReadRaw" {
			files = append(files, o.Path)
		}
	}
	return files
}

// Gaps returns what the tree lacks, and what the engines know of and do not read.
func (s *Session) Gaps() []graph.Gap {
	gaps := s.Tree.Gaps()
	for _, engine := range s.Engines {
		if engine.Gaps != nil {
			gaps = append(gaps, engine.Gaps(s.NewReader())...)
		}
	}
	return gaps
}
