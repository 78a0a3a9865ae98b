package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ownlint/ownlint/internal/lsptest"
)

// A typist edits one file in a running ownlint lsp.
type typist struct {
	editor         *lsptest.Editor
	server         *exec.Cmd
	file, original string
	edits          int
}

// startTypist opens the file that the hook edits, in a committed copy of the folder, and waits for the first check.
func (b *bench) startTypist(f *folder) (*typist, error) {
	if f.Edit == "" {
		return nil, errors.New("no file has so few readers")
	}
	dir, err := b.committedCopy(f.dir)
	if err != nil {
		return nil, err
	}
	server := exec.Command(b.ownlint, "lsp")
	server.Env = append(os.Environ(), b.home("ownlint")...)
	original, readErr := os.ReadFile(filepath.Join(dir, f.Edit))
	toServer, inErr := server.StdinPipe()
	fromServer, outErr := server.StdoutPipe()
	if err := errors.Join(readErr, inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	t := &typist{
		editor: lsptest.Connect(dir, fromServer, toServer), server: server, file: f.Edit, original: string(original),
	}
	if err := errors.Join(t.editor.Initialize(lsptest.Object{}), t.editor.Open(t.file, t.original)); err != nil {
		return t, err
	}
	_, err = t.editor.Checked(t.file)
	return t, err
}

// edit times the diagnostics of a text that the server has not seen. It moves every declaration of the file, so
// that the units which read it give other results.
func (t *typist) edit() (figure, error) {
	t.edits++
	text := fmt.Sprintf("# edit %d\n%s%s", t.edits, strings.Repeat("\n", t.edits%2), t.original)
	started := time.Now()
	err := t.editor.Change(t.file, nil, text)
	if err == nil {
		_, err = t.editor.Checked(t.file)
	}
	return figure{seconds: time.Since(started).Seconds()}, err
}

// editAndWeigh adds the server's resident size after the edit.
func (t *typist) editAndWeigh() (figure, error) {
	taken, err := t.edit()
	if err != nil {
		return taken, err
	}
	size, err := command{args: []string{"ps", "-o", "rss=", "-p", strconv.Itoa(t.server.Process.Pid)}}.output()
	kib, parseErr := strconv.ParseFloat(strings.TrimSpace(string(size)), 64)
	taken.mib = kib / 1024
	return taken, errors.Join(err, parseErr)
}

func (t *typist) stop() {
	if t != nil {
		_ = t.editor.Quit() // a server that has failed was reported by the edit
		_ = t.server.Wait()
	}
}

// printEditor prints how long an edit's diagnostics take, and whether the server grows.
func (b *bench) printEditor(f *folder) {
	if !f.wants("editor") && (!f.wants("typing") || f.generated) {
		return
	}
	t, err := b.startTypist(f)
	defer t.stop()
	if f.wants("editor") {
		edit, cold := &series{runs: b.runs, measure: t.editAndWeigh, err: err}, b.cold(f)
		interleave([]*series{edit, cold})
		comparison{f.name, "an edit's diagnostics", edit, "cold", cold}.print(atMost(f.target(0.25)))
	}
	if f.wants("typing") && !f.generated {
		all := &series{runs: b.edits, measure: t.editAndWeigh, err: err}
		interleave([]*series{all})
		// The first tenth fills the cache to its bound.
		tenth := func(n int) *series {
			return &series{taken: all.taken[(n-1)*len(all.taken)/10 : n*len(all.taken)/10], err: all.err}
		}
		work := fmt.Sprintf("the last tenth of %d edits", b.edits)
		comparison{f.name, work, tenth(10), "the second tenth", tenth(2)}.print(flat)
	}
}

func flat(late, early figure) (string, string) {
	const limit = 1.1
	ratio := late.mib / early.mib
	return fmt.Sprintf("%.2f times the memory", ratio), verdict(fmt.Sprint("at most ", limit), ratio <= limit)
}
