package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
)

//go:embed growth.txtar
var growthFiles []byte

// An axis is a repository that grows in one way.
type axis struct {
	name  string
	size  int
	files []txtar.File
}

func axes() (all []*axis) {
	for _, file := range txtar.Parse(growthFiles).Files {
		if heading, ok := strings.CutPrefix(file.Name, "= "); ok {
			count, name, _ := strings.Cut(heading, " ")
			size, _ := strconv.Atoi(count) // a test writes every axis
			all = append(all, &axis{name: name, size: size})
		} else {
			last := all[len(all)-1]
			last.files = append(last.files, file)
		}
	}
	return all
}

// numbered puts a number in the place of %, and the next in that of %+.
func numbered(text string, i int) string {
	return strings.NewReplacer("%+", strconv.Itoa(i+1), "%", strconv.Itoa(i)).Replace(text)
}

// expand repeats each part of a text that lies between « and ».
func expand(text string, size int) string {
	var out strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "«")
		out.WriteString(before)
		var part string
		part, text, _ = strings.Cut(rest, "»")
		for i := range size {
			out.WriteString(numbered(part, i))
		}
	}
	return strings.ReplaceAll(out.String(), "SIZE", strconv.Itoa(size))
}

// write lays the axis out in dir, and what it has fetched in a store. It returns the flags for its check.
func (a *axis) write(dir string, store *remote.Store, size int) (flags []string, err error) {
	parts := map[string]map[string]string{"": {".ownlint.yaml": thisRepository}}
	for _, file := range a.files {
		for i := range copies(file.Name, "%", size) {
			part, name, isApart := strings.Cut(numbered(file.Name, i), ": ")
			if !isApart {
				part, name = "", part
			}
			if parts[part] == nil {
				parts[part] = map[string]string{}
			}
			parts[part][name] = numbered(expand(string(file.Data), size), i)
		}
	}
	if base := parts["base"]; base != nil {
		base[".ownlint.yaml"] = thisRepository
		flags = []string{"--base", "HEAD"}
		err = errors.Join(writeAll(dir, base), commit(dir, []string{"HOME=" + dir, "XDG_CONFIG_HOME=" + dir}))
	}
	for part, files := range parts {
		if kind, name, isSource := strings.Cut(part, " "); isSource {
			err = errors.Join(err, addSource(store, kind, name, files))
		}
	}
	return flags, errors.Join(err, writeAll(dir, parts[""]))
}

const thisRepository = "version: 1\nrepositories: [{url: 'https://git.example.com/platform.git', path: .}]\n"

func writeAll(dir string, files map[string]string) (err error) {
	for name, text := range files {
		err = errors.Join(err, writeFile(filepath.Join(dir, name), text))
	}
	return err
}

// addSource stores a module or chart as if it had been fetched.
func addSource(store *remote.Store, kind, name string, files map[string]string) error {
	ref := graph.Ref{Kind: graph.Chart, URL: "https://charts.example.com", Path: name, Version: "1.0.0"}
	if kind == "module" {
		ref = source.NewRef(graph.Module, "git::https://git.example.com/"+name+".git?ref=v1.0.0", "")
	}
	address, err := remote.Parse(ref)
	if err != nil {
		return err
	}
	tree, _, err := store.Add(func(dir string) (string, error) { return address.Key(), writeAll(dir, files) })
	return errors.Join(err, store.Record(address, remote.Pin{Name: tree}))
}

// printGrowth compares the processor time and the memory of each axis at two sizes.
func (b *bench) printGrowth() {
	caches := filepath.Join(b.scratch, "home", "growth")
	if runtime.GOOS == "darwin" {
		caches = filepath.Join(caches, "Library", "Caches")
	}
	store := remote.OpenStore(filepath.Join(caches, "ownlint", "sources"))
	for _, a := range axes() {
		at := func(size int) *series {
			dir := filepath.Join(b.scratch, "growth", strconv.Itoa(size))
			flags, err := a.write(dir, store, size)
			check := b.check(dir, append(flags, "--no-cache")...)
			check.env, check.byProcessor = b.home("growth"), true
			return &series{runs: b.runs, measure: check.measure, err: err}
		}
		small, large := at(a.size), at(10*a.size)
		interleave([]*series{small, large})
		input := fmt.Sprintf("%d %s", 10*a.size, a.name)
		comparison{input, "cold, processor time", large, "a tenth of the size", small}.print(tenfold)
		_ = os.RemoveAll(filepath.Join(b.scratch, "growth")) // it lies in the temporary folder
	}
}
