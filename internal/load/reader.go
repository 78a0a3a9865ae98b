package load

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// Inputs is everything that one load of a graph starts from.
type Inputs struct {
	Tree    *source.Tree
	Config  *rules.Config
	Catalog *catalog.Catalog
	Remotes source.Remotes
	// Sources holds what has been fetched, or is nil.
	Sources *remote.Store
	Engines []Engine
	// Roots are the paths of the roots in the tree.
	Roots []string
	// Pointed lists the paths named on the command line. They hold units even under examples or tests.
	Pointed []string
	// Plans are the plans and previews named on the command line.
	Plans []Plan
	// Stdin is the name under which piped manifests are attached to the tree, or "".
	Stdin string
	// OnlyStdin is true when nothing else was asked for.
	OnlyStdin bool
	// Comparing is true when the graph is one side of a change. Gaps then say what their inputs are, which costs time.
	Comparing bool
	// Store holds the results of earlier runs, or is nil.
	Store *cache.Cache
	// Parsed keeps the syntax of files for later runs of this process, or is nil. See [Parse].
	Parsed *sync.Map // path → parsed
}

// A Plan is a Terraform plan or Pulumi preview, with the path of its unit when one was given.
type Plan struct {
	File, Unit string
}

// A Session shares the inputs and the answers to queries among all units of one graph.
type Session struct {
	Inputs
	ctx       context.Context
	memo      memo
	inventory func() inventory
	units     func() *rules.UnitIndex
	indexes   map[string]Index
	answers   answerMemo
	// files observes the tree, and disk the one that it rests on.
	files, disk *fileObserver
	resolutions sync.Map // graph.Ref → func() resolution
	// settingsDigest covers the inputs that a unit obtains without a record.
	settingsDigest  func() string
	extensionCounts func() map[string]int
}

// NewSession starts a session.
func NewSession(ctx context.Context, inputs Inputs) *Session {
	session := &Session{Inputs: inputs, ctx: ctx}
	session.files = &fileObserver{tree: inputs.Tree}
	session.disk = session.files
	if disk := inputs.Tree.Disk(); disk != inputs.Tree {
		session.disk = &fileObserver{tree: disk}
	}
	session.inventory = sync.OnceValue(session.takeInventory)
	session.extensionCounts = sync.OnceValue(session.countExtensions)
	session.units = sync.OnceValue(inputs.Config.IndexUnits)
	session.indexes = session.indexByName()
	session.settingsDigest = sync.OnceValue(func() string {
		return Digest(inputs.Config, inputs.Roots, inputs.Plans, inputs.Stdin, inputs.Comparing)
	})
	return session
}

// An Access is one thing that a unit or query read or looked for.
type Access struct {
	// Op is the name of the [Reader] method.
	Op   string
	Path string
	// Query is set instead of Path for [Ask].
	Query any
	// remembered is set instead of all else for [Remember].
	remembered *[]observation
}

// A Reader gives recorded access to the files of a session. It serves one goroutine.
type Reader struct {
	session  *Session
	accesses []Access
	asking   asking
}

// NewReader returns a reader with an empty record.
func (s *Session) NewReader() *Reader { return &Reader{session: s, asking: asking{task: &task{}}} }

func (r *Reader) record(op, name string) { r.accesses = append(r.accesses, Access{Op: op, Path: name}) }

// Context is done when the run is cancelled. Long work, such as a render, ends with it.
func (r *Reader) Context() context.Context { return r.session.ctx }

// Config returns the configuration.
func (r *Reader) Config() *rules.Config { return r.session.Config }

// Catalog returns the catalogue.
func (r *Reader) Catalog() *catalog.Catalog { return r.session.Catalog }

// Plans returns the plans and previews named on the command line.
func (r *Reader) Plans() []Plan { return r.session.Plans }

// Comparing reports whether the graph is one side of a change.
func (r *Reader) Comparing() bool { return r.session.Comparing }

// Stdin returns the file that holds piped manifests, or "".
func (r *Reader) Stdin() string { return r.session.Stdin }

// RootOf returns the root that holds a path.
func (r *Reader) RootOf(name string) string { return r.session.Tree.RootOf(name) }

// Read returns a file as UTF-8 text with Unix line ends. Callers must not modify it.
func (r *Reader) Read(name string) ([]byte, error) {
	r.record("Read", name)
	return r.session.Tree.Read(name)
}

