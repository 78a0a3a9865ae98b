package lsp

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/ownlint/ownlint/internal/source"
)

// The protocol counts lines from 0, ends them at \n, \r\n or \r, and counts columns in UTF-16 code units.

// offsetOf returns the byte at a position. One past the end of its line, or of the text, means that end.
func offsetOf(text []byte, at protocol.Position) int {
	offset := 0
	for range at.Line {
		end := bytes.IndexAny(text[offset:], "\r\n")
		if end < 0 {
			return len(text)
		}
		offset += end + 1
		if bytes.HasPrefix(text[offset-1:], []byte("\r\n")) {
			offset++
		}
	}
	for units := 0; units < int(at.Character) && offset < len(text) && text[offset] != '\r' && text[offset] != '\n'; {
		letter, size := utf8.DecodeRune(text[offset:])
		units, offset = units+utf16.RuneLen(letter), offset+size
	}
	return offset
}

func widthOf(text string) (units uint32) {
	for _, letter := range text {
		units += uint32(utf16.RuneLen(letter))
	}
	return units
}

// linesOf takes a file in any encoding that ownlint reads.
func linesOf(data []byte) []string { return strings.Split(string(source.Decode(data)), "\n") }

// endOf returns the position after the first bytes of a file.
func endOf(start []byte) protocol.Position {
	lines := linesOf(start)
	return protocol.Position{Line: uint32(len(lines) - 1), Character: widthOf(lines[len(lines)-1])}
}

// The shapes that name a declaration, by the first of which that fits it is underlined.
var shapes = []*regexp.Regexp{
	// resource "aws_db_instance" "orders" {
	regexp.MustCompile(`^([\w-]+(?: +(?:"[^"]*"|[\w-]+))*) *\{`),
	// resource orders 'Microsoft.Sql/servers@2021-11-01' = {
	regexp.MustCompile(`^(\w+ +\w+ +'[^']*')`),
	// kind: Deployment, or only the key before a map or a list
	regexp.MustCompile(`^((?:"[^"]*"|[\pL\w./-]+) *[:=] *(?:"[^"]*"|'[^']*'|[^\s,#{}\[\]]+))`),
	regexp.MustCompile(`^("[^"]*"|[\pL\w./-]+) *[:=]`),
}

// spanAt returns what begins at a column of a line. Columns count characters from 1.
func spanAt(lines []string, line, column int) protocol.Range {
	text := lines[line]
	rest := text
	for ; column > 1 && rest != ""; column-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	if strings.TrimSpace(rest) == "" {
		rest = text
	}
	rest = strings.TrimLeft(rest, " \t")
	if item, isItem := strings.CutPrefix(rest, "- "); isItem {
		rest = strings.TrimLeft(item, " \t")
	}
	start, span := widthOf(text[:len(text)-len(rest)]), strings.TrimRight(rest, " \t")
	for _, shape := range shapes {
		if match := shape.FindStringSubmatch(rest); match != nil {
			span = match[1]
			break
		}
	}
	return protocol.Range{
		Start: protocol.Position{Line: uint32(line), Character: start},
		End:   protocol.Position{Line: uint32(line), Character: start + widthOf(span)},
	}
}

// follow returns where a line of one version of a file lies in another. In the part that differs, it goes by the
// lines that each version has once: it keeps its distance from the one above, and does not pass the one below.
func follow(from, to []string, line int) int {
	line = max(0, min(line, len(from)-1))
	if len(from) == len(to) && from[line] == to[line] {
		return line
	}
	above, below := 0, 0
	for above < min(len(from), len(to)) && from[above] == to[above] {
		above++
	}
	for below < min(len(from), len(to))-above && from[len(from)-1-below] == to[len(to)-1-below] {
		below++
	}
	switch {
	case line < above:
		return line
	case line >= len(from)-below:
		return line + len(to) - len(from)
	}
	nearest := func(step int) (here, there int) {
		for here = line; here >= 0 && here < len(from); here += step {
			if there = onlyIndex(to, from[here]); there >= 0 && onlyIndex(from, from[here]) >= 0 {
				return here, there
			}
		}
		return 0, -1
	}
	moved := line
	if here, there := nearest(-1); there >= 0 {
		moved += there - here
	}
	if _, there := nearest(1); there >= 0 {
		return min(moved, there)
	}
	return min(moved, len(to)-1)
}

func onlyIndex(lines []string, line string) int {
	first := slices.Index(lines, line)
	if first < 0 || slices.Contains(lines[first+1:], line) {
		return -1
	}
	return first
}
