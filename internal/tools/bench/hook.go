package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An edit gives the text of a file for one run. No two runs have the same.
type edit func(original []byte, run int) string

// addComment changes nothing that the graph holds.
func addComment(original []byte, run int) string {
	return fmt.Sprintf("%s\n# edit %d\n", original, run)
}

// moveLines changes the place of every declaration, so that the graph is another.
func moveLines(original []byte, run int) string {
	return strings.Repeat("# edit\n", run) + string(original)
}

// hook times the warm hook in a committed copy of the folder. Every run follows an edit that the cache
// has not seen.
func (b *bench) hook(f *folder, edit edit) *series {
	if f.Edit == "" {
		return &series{err: errors.New("no file has so few readers")}
	}
	dir, err := b.committedCopy(f.dir)
	if err != nil {
		return &series{err: err}
	}
	file := filepath.Join(dir, f.Edit)
	original, err := os.ReadFile(file)
	if err == nil {
		err = os.Remove(file) // if it is a link, the edit must not follow it out of the copy
	}
	edits := 0
	measure := func() (figure, error) {
		edits++
		if err := writeFile(file, edit(original, edits)); err != nil {
			return figure{}, err
		}
		return b.check(dir, "--base", "HEAD", "--new-only").measure()
	}
	if err == nil {
		_, err = measure() // fills the cache
	}
	return &series{runs: b.runs, measure: measure, err: err}
}

func (b *bench) committedCopy(source string) (string, error) {
	dir, err := os.MkdirTemp(b.scratch, "hook")
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, withoutGit{os.DirFS(source).(linkFS)}); err != nil {
		return "", err
	}
	var more [][]string
	// The remote tells ownlint which sources are this repository.
	if url, err := (command{args: []string{"git", "remote", "get-url", "origin"}, dir: source}).output(); err == nil {
		more = append(more, []string{"remote", "add", "origin", strings.TrimSpace(string(url))})
	}
	return dir, commit(dir, b.home("git"), more...)
}

// commit makes a repository of a folder, and then runs more of git's commands in it.
func commit(dir string, env []string, more ...[]string) error {
	steps := [][]string{{"init"}, {"add", "--all"}, {"commit", "--message", "base"}, {"update-index", "--refresh"}}
	for _, step := range append(steps, more...) {
		git := []string{
			"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "-c",
			"maintenance.auto=false",
		}
		if _, err := (command{args: append(git, step...), dir: dir, env: env}).measure(); err != nil {
			return err
		}
	}
	return nil
}

type linkFS interface {
	fs.ReadDirFS
	fs.ReadLinkFS
}

type withoutGit struct{ linkFS }

func (w withoutGit) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := w.linkFS.ReadDir(name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" }), err
}
