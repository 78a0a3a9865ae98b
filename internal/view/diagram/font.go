package diagram

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ownlint/ownlint/internal/prose"
)

// A font is enough to estimate how much room a text takes in Arial.
type font struct {
	size float64
	bold bool
}

var (
	headingFont = font{17, true}
	layerFont   = font{15, true}
	bandFont    = font{12, true}
	titleFont   = font{11.25, true}
	largeFont   = font{11.25, false}
	plainFont   = font{9.75, false}
	smallFont   = font{9, false}
	strongFont  = font{9, true}
)

func (f font) lineHeight() float64 { return math.Ceil(f.size * 1.25) }

func (f font) width(text string) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijl.,:;/ft !|()[]", r):
			ems += 0.3
		case strings.ContainsRune("r-*", r):
			ems += 0.37
		case strings.ContainsRune("mwMW…@%", r), r > unicode.MaxLatin1:
			ems++
		case unicode.IsUpper(r):
			ems += 0.74
		default:
			ems += 0.585
		}
	}
	if f.bold {
		ems *= 1.09
	}
	return ems * f.size
}

// longestText is far beyond any real name or message.
const longestText = 3000

func bounded(text string, longest int) string {
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

// wrap breaks a text into lines that fit: after a word or a folder where it can, and else inside one.
func (f font) wrap(text string, width float64) []string {
	var lines []string
	for text = bounded(text, longestText); text != ""; {
		end := f.fitting(text, width)
		if end < len(text) {
			end = breakBefore(text, end)
		}
		lines, text = append(lines, strings.TrimRight(text[:end], " ")), strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// fitting returns the length of the longest beginning that fits, which is at least one character.
func (f font) fitting(text string, width float64) int {
	used := 0.0
	for i, r := range text {
		used += f.width(string(r))
		if used > width && i > 0 {
			return i
		}
	}
	return len(text)
}

// breakBefore keeps a count or a wildcard with what it follows, as in "aws_s3_bucket ×3, +1" and "apps/*".
func breakBefore(text string, end int) int {
	for _, marks := range []string{" ", "/", "-_."} {
		for i := end; i > end/3; i-- {
			breaks := strings.IndexByte(marks, text[i-1]) >= 0 && text[i] != ' ' || marks == " " && text[i] == ' '
			if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[i:], " ")); breaks &&
				!strings.ContainsRune("×+*", next) {
				return i
			}
		}
	}
	return end
}

// list joins as many words as fit into some lines, and counts the others. It shows the first however long that is.
func (f font) list(heading string, words []string, width float64, lines int) string {
	const maxWords = 12
	text := ""
	for shown := min(len(words), maxWords); shown > 0; shown-- {
		text = heading + strings.Join(words[:shown], ", ")
		if shown < len(words) {
			text += ", +" + prose.Number(len(words)-shown)
		}
		if len(f.wrap(text, width)) <= lines {
			break
		}
	}
	return text
}
