package load

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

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

// outcome sums up the present answers to observations.
func (s *Session) outcome(observations []observation) string {
	text := answerBuffers.Get().(*bytes.Buffer)
	defer answerBuffers.Put(text)
	text.Reset()
	for _, o := range observations {
		text.WriteString(s.answer(o))
		text.WriteByte(0)
	}
	sum := sha256.Sum256(text.Bytes())
	return string(sum[:])
}

var answerBuffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

// answer keeps only the answers that take longer to work out than to look up.
func (s *Session) answer(o observation) string {
	switch o.Op {
	case "Read", "ReadRaw":
		return s.Tree.Version(o.Path)
	case "IsFile":
		return strconv.FormatBool(s.Tree.IsFile(o.Path))
	case "IsDir":
		return strconv.FormatBool(s.Tree.IsDir(o.Path))
	}
	answer, known := s.answers.Load(o)
	if !known {
		answer, _ = s.answers.LoadOrStore(o, sync.OnceValue(func() string { return s.observe(o) }))
	}
	return answer.(func() string)()
}

func (s *Session) observe(o observation) string {
	switch o.Op {
	case "Head":
		name, size, _ := strings.Cut(o.Path, "\x00")
		if version, known := s.Tree.KnownVersion(name); known {
			return version
		}
		limit, _ := strconv.Atoi(size) // Reader.Head wrote it
		sum := sha256.Sum256(s.Tree.Head(name, limit))
		return string(sum[:])
	case "Real":
		return s.Tree.Real(o.Path)
	case "List", "ListAll":
		return s.listing(o.Path, o.Op == "ListAll")
	case "Resolve":
		return fmt.Sprint(s.resolve(recordedRef(o.Path)))
	case "Mapped":
		dir, _ := s.Remotes.Locate(o.Path)
		return dir
	case "Substitute":
		return ""
	case "FilesOf":
		return Digest(s.Tree.FilesUnder(o.Path))
	case "HasRemote":
		return strconv.FormatBool(s.hasRemote(o.Path))
	case "Inventory":
		return Digest(s.inventory().files)
	case "AllFiles":
		return Digest(s.Tree.Files())
	default:
		return s.indexes[o.Path].digest(s.NewReader())
	}
}

func (s *Session) listing(dir string, withIgnored bool) string {
	var text []byte
	for _, entry := range s.Tree.List(dir) {
		if withIgnored || !entry.Ignored {
			text = append(append(text, entry.Name...), '/')
			for _, flag := range []bool{entry.Dir, entry.Link, entry.Ignored} {
				text = strconv.AppendBool(text, flag)
			}
		}
	}
	return string(text)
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
