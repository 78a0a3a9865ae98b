// Package prose words counts, lists and "did you mean", and keeps users' text from acting as markup.
package prose

import (
	"fmt"
	"strconv"
	"strings"
)

// Number groups the digits of a count.
func Number(count int) string {
	digits := strconv.Itoa(count)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count spells a number of things, as in "1,204 units".
func Count(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return Number(count) + " " + noun
}

// List joins the first few words with commas, and counts the others.
func List(words []string, most int) string {
	if len(words) > most {
		return strings.Join(words[:most], ", ") + " and " + Number(len(words)-most) + " more"
	}
	return strings.Join(words, ", ")
}

// Series is List for a sentence: "and" comes before the last word.
func Series(words []string, most int) string {
	if last := len(words) - 1; last > 0 && last < most {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return List(words, most)
}

// Markdown keeps one line of text from becoming markup or another cell.
func Markdown(text string) string {
	var out strings.Builder
	inWord := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] >= 'a' && text[i] <= 'z' || text[i] >= '0' && text[i] <= '9')
	}
	for i, r := range text {
		switch {
		case r == '<', r == '>', r == '&':
			fmt.Fprintf(&out, "&#%d;", r)
		case strings.ContainsRune("\\`*[]|~$#", r), r == '_' && (!inWord(i-1) || !inWord(i+1)):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
