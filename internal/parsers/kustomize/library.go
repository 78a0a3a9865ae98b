package kustomize

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// loadSchema fills the library's global schema, which builds read without a lock. No staged
// kustomization has an openapi field, so nothing writes it again, and builds can run in parallel.
var loadSchema = sync.OnceFunc(func() { openapi.Schema() })

// prefetchSchema loads it while the first build that does more than list files is still reading its files.
var prefetchSchema = sync.OnceFunc(func() { go loadSchema() })

var errPanic = errors.New("the library panicked")

// libraryRun is the query for what the library makes of a stage. The overlays of many clusters often
// leave it the same.
type libraryRun struct {
	dir string
	// files is a packed list of stagedFile.
	files string
}

type libraryOutput struct {
	objects []*value.Value
	err     error
}

func (q libraryRun) Answer(*load.Reader) (out libraryOutput) {
	defer func() {
		if recover() != nil {
			out = libraryOutput{err: errPanic}
		}
	}()
	var staged []stagedFile
	if _, err := cache.Decode([]byte(q.files), &staged); err != nil {
		return libraryOutput{err: err}
	}
	files := stagedFS{texts: map[string]string{}}
	for _, file := range staged {
		files.texts[file.Name] = file.Text
	}
	loadSchema()
	options := &krusty.Options{
		Reorder: krusty.ReorderOptionNone, LoadRestrictions: types.LoadRestrictionsNone,
		PluginConfig: types.DisabledPluginConfig(),
	}
	built, err := krusty.MakeKustomizer(options).Run(files, q.dir)
	if err != nil {
		return libraryOutput{err: err}
	}
	for _, resource := range built.Resources() {
		out.objects = append(out.objects, valueOf(resource.YNode()))
	}
	return out
}

// stagedFS is the file system that the library sees. It has only the methods that a build calls.
type stagedFS struct {
	filesys.FileSystem
	texts map[string]string
}

func stagedName(name string) string {
	return path.Clean(filepath.ToSlash(strings.TrimPrefix(name, filepath.VolumeName(name))))
}

func (s stagedFS) ReadFile(name string) ([]byte, error) {
	if text, ok := s.texts[stagedName(name)]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (s stagedFS) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	if _, isFile := s.texts[stagedName(name)]; isFile {
		return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
	}
	return filesys.ConfirmedDir(filepath.Clean(name)), "", nil
}
