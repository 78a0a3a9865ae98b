// Package edit changes HCL, YAML, JSON and chart templates in place. It parses a declaration only to find where
// things are, and replaces the least text that will do, so comments, order, quoting and layout stay.
//
// Each operation makes sure that something is so, and does nothing where it is already. It fails, with a reason for
// the user, where it cannot be sure of the result.
package edit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
)

// The reasons why an operation fails.
var (
	ErrComputed = errors.New("the setting is computed, and is not written out")
	ErrShared   = errors.New("the place is shared through a YAML anchor")
	ErrLayout   = errors.New("the declaration is not written in a form that can be edited safely")
	ErrConflict = errors.New("the units that share the place need different edits")
	errEncoding = errors.New("the line holds bytes that are not valid in the file's encoding")
)

// A File is the unchanged content of one file. Places always refer to it, whatever has been edited since.
type File struct {
	Name string
	// Saved holds the bytes on disk, and Text the same as parsers see them.
	Saved []byte
	Text  string

	// wide is the byte order of UTF-16, and nil for UTF-8.
	wide              byteOrder
	lines, savedLines func() []int
	hcl               func() *hclsyntax.Body
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// NewFile takes the bytes of a file as they are saved.
func NewFile(name string, saved []byte) *File {
	f := &File{Name: name, Saved: saved, Text: string(source.Decode(saved))}
	switch {
	case bytes.HasPrefix(saved, []byte{0xFF, 0xFE}):
		f.wide = binary.LittleEndian
	case bytes.HasPrefix(saved, []byte{0xFE, 0xFF}):
		f.wide = binary.BigEndian
	}
	f.lines = sync.OnceValue(func() []int { return lineStarts(f.Text) })
	f.savedLines = sync.OnceValue(f.findSavedLines)
	f.hcl = sync.OnceValue(func() *hclsyntax.Body { return parseHCL(f.Text) })
	return f
}

func lineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// Line returns a line without its end, or "" when there is none of that number.
func (f *File) Line(number int) string {
	if number < 1 || number > len(f.lines()) {
		return ""
	}
	return restOfLine(f.Text, f.lines()[number-1])
}

func (f *File) offsetOf(at graph.Location) int {
	line := min(max(at.Line, 1), len(f.lines()))
	return advance(f.Text, f.lines()[line-1], at.Column-1)
}

// advance moves on by some characters, and stays on the line.
func advance(text string, offset, characters int) int {
	for ; characters > 0 && offset < len(text) && text[offset] != '\n'; characters-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

func (f *File) pointAt(offset int) graph.Point {
	line, _ := slices.BinarySearch(f.lines(), offset+1)
	return graph.Point{Line: line, Column: 1 + utf8.RuneCountInString(f.Text[f.lines()[line-1]:offset])}
}

// savedRune reads one character of the saved bytes.
func (f *File) savedRune(offset int) (r rune, size int) {
	if f.wide == nil {
		return utf8.DecodeRune(f.Saved[offset:])
	}
	if offset+2 > len(f.Saved) {
		return utf8.RuneError, len(f.Saved) - offset
	}
	r = rune(f.wide.Uint16(f.Saved[offset:]))
	if utf16.IsSurrogate(r) && offset+4 <= len(f.Saved) {
		return utf16.DecodeRune(r, rune(f.wide.Uint16(f.Saved[offset+2:]))), 4
	}
	return r, 2
}

func (f *File) findSavedLines() []int {
	starts := map[rune][]int{}
	first := 0
	for offset := 0; offset < len(f.Saved); {
		r, size := f.savedRune(offset)
		if r == '\uFEFF' && offset == 0 {
			first = size
		}
		offset += size
		if r == '\n' || r == '\r' {
			starts[r] = append(starts[r], offset)
		}
	}
	if len(starts['\n']) == 0 {
		return append([]int{first}, starts['\r']...)
	}
	return append([]int{first}, starts['\n']...)
}

func (f *File) savedOffset(at graph.Point) int {
	offset := f.savedLines()[min(at.Line, len(f.savedLines()))-1]
	for range at.Column - 1 {
		_, size := f.savedRune(offset)
		offset += size
	}
	return offset
}

// lineEnd returns how a line is ended on disk. The last line goes by the one above it.
func (f *File) lineEnd(line int) string {
	starts := f.savedLines()
	if len(starts) == 1 {
		return "\n"
	}
	above := f.Saved[:starts[min(line, len(starts)-1)]]
	for _, end := range []string{"\r\n", "\r"} {
		if bytes.HasSuffix(above, f.encode(end)) {
			return end
		}
	}
	return "\n"
}

func (f *File) encode(text string) []byte {
	if f.wide == nil {
		return []byte(text)
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = f.wide.AppendUint16(data, unit)
	}
	return data
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func restOfLine(text string, offset int) string {
	line, _, _ := strings.Cut(text[offset:], "\n")
	return line
}

func lineEnd(text string, offset int) int { return offset + len(restOfLine(text, offset)) }

// indentAt returns the blanks that begin the line of an offset.
func indentAt(text string, offset int) string {
	line := restOfLine(text, lineStart(text, offset))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indented puts an indent before each line of a text but the first, and those that are empty.
func indented(text, indent string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 && line != "" {
			lines[i] = indent + line
		}
	}
	return strings.Join(lines, "\n")
}
