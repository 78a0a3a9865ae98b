package edit

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
)

// A Buffer is a file with the edits that have been made to it so far.
type Buffer struct {
	*File
	text string
	// changes are sorted, and none touches the next.
	changes []change
}

// A change puts text in the place of a stretch of the unchanged file.
type change struct {
	start, end int
	text       string
}

func (c change) growth() int { return len(c.text) - (c.end - c.start) }

// Buffer starts to edit the file.
func (f *File) Buffer() *Buffer { return &Buffer{File: f, text: f.Text} }

// Clone returns a buffer whose further edits leave this one alone.
func (b *Buffer) Clone() *Buffer { return &Buffer{b.File, b.text, slices.Clone(b.changes)} }

// String returns the edited text, as parsers see it.
func (b *Buffer) String() string { return b.text }

// now returns where an offset of the unchanged file has gone. It stays behind what is inserted at it.
func (b *Buffer) now(offset int) int {
	moved := offset
	for _, c := range b.changes {
		switch {
		case c.end <= offset:
			moved += c.growth()
		case c.start < offset:
			moved -= offset - c.start
		}
	}
	return moved
}

// replace takes offsets of the edited text.
func (b *Buffer) replace(start, end int, text string) {
	if b.text[start:end] == text {
		return
	}
	first, before := 0, 0
	for ; first < len(b.changes) && b.changes[first].end+before+b.changes[first].growth() < start; first++ {
		before += b.changes[first].growth()
	}
	// The changes that the stretch touches become one with it.
	from, to, last, after := start, end, first, before
	for ; last < len(b.changes) && b.changes[last].start+after <= end; last++ {
		from = min(from, b.changes[last].start+after)
		after += b.changes[last].growth()
		to = max(to, b.changes[last].end+after)
	}
	joined := change{from - before, to - after, b.text[from:start] + text + b.text[end:to]}
	b.changes = slices.Replace(b.changes, first, last, joined)
	b.text = b.text[:start] + text + b.text[end:]
}

func (b *Buffer) insert(offset int, text string) { b.replace(offset, offset, text) }

// deleteLines takes away the lines that a stretch touches.
func (b *Buffer) deleteLines(start, end int) {
	start, end = lineStart(b.text, start), lineEnd(b.text, end)
	if end < len(b.text) {
		end++
	} else if start > 0 {
		start-- // the file had no final line end, and gets none
	}
	b.replace(start, end, "")
}

// Append adds a paragraph to the end of the file, unless the file holds it.
func (b *Buffer) Append(paragraph string) {
	end := len(strings.TrimRight(b.text, "\n"))
	switch {
	case strings.Contains(b.text, paragraph):
	case end == 0:
		b.replace(0, len(b.text), paragraph+"\n")
	default:
		b.insert(end, "\n\n"+paragraph)
	}
}

// ReplaceInLine replaces the stretch of a line that swap picks. A line that this leaves blank goes.
func (b *Buffer) ReplaceInLine(number int, swap func(line string) (start, end int, text string)) {
	offset := b.now(b.offsetOf(graph.Location{Line: number}))
	line := restOfLine(b.text, offset)
	start, end, text := swap(line)
	if start < end && strings.TrimSpace(line[:start]+text+line[end:]) == "" {
		b.deleteLines(offset, offset)
	} else {
		b.replace(offset+start, offset+end, text)
	}
}

// InsertBelow adds a line below another, unless the file holds it.
func (b *Buffer) InsertBelow(number int, line string) {
	if !strings.Contains(b.text, "\n"+line+"\n") {
		b.insert(b.now(lineEnd(b.Text, b.offsetOf(graph.Location{Line: number}))), "\n"+line)
	}
}

// Edits returns the edits in the order of the file.
func (b *Buffer) Edits() []graph.TextEdit {
	var edits []graph.TextEdit
	for _, c := range b.changes {
		from, to := b.pointAt(c.start), b.pointAt(c.end)
		edits = append(edits, graph.TextEdit{
			Path: b.Name, Start: b.savedOffset(from), End: b.savedOffset(to), From: from, To: to,
			Text: strings.ReplaceAll(c.text, "\n", b.lineEnd(from.Line)),
		})
	}
	return edits
}

// Bytes returns the edited file in its own encoding.
func (b *Buffer) Bytes() ([]byte, error) {
	data, done := []byte{}, 0
	for _, edit := range b.Edits() {
		data = append(append(data, b.Saved[done:edit.Start]...), b.encode(edit.Text)...)
		done = edit.End
	}
	data = append(data, b.Saved[done:]...)
	if string(source.Decode(data)) != b.text {
		return nil, errEncoding
	}
	return data, nil
}
