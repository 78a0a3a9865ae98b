package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ownlint/ownlint/internal/lists"
)

// The commands that follow an action's edit.
const (
	// askForReason puts the cursor where an exception's reason goes. The protocol has no prompt.
	askForReason = "ownlint.askForReason"
	// sayWhatFollows shows what a fix leaves to the user, such as the step after the next apply.
	sayWhatFollows = "ownlint.sayWhatFollows"
)

// An edit is what an action does to one file.
type edit struct {
	file    *file
	changes []protocol.TextEdit
	// movesTo is set instead of changes for a file that gets another path.
	movesTo *file
}

func (s *server) codeActions(ctx context.Context, params *protocol.CodeActionParams) (any, error) {
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return nil, nil
	}
	c, f, err := s.checkOf(ctx, params.TextDocument.URI)
	if c == nil {
		return nil, err
	}
	inRange := lists.Filter(c.diagnostics[f.path], func(d diagnostic) bool {
		return d.finding != nil && params.Range.Start.Line <= d.Range.End.Line &&
			d.Range.Start.Line <= params.Range.End.Line
	})
	var actions []*protocol.CodeAction
	for _, d := range inRange {
		fixes, err := c.fixesFor(ctx, d.finding)
		if err != nil {
			return nil, err
		}
		for _, fix := range fixes {
			if action := s.fixAction(c, d, fix); action != nil {
				actions = append(actions, action)
			}
		}
	}
	for _, d := range inRange {
		if title, e, cursor := s.exceptionFor(c, d); title != "" {
			if action := s.action(title, d, e); action != nil {
				action.Command = s.moveCursor(e.file, cursor)
				actions = append(actions, action)
			}
		}
	}
	return lists.Map(lists.Group(actions, func(a *protocol.CodeAction) string { return a.Title }),
		func(same []*protocol.CodeAction) *protocol.CodeAction { return same[0] }), nil
}

// action is nil when a file's text is not the one that was checked, or the editor cannot create or move a file.
func (s *server) action(title string, d diagnostic, edits ...edit) *protocol.CodeAction {
	var can protocol.WorkspaceEditClientCapabilities
	if w := s.editor.Workspace; w != nil && w.WorkspaceEdit != nil {
		can = *w.WorkspaceEdit
	}
	lacks := func(operation protocol.ResourceOperationKind) bool {
		return !isSet(can.DocumentChanges) || !slices.Contains(can.ResourceOperations, operation)
	}
	plain, versioned := map[uri.URI][]protocol.TextEdit{}, []protocol.DocumentChange{}
	for _, e := range edits {
		switch {
		case e.file.isBroken(), !e.file.exists && lacks(protocol.ResourceOperationKindCreate),
			e.movesTo != nil && lacks(protocol.ResourceOperationKindRename):
			return nil
		case e.movesTo != nil:
			versioned = append(versioned, &protocol.RenameFile{
				Kind: "rename", OldURI: e.file.uri, NewURI: e.movesTo.uri,
			})
			continue
		case !e.file.exists:
			versioned = append(versioned, &protocol.CreateFile{Kind: "create", URI: e.file.uri})
		}
		change := &protocol.TextDocumentEdit{}
		change.TextDocument.URI = e.file.uri
		if e.file.buffer != nil {
			change.TextDocument.Version = &e.file.buffer.version
		}
		for i := range e.changes {
			change.Edits = append(change.Edits, &e.changes[i])
		}
		plain[e.file.uri], versioned = e.changes, append(versioned, change)
	}
	action := &protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{d.Diagnostic},
		Edit: &protocol.WorkspaceEdit{Changes: plain},
	}
	if isSet(can.DocumentChanges) {
		action.Edit = &protocol.WorkspaceEdit{DocumentChanges: versioned}
	}
	return action
}

// moveCursor is no command for an editor that cannot do that. The diagnostic of the missing reason leads there too.
func (s *server) moveCursor(f *file, to protocol.Position) protocol.Command {
	target, err := protocol.Marshal(protocol.Location{URI: f.uri, Range: protocol.Range{Start: to, End: to}})
	if w := s.editor.Window; err != nil || w == nil || w.ShowDocument == nil || !w.ShowDocument.Support {
		return protocol.Command{}
	}
	return protocol.Command{Title: "Type the reason", Command: askForReason, Arguments: []protocol.LSPAny{target}}
}

func (s *server) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (any, error) {
	is := func(command string, argument any) bool {
		return params.Command == command && len(params.Arguments) == 1 &&
			protocol.Unmarshal(params.Arguments[0], argument) == nil
	}
	var (
		target protocol.Location
		text   string
	)
	switch {
	case is(askForReason, &target) && target.URI.IsFile():
		_, err := s.conn.Call(ctx, protocol.MethodWindowShowDocument,
			&protocol.ShowDocumentParams{URI: target.URI, TakeFocus: new(true), Selection: &target.Range}, nil)
		return nil, err
	case is(sayWhatFollows, &text):
		s.show(protocol.MessageTypeInfo, text)
		return nil, nil
	default:
		return nil, jsonrpc2.ErrInvalidParams
	}
}
