// Package lsptest plays an editor, for the language server's tests and benchmark. It has types of its own, so that
// they see what goes over the wire.
package lsptest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
)

// patience only keeps a broken server from hanging its caller.
const patience = 2 * time.Minute

// An Object is a message's parameters.
type Object = map[string]any

// A Position counts from 0, and in UTF-16 code units.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A Range ends before End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

func (r Range) String() string {
	return fmt.Sprintf("%d:%d-%d:%d", r.Start.Line, r.Start.Character, r.End.Line, r.End.Character)
}

// A Location is a range in a file.
type Location struct {
	URI   string
	Range Range
}

// A Diagnostic is one that the server has published.
type Diagnostic struct {
	Range              Range
	Severity           int
	Code, Message      string
	RelatedInformation []struct {
		Location Location
		Message  string
	}
}

// State is all that the server has told the editor. Files go by their paths from the editor's folder.
type State struct {
	Diagnostics map[string][]Diagnostic
	// Versions holds the version of each file that diagnostics were last published for.
	Versions map[string]int
	// Other holds the parameters of the last message of every other method.
	Other map[string]string
}

// An Editor has one folder open. One goroutine may use it.
type Editor struct {
	Dir      string
	conn     jsonrpc2.Conn
	versions map[string]int

	mutex   sync.Mutex
	state   State
	changed chan struct{}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return json.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// Connect speaks to a server that has not been initialized.
func Connect(dir string, fromServer io.Reader, toServer io.WriteCloser) *Editor {
	stream := jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{fromServer, toServer})
	e := &Editor{
		Dir: dir, conn: jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{})), versions: map[string]int{},
		state: State{map[string][]Diagnostic{}, map[string]int{}, map[string]string{}}, changed: make(chan struct{}, 1),
	}
	e.conn.Go(context.Background(), e.receive)
	return e
}

func (e *Editor) receive(_ context.Context, message *jsonrpc2.Request) (any, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	select {
	case e.changed <- struct{}{}:
	default:
	}
	if message.Method() != "textDocument/publishDiagnostics" {
		e.state.Other[strings.Clone(message.Method())] = string(message.Params())
		return nil, nil
	}
	var params struct {
		URI         string
		Version     int
		Diagnostics []Diagnostic
	}
	err := json.Unmarshal(message.Params(), &params)
	if err == nil && params.Diagnostics != nil {
		name := e.Name(params.URI)
		e.state.Diagnostics[name], e.state.Versions[name] = params.Diagnostics, params.Version
	}
	return nil, err
}

// URI returns the address of a file in the folder.
func (e *Editor) URI(name string) string {
	return (&url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.Dir, name)), "/"),
	}).String()
}

// Name undoes URI.
func (e *Editor) Name(address string) string {
	path, _ := url.PathUnescape(address)
	folder, _ := url.PathUnescape(e.URI("."))
	return strings.TrimPrefix(path, folder+"/")
}

// Call sends a request, and decodes its result.
func (e *Editor) Call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, err := e.conn.Call(ctx, method, params, result)
	return err
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) error {
	return e.conn.Notify(context.Background(), method, params)
}

// Initialize opens the folder.
func (e *Editor) Initialize(capabilities Object) error {
	params := Object{"capabilities": capabilities, "workspaceFolders": []Object{{"uri": e.URI("."), "name": "folder"}}}
	return errors.Join(e.Call("initialize", params, nil), e.Notify("initialized", Object{}))
}

// Quit asks the server to end.
func (e *Editor) Quit() error {
	return errors.Join(e.Call("shutdown", nil, nil), e.Notify("exit", nil))
}

// Open opens a file with a text.
func (e *Editor) Open(name, text string) error {
	e.versions[name]++
	return e.Notify("textDocument/didOpen", Object{
		"textDocument": Object{"uri": e.URI(name), "version": e.versions[name], "languageId": "text", "text": text},
	})
}

// Change replaces a range of an open file, or with none all of it.
func (e *Editor) Change(name string, span *Range, text string) error {
	change := Object{"text": text}
	if span != nil {
		change["range"] = span
	}
	e.versions[name]++
	return e.Notify("textDocument/didChange", Object{
		"textDocument": Object{"uri": e.URI(name), "version": e.versions[name]}, "contentChanges": []Object{change},
	})
}

// Await returns the state once a test holds for it.
func (e *Editor) Await(holds func(State) bool) (State, error) {
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for {
		e.mutex.Lock()
		state := State{maps.Clone(e.state.Diagnostics), maps.Clone(e.state.Versions), maps.Clone(e.state.Other)}
		e.mutex.Unlock()
		if holds(state) {
			return state, nil
		}
		select {
		case <-e.changed:
		case <-e.conn.Done():
			return state, errors.New("the server has ended")
		case <-timeout.C:
			return state, errors.New("the server did not get there")
		}
	}
}

// Checked waits for the diagnostics of an open file's latest version. Those of closed files come before them.
func (e *Editor) Checked(name string) (State, error) {
	return e.Await(func(s State) bool { return s.Versions[name] == e.versions[name] })
}
