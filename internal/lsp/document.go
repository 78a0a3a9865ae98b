package lsp

import (
	"bytes"
	"slices"
	"text/template/parse"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A document is a file that the editor has open. Its texts are replaced, and never modified.
type document struct {
	uri     uri.URI
	version int32
	text    []byte
	// sound is the last text that parsed, or nil. It stands in for one that does not.
	sound []byte
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	name := realPath(item.URI)
	if name == "" {
		return
	}
	s.documents[name] = &document{
		uri: item.URI, version: item.Version, text: []byte(item.Text), sound: []byte(item.Text),
	}
	if root := s.rootOf(name); root != "" {
		s.start(root)
	} else {
		s.log(name + " is not checked: it lies in no git repository and no workspace folder")
	}
	s.touched(name)
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	name := realPath(params.TextDocument.URI)
	doc := s.documents[name]
	if doc == nil {
		return
	}
	for _, event := range params.ContentChanges {
		switch change := event.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.text = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			start := offsetOf(doc.text, change.Range.Start)
			end := max(start, offsetOf(doc.text, change.Range.End))
			doc.text = slices.Concat(doc.text[:start], []byte(change.Text), doc.text[end:])
		}
	}
	doc.version = params.TextDocument.Version
	for _, p := range s.projectsReading(name) {
		p.bufferChanged()
	}
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.touched(realPath(params.TextDocument.URI))
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	name := realPath(params.TextDocument.URI)
	delete(s.documents, name)
	s.stopUnused()
	s.touched(name)
}

// touched also looks at the disk again, for the editors that watch no files.
func (s *server) touched(name string) {
	for _, p := range s.projectsReading(name) {
		p.diskChanged()
		p.bufferChanged()
	}
}

// yamlError is nil for YAML, JSON or a Go template that parses, and for files of other kinds. The check itself
// cannot tell: a manifest that is broken may pass for no infrastructure, and so for a delete.
func yamlError(name string, text []byte) *value.SyntaxError {
	if !load.HasExtension(name, ".yaml", ".yml", ".json", ".tpl", ".gotmpl") {
		return nil
	}
	_, errs := value.ParseYAML(text)
	if len(errs) == 0 || bytes.Contains(text, []byte("{{")) && isTemplate(text) {
		return nil
	}
	return errs[0]
}

func isTemplate(text []byte) bool {
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	_, err := tree.Parse(string(text), "", "", map[string]*parse.Tree{})
	return err == nil
}
