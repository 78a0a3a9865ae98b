package prose

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the choice that is the fewest edits from word, and whether it is near enough to
// be a slip of the keyboard.
func Nearest(word string, choices []string) (string, bool) {
	best, fewest := "", -1
	for _, choice := range choices {
		edits := levenshtein.Distance(strings.ToLower(word), strings.ToLower(choice), nil)
		if fewest < 0 || edits < fewest {
			best, fewest = choice, edits
		}
	}
	return best, fewest >= 0 && fewest <= max(2, len(word)/2)
}

// Hint returns the end of a message about a wrong word: the nearest choice, or else all of them.
func Hint(word string, choices []string) string {
	if nearest, ok := Nearest(word, choices); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return "; choose from " + strings.Join(choices, ", ")
}

// YAMLHint returns the end of a message about a syntax error, when its line or the one before shows
// damage from an editor or from pasting. YAML parsers do not name those causes.
func YAMLHint(text []byte, errorLine int) string {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		switch {
		case number < errorLine-1:
		case number > errorLine:
			return ""
		case bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")):
			return "; indent with spaces, not tabs"
		case bytes.ContainsRune(line, '\u00a0'):
			return "; replace the non-breaking space with a plain one"
		case bytes.HasPrefix(line, []byte("```")):
			return "; remove the Markdown fence"
		case bytes.HasPrefix(line, []byte("<<<<<<<")), bytes.HasPrefix(line, []byte("=======")):
			return "; settle the merge conflict"
		}
	}
	return ""
}
