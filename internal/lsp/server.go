// Package lsp is the language server. It runs [lint.Run] on each root that the editor works in, with the editor's
// buffers as the overlay.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/load"
)

// ErrNoShutdown is for an editor that says exit without having asked for a shutdown.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

type server struct {
	conn    jsonrpc2.Conn
	request lint.Request
	version string
	// ctx ends with the server, and running counts the projects that have not seen that yet.
	ctx     context.Context
	running sync.WaitGroup
	exit    chan error
	// requests holds what cancels each that is being answered.
	requests sync.Map // jsonrpc2.ID → context.CancelFunc

	mutex             sync.Mutex
	started, stopping bool
	editor            protocol.ClientCapabilities
	// folders, documents and projects go by paths with their links followed. A folder maps to the editor's spelling.
	folders   map[string]string
	documents map[string]*document
	projects  map[string]*project
}

// Serve speaks the protocol until the editor says exit or closes the input. Each check is the request, with its
// paths, overlay and base filled in.
func Serve(ctx context.Context, in io.Reader, out io.Writer, request lint.Request, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{
		conn:    jsonrpc2.NewConn(jsonrpc2.NewStream(stdio{in, out}), jsonrpc2.WithCodec(codec{})),
		request: request, version: version, ctx: ctx, exit: make(chan error, 1),
		folders: map[string]string{}, documents: map[string]*document{}, projects: map[string]*project{},
	}
	defer s.running.Wait()
	defer cancel()
	s.conn.Go(ctx, s.handle)
	select {
	case err := <-s.exit:
		return err
	case <-s.conn.Done():
		return s.conn.Err()
	}
}

type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

// codec is the library's, which only comes with a handler that lets notifications overtake each other.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// handle takes the messages in their order. A notification cannot be answered, so its failure goes to the log.
func (s *server) handle(ctx context.Context, message *jsonrpc2.Request) (result any, err error) {
	isCall, method := message.IsCall(), strings.Clone(message.Method())
	defer func() {
		if recover() != nil {
			result, err = nil, internalError()
		}
		if errors.Is(err, context.Canceled) {
			result, err = nil, protocol.ErrRequestCancelled
		}
		if err != nil && !isCall {
			s.log(method + ": " + err.Error())
			err = nil
		}
	}()
	if err := s.admit(method); err != nil {
		return nil, err
	}
	return s.dispatch(ctx, message)
}

func internalError() error {
	return fmt.Errorf("internal error in %s; please report this as a bug", load.PanicSite())
}

func (s *server) admit(method string) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case method == protocol.MethodExit:
		err := ErrNoShutdown
		if s.stopping {
			err = nil
		}
		select {
		case s.exit <- err:
		default:
		}
		s.stopping = true
	case s.stopping, s.started && method == protocol.MethodInitialize:
		return jsonrpc2.ErrInvalidRequest
	case !s.started && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server is not initialized")
	case method == protocol.MethodShutdown:
		s.stopping = true
	}
	return nil
}

func (s *server) dispatch(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	switch message.Method() {
	case protocol.MethodInitialize:
		return notice(s, message, s.initialize, s.capabilities())
	case protocol.MethodInitialized:
		return notice(s, message, s.initialized, nil)
	case protocol.MethodShutdown:
		return nil, nil
	case protocol.MethodCancelRequest:
		return notice(s, message, s.cancelRequest, nil)
	case protocol.MethodTextDocumentDidOpen:
		return notice(s, message, s.didOpen, nil)
	case protocol.MethodTextDocumentDidChange:
		return notice(s, message, s.didChange, nil)
	case protocol.MethodTextDocumentDidSave:
		return notice(s, message, s.didSave, nil)
	case protocol.MethodTextDocumentDidClose:
		return notice(s, message, s.didClose, nil)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notice(s, message, s.didChangeWatchedFiles, nil)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return notice(s, message, s.didChangeFolders, nil)
	case protocol.MethodTextDocumentHover:
		return answer(ctx, s, message, s.hover)
	case protocol.MethodTextDocumentReferences:
		return answer(ctx, s, message, s.references)
	case protocol.MethodTextDocumentCodeAction:
		return answer(ctx, s, message, s.codeActions)
	case protocol.MethodWorkspaceExecuteCommand:
		return answer(ctx, s, message, s.executeCommand)
	default:
		return jsonrpc2.MethodNotFoundHandler(ctx, message)
	}
}

func paramsOf[P any](message *jsonrpc2.Request) (*P, error) {
	params := new(P)
	if len(message.Params()) == 0 {
		return params, nil
	}
	if err := protocol.Unmarshal(message.Params(), params); err != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	return params, nil
}

// notice handles a message that changes the server's state. The next is not read meanwhile.
func notice[P any](s *server, message *jsonrpc2.Request, handle func(*P), result any) (any, error) {
	params, err := paramsOf[P](message)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	handle(params)
	return result, nil
}

// answer handles a request that may wait for a check, or for the editor.
func answer[P any](
	reading context.Context, s *server, message *jsonrpc2.Request, handle func(context.Context, *P) (any, error),
) (any, error) {
	params, err := paramsOf[P](message)
	if err != nil {
		return nil, err
	}
	// The library reuses a message's context, so one derived from it may panic later. Its CancelHandler derives one.
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	s.requests.Store(message.ID(), cancel)
	defer s.requests.Delete(message.ID())
	jsonrpc2.Async(reading)
	return handle(ctx, params)
}

func (s *server) cancelRequest(params *protocol.CancelParams) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, running := s.requests.Load(id); running {
		cancel.(context.CancelFunc)()
	}
}

func (s *server) capabilities() *protocol.InitializeResult {
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: toolName, Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental),
				Save: protocol.Boolean(true),
			},
			HoverProvider: protocol.Boolean(true), ReferencesProvider: protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix},
			},
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{askForReason, sayWhatFollows}},
			Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: protocol.Boolean(true),
			}},
		},
	}
}

func (s *server) initialize(params *protocol.InitializeParams) {
	s.started, s.editor = true, params.Capabilities
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		s.addFolder(folder.URI)
	}
	//nolint:staticcheck // some editors send nothing else
	if root := params.RootURI; len(folders) == 0 && root != nil {
		s.addFolder(*root)
	}
}

func (s *server) initialized(*protocol.InitializedParams) {
	s.startFolders()
	if w := s.editor.Workspace; w != nil && w.DidChangeWatchedFiles != nil &&
		isSet(w.DidChangeWatchedFiles.DynamicRegistration) {
		go s.watchFiles()
	}
}

func isSet(flag *bool) bool { return flag != nil && *flag }

// notify drops the error, since a connection that fails ends the server.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

func (s *server) show(kind protocol.MessageType, text string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: toolName + ": " + text})
}

func (s *server) log(text string) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: text})
}

// checkOf waits for the check of the buffers as they are now. It is nil for a file that no check covers.
func (s *server) checkOf(ctx context.Context, address uri.URI) (*check, *file, error) {
	name := realPath(address)
	s.mutex.Lock()
	p := s.ownerOf(name)
	s.mutex.Unlock()
	if p == nil {
		return nil, nil, nil
	}
	c, err := p.latest(ctx)
	if c == nil || c.result == nil {
		return nil, nil, err
	}
	return c, c.fileAt(name), nil
}
