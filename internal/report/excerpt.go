package report

import (
	"bytes"
	"regexp"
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
func excerptAt(file []byte, at graph.Location) (excerpt, bool) {
	line := lineOf(file, at.Line)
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

func lineOf(file []byte, number int) string {
	for line := range bytes.Lines(file) {
		number--
		if number == 0 {
			return string(line[:min(len(line), maxExcerptBytes)])
		}
	}
	return ""
}
