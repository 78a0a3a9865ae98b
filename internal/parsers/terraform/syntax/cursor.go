package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
)

// position counts bytes for columns, as the reader passes over nothing but ASCII before a token.
func (r *reader) position() hcl.Pos {
	return hcl.Pos{Line: r.line, Column: r.offset - r.lineStart + 1, Byte: r.offset}
}

func (r *reader) since(start hcl.Pos) hcl.Range {
	return hcl.Range{Filename: r.file, Start: start, End: r.position()}
}

// peek returns 0 at the end of the text.
func (r *reader) peek() byte {
	if r.offset == len(r.text) {
		return 0
	}
	return r.text[r.offset]
}

func (r *reader) isAt(text string) bool { return strings.HasPrefix(r.text[r.offset:], text) }

func (r *reader) take(sign byte) bool {
	if r.peek() != sign {
		return false
	}
	r.offset++
	return true
}

// sign passes over one byte.
func (r *reader) sign() hcl.Range {
	start := r.position()
	r.offset++
	return r.since(start)
}

// skipSpaces also passes over comments between /* and */.
func (r *reader) skipSpaces() {
	for r.take(' ') || r.take('\t') || r.isAt("/*") && r.skipComment() {
		continue
	}
}

func (r *reader) skipComment() bool {
	inside, _, closed := strings.Cut(r.text[r.offset+len("/*"):], "*/")
	lastLine := inside[strings.LastIndexByte(inside, '\n')+1:]
	if !closed || utf8.RuneCountInString(lastLine) < len(lastLine) {
		return false
	}
	r.offset += len("/*") + len(inside) + len("*/")
	if lastLine != inside {
		r.line, r.lineStart = r.line+strings.Count(inside, "\n"), r.offset-len(lastLine)-len("*/")
	}
	return true
}

// endsAt skips spaces, and reports whether the line's code ends or one of some signs follows.
func (r *reader) endsAt(signs string) bool {
	r.skipSpaces()
	next := r.peek()
	return r.offset == len(r.text) || next == '\n' || next == '#' || r.isAt("//") || strings.IndexByte(signs, next) >= 0
}

// skipLines passes over spaces, line ends and comments.
func (r *reader) skipLines() {
	for r.endsAt("") && r.offset < len(r.text) {
		r.offset += strings.IndexByte(r.text[r.offset:], '\n') + 1
		r.line, r.lineStart = r.line+1, r.offset
	}
}

// name returns "" where none begins.
func (r *reader) name() (string, hcl.Range) {
	start := r.position()
	r.offset += lengthOfName(r.text[r.offset:])
	return r.text[start.Byte:r.offset], r.since(start)
}

func lengthOfName(text string) int {
	for i := range len(text) {
		c := text[i]
		if isLetter := c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z'; !isLetter && (i == 0 || c != '-' && !isDigit(c)) {
			return i
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// plainText passes over the part of a string that stands for itself.
func (r *reader) plainText() string {
	start := r.offset
	for ; ; r.offset++ {
		c := r.peek()
		if c < ' ' || c > '~' || c == '"' || c == '\\' ||
			(c == '$' || c == '%') && strings.IndexByte("{$%", r.text[r.offset+1]) >= 0 {
			return r.text[start:r.offset]
		}
	}
}
