package load

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
)

// This file asks the questions of an earlier run again, to tell whether its result still holds.

// An outcome sums up the answers to some observations. Files covers those that the folders on disk decide alone.
type outcome struct{ Files, Others string }

func (s *Session) outcome(observations []observation) outcome {
	return outcome{s.files.sum(observations), s.sumOfOthers(observations)}
}

// folder returns the folder whose entries and files give the answer. It is "" when other things do.
func (o observation) folder() string {
	if graph.IsFetched(o.Path) { // a source may be fetched while the process runs
		return ""
	}
	switch o.Op {
	case "Read", "ReadRaw", "IsFile", "IsDir", "Real", "Head":
		return source.Dir(o.Path)
	case "List", "ListAll":
		return o.Path
	}
	return ""
}

func (s *Session) sumOfOthers(observations []observation) string {
	return sumOf(observations, false, func(o observation) string {
		return s.answers.get(o, func() string { return s.observe(o) })
	})
}

var answerBuffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

func sumOf(observations []observation, aboutFiles bool, answer func(observation) string) string {
	text := answerBuffers.Get().(*bytes.Buffer)
	defer answerBuffers.Put(text)
	text.Reset()
	for _, o := range observations {
		if aboutFiles == (o.folder() != "") {
			text.WriteString(answer(o))
			text.WriteByte(0)
		}
	}
	if text.Len() == 0 {
		return ""
	}
	sum := sha256.Sum256(text.Bytes())
	return string(sum[:])
}

// A diskCheck says whether the files on disk are as an entry of the cache saw them. The work tree, its base and an
// editor's overlays all rest on those files, so they share one check.
type diskCheck struct {
	mutex sync.Mutex
	disk  *source.Tree
	holds bool
}

// holds reports whether the observations of an entry have the answers that it was made with.
func (s *Session) holds(inputs *cacheInputs, check *diskCheck) bool {
	return s.filesHold(inputs, check) && s.sumOfOthers(inputs.Observations) == inputs.Outcome.Others
}

func (s *Session) filesHold(inputs *cacheInputs, check *diskCheck) bool {
	if !s.answersAsDisk(inputs.Observations) {
		return s.files.sum(inputs.Observations) == inputs.Outcome.Files
	}
	check.mutex.Lock()
	defer check.mutex.Unlock()
	if check.disk != s.disk.tree {
		check.disk, check.holds = s.disk.tree, s.disk.sum(inputs.Observations) == inputs.Outcome.Files
	}
	return check.holds
}

func (s *Session) answersAsDisk(observations []observation) bool {
	if s.files == s.disk {
		return true
	}
	last, shared := "", true
	for _, o := range observations {
		dir := o.folder()
		if dir == "" {
			continue
		}
		if dir != last {
			last, shared = dir, s.Tree.SharesFolder(dir)
		}
		if !shared && s.files.answer(o) != s.disk.answer(o) {
			return false
		}
	}
	return true
}

// answerMemo keeps the answers that take longer to work out than to look up.
type answerMemo struct{ answers sync.Map } // observation → func() string

func (m *answerMemo) get(o observation, work func() string) string {
	answer, known := m.answers.Load(o)
	if !known {
		answer, _ = m.answers.LoadOrStore(o, sync.OnceValue(work))
	}
	return answer.(func() string)()
}

// A fileObserver answers the observations about the files and folders of one tree.
type fileObserver struct {
	tree     *source.Tree
	listings answerMemo
}

func (f *fileObserver) sum(observations []observation) string {
	return sumOf(observations, true, f.answer)
}

func (f *fileObserver) answer(o observation) string {
	switch o.Op {
	case "Read", "ReadRaw":
		return f.tree.Version(o.Path)
	case "IsFile":
		return strconv.FormatBool(f.tree.IsFile(o.Path))
	case "IsDir":
		return strconv.FormatBool(f.tree.IsDir(o.Path))
	case "Real":
		return f.tree.Real(o.Path)
	case "Head":
		name, size, _ := strings.Cut(o.Path, "\x00")
		if version, known := f.tree.KnownVersion(name); known {
			return version
		}
		limit, _ := strconv.Atoi(size) // Reader.Head wrote it
		sum := sha256.Sum256(f.tree.Head(name, limit))
		return string(sum[:])
	}
	return f.listings.get(o, func() string { return f.listing(o) })
}

func (f *fileObserver) listing(o observation) string {
	var text []byte
	for _, entry := range f.tree.List(o.Path) {
		if o.Op == "ListAll" || !entry.Ignored {
			text = append(append(text, entry.Name...), '/')
			for _, flag := range []bool{entry.Dir, entry.Link, entry.Ignored} {
				text = strconv.AppendBool(text, flag)
			}
		}
	}
	return string(text)
}

func (s *Session) observe(o observation) string {
	switch o.Op {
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
	case "Index":
		return s.indexes[o.Path].digest(s.NewReader())
	default:
		return s.files.answer(o)
	}
}
