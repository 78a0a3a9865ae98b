package lsp

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/lsptest"
	"github.com/ownlint/ownlint/internal/source"
)

type (
	files  = map[string]string
	object = lsptest.Object
)

// An editor drives a server in this process. Its folder's name needs escapes in an address.
type editor struct {
	*lsptest.Editor
	t     *testing.T
	ended chan error
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, dir string, request lint.Request) *editor {
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	e := &editor{Editor: lsptest.Connect(dir, editorIn, editorOut), t: t, ended: make(chan error, 1)}
	go func() {
		defer close(e.ended)
		e.ended <- Serve(t.Context(), serverIn, serverOut, request, "test")
		_ = serverOut.Close() // closing a pipe cannot fail
	}()
	t.Cleanup(func() {
		_ = editorOut.Close()
		if err := <-e.ended; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	return e
}

// repository commits files.
func repository(t *testing.T, all files) string {
	t.Helper()
	e := &editor{Editor: &lsptest.Editor{Dir: filepath.Join(t.TempDir(), "my plätform #1")}, t: t}
	for name, text := range all {
		e.write(name, text)
	}
	e.git("init", "--initial-branch", "main")
	e.commit()
	return e.Dir
}

var modern = object{
	"workspace": object{
		"workspaceEdit":         object{"documentChanges": true, "resourceOperations": []string{"create", "rename"}},
		"didChangeWatchedFiles": object{"dynamicRegistration": true},
	},
	"textDocument": object{
		"hover": object{"contentFormat": []string{"markdown"}}, "codeAction": object{"disabledSupport": true},
	},
	"window": object{"showDocument": object{"support": true}},
}

func start(t *testing.T, all files) *editor {
	t.Helper()
	t.Parallel()
	e := connect(t, repository(t, all), lint.Request{Disable: []string{"labels"}})
	must(t, e.Initialize(modern))
	return e
}

func (e *editor) git(args ...string) {
	e.t.Helper()
	_, err := source.Git(e.Dir, append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	must(e.t, err)
}

func (e *editor) commit() {
	e.git("add", "--all")
	e.git("commit", "--message", "files")
}

func (e *editor) write(name, text string) {
	e.t.Helper()
	name = filepath.Join(e.Dir, name)
	must(e.t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(e.t, os.WriteFile(name, []byte(text), 0o644))
}

func (e *editor) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(e.Dir, name))
	return string(text)
}

func (e *editor) checked(name string) lsptest.State {
	e.t.Helper()
	state, err := e.Checked(name)
	must(e.t, err)
	return state
}

func (e *editor) open(name string) lsptest.State {
	e.t.Helper()
	must(e.t, e.Open(name, e.read(name)))
	return e.checked(name)
}

func (e *editor) replace(name, text string) lsptest.State {
	e.t.Helper()
	must(e.t, e.Change(name, nil, text))
	return e.checked(name)
}

// summary has a line for each diagnostic.
func summary(state lsptest.State) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(state.Diagnostics)) {
		for _, d := range state.Diagnostics[name] {
			lines = append(lines, fmt.Sprint(name, " ", d.Range, " ", d.Code))
		}
	}
	return strings.Join(lines, "\n")
}

func (e *editor) want(state lsptest.State, lines ...string) {
	e.t.Helper()
	if got, want := summary(state), strings.Join(lines, "\n"); got != want {
		e.t.Fatalf("the diagnostics are\n%s\nwant\n%s", got, want)
	}
}

// await is want for what no edit brings about.
func (e *editor) await(lines ...string) {
	e.t.Helper()
	state, _ := e.Await(func(s lsptest.State) bool { return summary(s) == strings.Join(lines, "\n") })
	e.want(state, lines...)
}

func (e *editor) at(name string, line, character int) object {
	return object{
		"textDocument": object{"uri": e.URI(name)}, "position": lsptest.Position{Line: line, Character: character},
	}
}
