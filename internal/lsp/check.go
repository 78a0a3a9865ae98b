package lsp

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A check is one run over a project, with the buffers as they were when it began.
type check struct {
	// ctx ends with the next edit.
	ctx     context.Context
	root    string
	folders map[string]string
	buffers map[string]*buffer

	// result is nil when there is an error.
	result      *lint.Result
	err         error
	diagnostics map[string][]diagnostic
	files       sync.Map // path on disk → *file
	fixes       sync.Map // *analyzers.Finding → []lint.Fix
}

// A buffer is a document, with the text of it that the check reads.
type buffer struct {
	document
	checked []byte
	// broken is set when the document's own text does not parse, and the last sound one is checked.
	broken *syntaxError
}

type syntaxError struct {
	line  int
	cause string
}

// run puts the last sound text in the place of each buffer that does not parse. So its findings stay, in every file,
// and what it declares is not taken for deleted.
func (c *check) run(request lint.Request) {
	defer func() {
		if recover() != nil {
			c.result, c.err = nil, internalError()
		}
	}()
	for name, b := range c.buffers {
		if !bytes.Equal(b.text, b.sound) {
			if err := yamlError(name, b.text); err != nil && yamlError(name, b.sound) == nil {
				b.fallBack(syntaxError{err.Line, err.Cause})
			}
		}
	}
	request.FindingsOnly = true
	for again := true; again && c.ctx.Err() == nil; {
		c.close()
		request.Overlay = map[string][]byte{}
		for name, b := range c.buffers {
			request.Overlay[name] = append([]byte{}, b.checked...) // nil would take the file away
		}
		c.result, c.err = lint.Run(c.ctx, request)
		again = false
		for name, cause := range c.syntaxErrors() {
			if b := c.buffers[name]; b != nil && b.fallBack(cause) {
				again = true
			}
		}
	}
	if c.ctx.Err() != nil {
		return
	}
	unparsed := c.syntaxErrors()
	for name, b := range c.buffers {
		if _, broken := unparsed[name]; !broken {
			b.sound = b.checked
		}
	}
	c.diagnose()
}

// fallBack reports whether the text to check has changed. When the older text does not parse either, it has no
// advantage, and the buffer's own is checked after all.
func (b *buffer) fallBack(cause syntaxError) bool {
	was := b.checked
	if b.broken == nil && b.sound != nil && !bytes.Equal(b.sound, b.text) {
		b.checked, b.broken = b.sound, &cause
	} else {
		b.checked, b.broken, b.sound = b.text, nil, nil
	}
	return !bytes.Equal(was, b.checked)
}

// syntaxErrors returns the first in each file, by its path on disk. Any fault of the configuration counts as one.
func (c *check) syntaxErrors() map[string]syntaxError {
	found := map[string]syntaxError{}
	if err, ok := errors.AsType[*value.PositionError](c.err); ok {
		name := filepath.FromSlash(err.File)
		if !filepath.IsAbs(name) {
			name = filepath.Join(c.root, name)
		}
		found[name] = syntaxError{err.Line, err.Message}
	}
	if c.result == nil {
		return found
	}
	for _, gap := range c.result.Head.Gaps() {
		if gap.Code == graph.Unparsed {
			if name, ok := c.result.Workspace.Tree.OnDisk(gap.At.Path); ok && found[name].cause == "" {
				found[name] = syntaxError{gap.At.Line, gap.Reason()}
			}
		}
	}
	return found
}

func (c *check) close() {
	if c.result != nil {
		c.result.Close()
	}
}

// A file is one that the check points into.
type file struct {
	path string
	uri  uri.URI
	// buffer is nil for a file that is not open.
	buffer *buffer
	// data is what the check read, checked are its lines, and shown are those in the editor.
	data           []byte
	exists         bool
	checked, shown []string
}

// fileAt takes a path on disk.
func (c *check) fileAt(name string) *file {
	if known, ok := c.files.Load(name); ok {
		return known.(*file)
	}
	f := &file{path: name, uri: spelled(c.folders, name), buffer: c.buffers[name]}
	if b := f.buffer; b != nil {
		f.uri, f.data, f.exists = b.uri, b.checked, true
	} else {
		f.data, f.exists = c.readDisk(name)
	}
	f.checked = linesOf(f.data)
	f.shown = f.checked
	if f.isBroken() {
		f.shown = linesOf(f.buffer.text)
	}
	c.files.Store(name, f)
	return f
}

func (c *check) readDisk(name string) ([]byte, bool) {
	data, err := source.ReadDiskFile(name, -1)
	return data, !errors.Is(err, fs.ErrNotExist)
}

func (f *file) isBroken() bool { return f.buffer != nil && f.buffer.broken != nil }

// fileOf takes a path of the graph. It is nil for a file that is not on disk, such as one of a git revision.
func (c *check) fileOf(name string) *file {
	if onDisk, ok := c.result.Workspace.Tree.OnDisk(name); ok {
		return c.fileAt(onDisk)
	}
	return nil
}

// rangeOf returns what the editor shows now of a place in the checked text.
func (f *file) rangeOf(at graph.Location) protocol.Range {
	return spanAt(f.shown, follow(f.checked, f.shown, at.Line-1), at.Column)
}

// locate also takes a place at the base, and gives the spot where its line is or was.
func (c *check) locate(at graph.Location, atBase bool) (*file, protocol.Range) {
	f := c.fileOf(at.Path)
	if f == nil {
		return nil, protocol.Range{}
	}
	if atBase {
		at.Line = follow(linesOf(c.result.Read(at.Path, true)), f.checked, at.Line-1) + 1
	}
	return f, f.rangeOf(at)
}
