package syntax

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/ownlint/ownlint/internal/limits"
)

// A scanner is a place in a text. Its methods report a fault by panicking with an *Error, which catch recovers.
type scanner struct {
	text   string
	offset int
	depth  int
	// lineStarts is empty for an expression inside a JSON string.
	lineStarts []int
}

func newScanner(text string) scanner {
	s := scanner{text: text, lineStarts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	return s
}

func catch(err **Error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}

func (s *scanner) line() int { return sort.SearchInts(s.lineStarts, s.offset+1) }

func (s *scanner) pos() Pos {
	line := s.line()
	if line == 0 {
		return Pos{}
	}
	return Pos{Line: line, Column: utf8.RuneCountInString(s.text[s.lineStarts[line-1]:s.offset]) + 1}
}

func (s *scanner) fail(format string, args ...any) {
	panic(&Error{s.pos(), fmt.Sprintf(format, args...)})
}

// nest counts a level until the function that it returns is called.
func (s *scanner) nest() func() {
	s.depth++
	if s.depth > limits.ARMNesting {
		s.fail("it nests deeper than the limit of %d levels", limits.ARMNesting)
	}
	return func() { s.depth-- }
}

func (s *scanner) rest() string { return s.text[s.offset:] }

// skipSpace passes blanks, comments and directives such as #disable-next-line, up to the end of the line.
func (s *scanner) skipSpace() {
	for s.offset < len(s.text) {
		switch rest := s.rest(); {
		case rest[0] == ' ', rest[0] == '\t', rest[0] == '\r':
			s.offset++
		case rest[0] == '#', strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			s.offset += len(line)
		case strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				s.fail("a comment is not closed")
			}
			s.offset += end + len("/**/")
		default:
			return
		}
	}
}

func (s *scanner) skipLines() {
	for s.accept("\n") {
	}
}

func (s *scanner) sees(token string) bool {
	s.skipSpace()
	return strings.HasPrefix(s.rest(), token)
}

func (s *scanner) accept(token string) bool {
	found := s.sees(token)
	if found {
		s.offset += len(token)
	}
	return found
}

// acceptBelow also finds the token at the start of a later line.
func (s *scanner) acceptBelow(token string) bool {
	start := s.offset
	s.skipLines()
	if s.accept(token) {
		return true
	}
	s.offset = start
	return false
}

func (s *scanner) expect(token string) {
	if !s.acceptBelow(token) {
		s.fail("expected %q", token)
	}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || isDigit(c) || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

// peekWord returns the name or number that comes next, or "".
func (s *scanner) peekWord() string {
	s.skipSpace()
	end := s.offset
	for end < len(s.text) && isWordByte(s.text[end]) {
		end++
	}
	return s.text[s.offset:end]
}

func (s *scanner) word() string {
	word := s.peekWord()
	if word == "" {
		s.fail("expected a name")
	}
	s.offset += len(word)
	return word
}

func (s *scanner) acceptWord(word string) bool { return s.peekWord() == word && s.accept(word) }

// list calls item for each item up to a closing token. Commas or line ends separate them.
func (s *scanner) list(closing string, item func()) {
	opened := s.offset
	for s.skipLines(); !s.accept(closing); s.skipLines() {
		if s.rest() == "" {
			s.offset = opened
			s.fail("the closing %q is missing", closing)
		}
		item()
		if !s.acceptBelow(",") && !s.sees("\n") && !s.sees(closing) && s.rest() != "" {
			s.fail("expected a comma, a new line or %q", closing)
		}
	}
}