// Map calls work for every item in parallel, each call with a reader of its own, and returns the
// results in the items' order. It is for finders, and for queries that no query of the work asks.
func Map[T, R any](r *Reader, items []T, work func(*Reader, T) R) []R {
	results, readers := make([]R, len(items)), make([]*Reader, len(items))
	parallel.Each(len(items), func(i int) {
		readers[i] = r.session.NewReader()
		results[i] = work(readers[i], items[i])
	})
	for _, reader := range readers {
		r.accesses = append(r.accesses, reader.accesses...)
	}
	return results
}

// ReadRaw returns a file's bytes as they are. Callers must not modify them.
func (r *Reader) ReadRaw(name string) ([]byte, error) {
	r.record("ReadRaw", name)
	if r.session.Store != nil {
		return r.session.Tree.Versioned(name)
	}
	return r.session.Tree.ReadRaw(name)
}

// Head returns the text of a file's first bytes, or nothing when it cannot be read.
func (r *Reader) Head(name string, size int) []byte {
	r.record("Head", name+"\x00"+strconv.Itoa(size))
	return r.session.Tree.Head(name, size)
}

// IsFile reports whether a file exists.
func (r *Reader) IsFile(name string) bool {
	r.record("IsFile", name)
	return r.session.Tree.IsFile(name)
}

// IsDir reports whether a folder exists.
func (r *Reader) IsDir(name string) bool {
	r.record("IsDir", name)
	return r.session.Tree.IsDir(name)
}

// Real returns a path with its symbolic links followed.
func (r *Reader) Real(name string) string {
	r.record("Real", name)
	return r.session.Tree.Real(name)
}

// List returns a folder's entries, sorted, without those that git ignores.
func (r *Reader) List(dir string) []source.Entry {
	r.record("List", dir)
	entries := r.session.Tree.List(dir)
	ignored := func(entry source.Entry) bool { return entry.Ignored }
	if slices.ContainsFunc(entries, ignored) {
		return slices.DeleteFunc(slices.Clone(entries), ignored)
	}
	return entries
}

// ListAll also returns the entries that git ignores. Callers must not modify the result.
func (r *Reader) ListAll(dir string) []source.Entry {
	r.record("ListAll", dir)
	return r.session.Tree.List(dir)
}

// Inventory returns the files in which units are looked for, sorted. It leaves out what is ignored or
// excluded, tools' caches, and examples and tests that nothing points into.
func (r *Reader) Inventory() []string {
	r.record("Inventory", "")
	return r.session.inventory().files
}

// AllFiles returns every file that git does not ignore, sorted.
func (r *Reader) AllFiles() []string {
	r.record("AllFiles", "")
	return r.session.Tree.Files()
}

// FilesOf is AllFiles for one repository, which may lie outside the roots.
func (r *Reader) FilesOf(top string) []string {
	r.record("FilesOf", top)
	return r.session.Tree.FilesUnder(top)
}

// fewFiles is the most files of one extension whose syntax trees, which are far larger than the text,
// are all kept.
const fewFiles = 4000

// HasFewFilesLike reports whether a file's syntax is worth keeping for the whole session. That is not
// recorded, so it must change no result.
func (r *Reader) HasFewFilesLike(name string) bool {
	return r.session.extensionCounts()[path.Ext(name)] <= fewFiles
}

func (s *Session) countExtensions() map[string]int {
	counts := map[string]int{}
	for _, file := range s.Tree.Files() {
		counts[path.Ext(file)]++
	}
	return counts
}

// ReadGap describes a failed read. at is the place that refers to the file.
func ReadGap(at graph.Location, name string, err error) graph.Gap {
	if errors.Is(err, fs.ErrNotExist) {
		return graph.Gap{At: at, Code: graph.Missing, Cause: "file does not exist", Source: name}
	}
	if errors.Is(err, source.ErrEncrypted) {
		return EncryptedGap(at, name)
	}
	return graph.Gap{At: at, Cause: "file was not read, as " + err.Error(), Source: name}
}

// EncryptedGap describes a file that holds ciphertext.
func EncryptedGap(at graph.Location, name string) graph.Gap {
	return graph.Gap{
		At: at, Code: graph.Encrypted, Covers: name, Cause: "file is encrypted", Source: name,
		Fix: "decrypt it before the check",
	}
}

// HasExtension reports whether a file's name ends in one of the extensions, in any letter case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}
