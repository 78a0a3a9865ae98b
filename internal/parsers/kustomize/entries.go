package kustomize

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// An entry is one item of a kustomization's field. Its place is zero when a deployer supplied it.
type entry struct {
	*value.Value
	field string
	at    graph.Location
}

// fieldOf ignores letter case, as Kustomize does.
func fieldOf(document *value.Value, name string) *value.Value {
	for key, item := range document.Fields() {
		if strings.EqualFold(key, name) {
			return item
		}
	}
	return nil
}

func (s *scope) entries(fields ...string) []entry {
	var entries []entry
	for _, field := range fields {
		for _, item := range fieldOf(s.document, field).Items() {
			if item.IsSet() {
				entries = append(entries, entry{item, field, item.In(s.file)})
			}
		}
		for _, item := range s.overrides.Get(field).Items() {
			entries = append(entries, entry{Value: item, field: field})
		}
	}
	return entries
}

// setting returns a field that is no list.
func (s *scope) setting(field string) entry {
	own := fieldOf(s.document, field)
	e := entry{Value: own.Merge(s.overrides.Get(field).Or(nil)), field: field}
	if own != nil {
		e.at = own.In(s.file)
	}
	return e
}

func (s *scope) text(field string) string {
	setting := s.setting(field)
	if setting.Kind() == value.Unknown {
		return value.StandIn(s.file + " " + field)
	}
	return setting.Raw()
}

// decode fills one of Kustomize's own types from an entry.
func decode[T any](p *plan, e entry) (decoded T, ok bool) {
	text, err := json.Marshal(e.Native(""))
	if err != nil || json.Unmarshal(text, &decoded) != nil {
		p.gaps = append(p.gaps, graph.Gap{
			At: e.at, Cause: "kustomization has an entry of the wrong type", Source: e.field,
		})
		p.unseenEdits = true
		return decoded, false
	}
	return decoded, true
}

var remoteAddress = regexp.MustCompile(
	`^(git::|[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+[:/]|([\w-]+\.)+[A-Za-z]{2,}[:/][^/]+/)`)

// locate returns the file or folder that a reference names, if it is on disk.
func locate(r *load.Reader, dir, reference string) (string, bool) {
	exists := func(name string) bool { return r.IsFile(name) || r.IsDir(name) }
	// What is looked for is recorded in the cache, and an address may hold credentials.
	mayBePath := reference != "" && !path.IsAbs(reference) && !strings.Contains(reference, "://") &&
		!strings.ContainsAny(reference, "?\n")
	if name := path.Join(r.Real(dir), reference); mayBePath && exists(name) {
		return name, true
	}
	if !remoteAddress.MatchString(reference) {
		return "", false
	}
	name, mapped := r.Resolve(source.NewRef(graph.Base, reference, ""))
	return name, mapped && exists(name)
}

// resolve is locate with a gap. what says what a remote reference would be.
func (p *plan) resolve(s *scope, reference string, at graph.Location, what string) (string, bool) {
	name, ok := locate(p.Reader, s.dir, reference)
	if ok {
		return name, true
	}
	gap := load.ReadGap(at, path.Join(s.dir, reference), fs.ErrNotExist)
	switch {
	case graph.IsFetched(name):
		gap = load.ReadGap(at, name, fs.ErrNotExist)
	case remoteAddress.MatchString(reference):
		gap = load.RemoteGap(at, "remote "+what, source.NewRef(graph.Base, reference, ""))
	case reference == "" || strings.ContainsAny(reference, "\n:="):
		gap = graph.Gap{At: at, Cause: "kustomization has an entry that is no path"}
	case value.HasStandIn(reference):
		gap = graph.Gap{At: at, Cause: "path depends on an unknown value"}
	case path.IsAbs(reference) || !source.Within(".", path.Join(s.dir, reference)):
		gap = load.ReadGap(at, reference, source.ErrOutside)
	}
	p.gaps = append(p.gaps, gap)
	return "", false
}

// parsedFile is the query for all documents of a file, manifests or not.
type parsedFile string

type parsed struct {
	documents []*value.Value
	errs      []*value.SyntaxError
	err       error
}

func (f parsedFile) Answer(r *load.Reader) parsed {
	text, err := r.Read(string(f))
	documents, errs := value.ParseYAML(text)
	return parsed{documents, errs, err}
}

// documents returns what parses of a file. ok is false when there was a gap.
func (p *plan) documents(file string, at graph.Location) (documents []*value.Value, ok bool) {
	read := load.Get(p.Reader, parsedFile(file))
	if read.err != nil {
		p.gaps = append(p.gaps, load.ReadGap(at, file, read.err))
	}
	for _, err := range read.errs {
		p.gaps = append(p.gaps, load.SyntaxGap(file, err))
	}
	return read.documents, read.err == nil && len(read.errs) == 0
}

// referenced returns the documents of the file that a reference names.
func (p *plan) referenced(s *scope, reference string, at graph.Location) (file string, documents []*value.Value) {
	file, ok := p.resolve(s, reference, at, "file")
	if ok {
		documents, ok = p.documents(file, at)
	}
	p.unseenEdits = p.unseenEdits || !ok
	return file, documents
}

// inline returns the documents of a text that an entry holds.
func (p *plan) inline(text string, at graph.Location) []*value.Value {
	documents, errs := value.ParseYAML([]byte(text))
	for _, err := range errs {
		p.gaps = append(p.gaps, graph.Gap{
			At: at, Code: graph.Unparsed, Cause: "YAML does not parse", Source: err.Cause,
		})
		p.unseenEdits = true
	}
	return documents
}

// isInline tells a document from a path, in the fields that take either.
func isInline(text string) bool {
	return strings.Contains(text, "\n") || strings.HasPrefix(text, "{")
}

func hidesItsKind(r *load.Reader, file string) bool {
	text, _ := r.Read(file) // the caller reports a failure
	return bytes.Contains(text, []byte("kind: ENC["))
}

// checkPinned records a remote base that names no version. A local path may look like an address.
func (p *plan) checkPinned(s *scope, e entry) {
	address := e.Text()
	if !remoteAddress.MatchString(address) || !source.Floats(address) {
		return
	}
	if name, found := locate(p.Reader, s.dir, address); !found || name != path.Join(p.Real(s.dir), address) {
		p.violations = append(p.violations, graph.Violation{
			Code: graph.UnpinnedBase, Source: graph.Ref{Kind: graph.Base, URL: source.PrintableURL(address)}, At: e.at,
		})
	}
}
