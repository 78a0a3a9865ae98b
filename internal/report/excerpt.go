package report

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ownlint/ownlint/graph"
)

// An excerpt is the part of a source line that is safe to show, with the span to underline.
type excerpt struct {
	text         string
	start, width int
}

const maxExcerptBytes = 400

// A secret can stand anywhere on a line, so an excerpt holds only shapes that name things: a block's
// header, a key, or a key whose value is a kind, an action or an address.
var (
	blockHeader = regexp.MustCompile(`^\s*[a-z_]+( +("[\w.-]*"|[\w-]+))* *\{`)
	namingPair  = regexp.MustCompile(
		`^[\s-]*"?(kind|apiVersion|Type|op|urn|address|rule)"? *[:=] *("[\w ./:$\[\]\\-]*"|[\w./:-]+)`)
	// A line of base64 also ends in =, but has no space on either side of it.
	bareKey = regexp.MustCompile(`^[\s-]*("[\w./-]+"|[\w./-]+)( *:| +=)`)
)

// excerptAt returns false when the line begins with none of those shapes.
func excerptAt(line string, at graph.Location) (excerpt, bool) {
	shown := ""
	for _, shape := range []*regexp.Regexp{blockHeader, namingPair, bareKey} {
		shown = shape.FindString(line)
		if shown != "" {
			break
		}
	}
	if shown == "" || at.Column > utf8.RuneCountInString(shown) {
		return excerpt{}, false
	}
	code := excerpt{text: Printable(shown), start: len(shown) - len(strings.TrimLeft(shown, " \t-"))}
	word, _, _ := strings.Cut(strings.ReplaceAll(shown[code.start:], ":", " "), " ")
	code.width = max(1, len(strings.TrimSuffix(word, "=")))
	if rest := strings.TrimSpace(line[len(shown):]); rest != "" && rest != "," {
		code.text += " …"
	}
	return code, true
}

// A lineReader splits each file once, however many findings lie in it.
type lineReader struct {
	read  func(name string, atBase bool) []byte
	files map[fileVersion][][]byte
}

type fileVersion struct {
	name   string
	atBase bool
}

func (o Options) lineReader() *lineReader { return &lineReader{o.Read, map[fileVersion][][]byte{}} }

func (r *lineReader) line(at graph.Location, atBase bool) string {
	lines, split := r.files[fileVersion{at.Path, atBase}]
	if !split {
		lines = slices.Collect(bytes.Lines(r.read(at.Path, atBase)))
		r.files[fileVersion{at.Path, atBase}] = lines
	}
	if at.Line < 1 || at.Line > len(lines) {
		return ""
	}
	line := lines[at.Line-1]
	return string(line[:min(len(line), maxExcerptBytes)])
}
