package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/source"
)

// fixesFor tries a finding's fixes once, since editors ask each time that the cursor moves.
func (c *check) fixesFor(ctx context.Context, finding *analyzers.Finding) ([]lint.Fix, error) {
	if known, ok := c.fixes.Load(finding); ok {
		return known.([]lint.Fix), nil
	}
	trying, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()
	fixes := c.result.Fixes(trying, []analyzers.Finding{*finding})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if trying.Err() != nil {
		return nil, protocol.ErrContentModified
	}
	c.fixes.Store(finding, fixes)
	return fixes, nil
}

// fixAction is nil for a fix that the editor cannot make, or cannot show as refused.
func (s *server) fixAction(c *check, d diagnostic, fix lint.Fix) *protocol.CodeAction {
	if fix.IsEmpty() {
		docs := s.editor.TextDocument
		if fix.Refusal == "" || docs == nil || docs.CodeAction == nil || !isSet(docs.CodeAction.DisabledSupport) {
			return nil
		}
		return &protocol.CodeAction{
			Title: "Fix " + d.finding.Rule, Kind: new(protocol.CodeActionKindQuickFix),
			Disabled: protocol.CodeActionDisabled{Reason: report.Printable(fix.Refusal)},
		}
	}
	edits, ok := c.editsOf(fix)
	if !ok {
		return nil
	}
	action := s.action("Fix "+d.finding.Rule+": "+report.Printable(fix.Title), d, edits...)
	if action == nil {
		return nil
	}
	action.IsPreferred = new(true)
	if remarks := lists.Filter(append([]string{fix.Refusal}, fix.Then...),
		func(r string) bool { return r != "" }); remarks != nil {
		text, _ := protocol.Marshal(report.Printable(strings.Join(remarks, "; "))) // a string always encodes
		action.Command = protocol.Command{
			Title: "What follows", Command: sayWhatFollows, Arguments: []protocol.LSPAny{text},
		}
	}
	return action
}

// editsOf fails when a file on disk is no longer what the fix was made for.
func (c *check) editsOf(fix lint.Fix) (edits []edit, ok bool) {
	for _, inFile := range lists.Group(fix.Edits, func(e graph.TextEdit) string { return e.Path }) {
		f := c.fileOf(inFile[0].Path)
		if f == nil || string(source.Decode(f.data)) != string(c.result.Read(inFile[0].Path, false)) {
			return nil, false
		}
		edits = append(edits, edit{file: f, changes: lists.Map(inFile, func(e graph.TextEdit) protocol.TextEdit {
			span := protocol.Range{Start: endOf(f.data[:e.Start]), End: endOf(f.data[:e.End])}
			return protocol.TextEdit{Range: span, NewText: e.Text}
		})})
	}
	for _, move := range fix.Moves {
		from, to := c.fileOf(move.From), c.fileOf(move.To)
		if from == nil || to == nil {
			return nil, false
		}
		edits = append(edits, edit{file: from, movesTo: to})
	}
	return edits, true
}
