package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/lsptest"
)

// A typist edits files in a running ownlint lsp.
type typist struct {
	editor *lsptest.Editor
	server *exec.Cmd
	// middles holds the middle line of each open file.
	middles map[string]int
}

// startTypist opens the folder's sample in a committed copy, and waits for the first check.
func (b *bench) startTypist(f *folder) (*typist, error) {
	dir, err := b.committedCopy(f.dir)
	if err != nil {
		return nil, err
	}
	server := exec.Command(b.ownlint, "lsp")
	server.Env = append(os.Environ(), b.home("ownlint")...)
	toServer, inErr := server.StdinPipe()
	fromServer, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	t := &typist{editor: lsptest.Connect(dir, fromServer, toServer), server: server, middles: map[string]int{}}
	err = t.editor.Initialize(lsptest.Object{})
	for _, file := range f.Sample {
		text, readErr := os.ReadFile(filepath.Join(dir, file))
		t.middles[file] = bytes.Count(text, []byte("\n")) / 2
		if err = errors.Join(err, readErr, t.editor.Open(file, string(text))); err == nil {
			_, err = t.editor.Checked(file)
		}
	}
	return t, err
}

// edit adds a line in the middle of a file, and times the diagnostics. The server has not seen that text.
func (t *typist) edit(file string) (figure, error) {
	middle, started := lsptest.Position{Line: t.middles[file]}, time.Now()
	err := t.editor.Change(file, &lsptest.Range{Start: middle, End: middle}, "\n")
	if err == nil {
		_, err = t.editor.Checked(file)
	}
	return figure{seconds: time.Since(started).Seconds()}, err
}

// editAndWeigh adds the server's resident size after the edit.
func (t *typist) editAndWeigh(file string) (figure, error) {
	taken, err := t.edit(file)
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

// pause follows each edit of the editor rows, as one does a user's. The server collects its garbage meanwhile, and so
// slows neither the next edit nor the cold run beside it.
const pause = 500 * time.Millisecond

// printEditor prints how long an edit's diagnostics take, and whether the server grows.
func (b *bench) printEditor(f *folder) {
	typing := f.wants("typing") && !f.generated
	if !f.wants("editor") && !typing || len(f.Sample) == 0 {
		return
	}
	t, err := b.startTypist(f)
	defer t.stop()
	if f.wants("editor") {
		b.printEdits(f, t, err)
	}
	if typing {
		all := &series{runs: b.edits, err: err}
		all.measure = func() (figure, error) { return t.editAndWeigh(f.Sample[len(all.taken)%len(f.Sample)]) }
		interleave([]*series{all})
		// The first tenth fills the cache to its bound.
		tenth := func(n int) *series {
			return &series{taken: all.taken[(n-1)*len(all.taken)/10 : n*len(all.taken)/10], err: all.err}
		}
		work := fmt.Sprintf("the last tenth of %d edits", b.edits)
		comparison{f.name, work, tenth(10), "the second tenth", tenth(2)}.print(flat)
	}
}

func (b *bench) printEdits(f *folder, t *typist, err error) {
	cold := b.cold(f)
	files := lists.Map(f.Sample, func(file string) *series {
		return &series{runs: b.runs, err: err, measure: func() (figure, error) {
			defer time.Sleep(pause)
			return t.editAndWeigh(file)
		}}
	})
	interleave(slices.Concat(files, []*series{cold}))
	if failed := slices.IndexFunc(files, func(s *series) bool { return s.err != nil }); failed >= 0 {
		files = files[failed : failed+1]
	}
	slices.SortFunc(files, func(a, b *series) int { return cmp.Compare(a.median().seconds, b.median().seconds) })
	comparison{f.name, "an edit, in the median file", files[len(files)/2], "cold", cold}.print(atMost(f.target(0.25)))
	comparison{f.name, "an edit, in the slowest file", files[len(files)-1], "cold", cold}.print(atMost(0))
}

func flat(late, early figure) (string, string) {
	const limit = 1.1
	ratio := late.mib / early.mib
	return fmt.Sprintf("%.2f times the memory", ratio), verdict(fmt.Sprint("at most ", limit), ratio <= limit)
}
