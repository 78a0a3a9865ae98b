package syntax

import (
	"bytes"

	"github.com/ownlint/ownlint/internal/value"
)

// ParseDocument reads JSON as Azure does: with comments, trailing commas, and strings of several lines.
func ParseDocument(text []byte) (*value.Value, *Error) {
	documents, err := value.ParseJSON(strictJSON(text))
	switch {
	case err != nil:
		return nil, &Error{Pos{Line: err.Line, Column: 1}, err.Cause}
	case len(documents) != 1:
		return nil, &Error{Pos{Line: 1, Column: 1}, "it must hold one JSON value"}
	default:
		return documents[0], nil
	}
}

// strictJSON keeps every value on its line.
func strictJSON(text []byte) []byte {
	out := make([]byte, 0, len(text))
	comma := -1 // the last token's place in out, if that is a comma
	for len(text) > 0 {
		size := commentSize(text)
		switch c := text[0]; {
		case size > 0:
			out = append(out, bytes.Map(blank, text[:size])...)
		case c == '"':
			out, size = appendString(out, text)
			comma = -1
		case c == ',':
			out, size, comma = append(out, c), 1, len(out)
		case c <= ' ':
			out, size = append(out, c), 1
		default:
			if comma >= 0 && (c == '}' || c == ']') {
				out[comma] = ' '
			}
			out, size, comma = append(out, c), 1, -1
		}
		text = text[size:]
	}
	return out
}

func blank(r rune) rune {
	if r == '\n' {
		return r
	}
	return ' '
}

func commentSize(text []byte) int {
	if text[0] != '/' {
		return 0
	}
	if bytes.HasPrefix(text, []byte("//")) {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	if inside, ok := bytes.CutPrefix(text, []byte("/*")); ok {
		comment, _, _ := bytes.Cut(inside, []byte("*/"))
		return min(len(text), len(comment)+len("/**/"))
	}
	return 0
}

// appendString copies the string that text begins with. The line ends in it follow it instead.
func appendString(out, text []byte) (_ []byte, size int) {
	lines := 0
	out = append(out, '"')
	for size = 1; size < len(text) && text[size] != '"'; size++ {
		switch c := text[size]; {
		case c == '\n':
			out, lines = append(out, `\n`...), lines+1
		case c == '\t':
			out = append(out, `\t`...)
		case c == '\\' && size+1 < len(text):
			size++
			out = append(out, c, text[size])
		default:
			out = append(out, c)
		}
	}
	if size == len(text) {
		return out, size
	}
	return append(append(out, '"'), bytes.Repeat([]byte("\n"), lines)...), size + 1
}
