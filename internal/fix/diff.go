package fix

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ownlint/ownlint/internal/source"
)

// A secret can stand on any line beside an edit, so the context holds only harmless lines. The one line that a
// hunk needs below it is shown unless it is suspect.
var (
	// shapeOnly matches a line without a value: blank, brackets, a block's header or a key.
	shapeOnly = regexp.MustCompile(`^[\s\]\[{}(),-]*$|^\s*[a-z_]+( +"[\w.-]*")* *\{\s*$|` +
		`^[\s-]*"?[\w./-]+"? *(:| =) *(true|false|\{|\[|\{\}|\[\])?,?\s*$`)
	// named matches a line whose value has a name beside it. Any other may belong to a key above it.
	named   = regexp.MustCompile(`^[\s-]*"?[\w./-]+"? *(:| =) |\{\s*\}?\s*$`)
	suspect = regexp.MustCompile(`(?i)pass|pw|secret|token|credential|auth|salt|cert|webhook|dsn|connection|` +
		`(private|api|access|master|encryption|license|ssh|\b).?key\b|\b(value|default)"? *[:=]|` +
		`[a-z0-9+/=]{24}|://\S*[@?]`)
	credential = regexp.MustCompile(`(?i)(pass(word|wd|phrase)|pwd?|dsn|connection.?string|secret|token|credential|` +
		`(private|api|access).?key)\w*\\?"?\s*[:=]|://[^/\s]*:[^/\s]*@`)
	// harmless matches a number, a reference, or the value of a key that only names or places things.
	harmless = regexp.MustCompile(`^[\s-]*"?(?:[\w./-]+"? *(?::| =) *(?:\d+|[a-z_]+(?:\.[\w-]+)+(?:\[\w*\])?)|` +
		`(?:name|namespace|kind|apiVersion|[tT]ype|path|source|identifier|bucket|engine|region)` +
		`"? *(?::| =) *"?[\w./:-]+"?),?\s*$`)
	// holdsSecrets matches a file in which any value may be one, whatever its name.
	holdsSecrets = regexp.MustCompile(`kind"?: *"?Secret\b|sensitive *= *true|kubernetes_secret`)
)

const (
	contextLines = 3
	// valueLines is how far above a line its key is looked for.
	valueLines = 30
)

// A diffLine begins with its mark: a space, a minus or a plus.
type diffLine struct {
	mark byte
	text string
	// from and to count the lines above it, in the old and in the new file.
	from, to int
}

// Diff returns the unified diff of one file, which may also move.
func Diff(from, to string, before, after []byte) string {
	var out strings.Builder
	fmt.Fprintf(&out, "diff --git %s %s\n", quotePath("a/"+from), quotePath("b/"+to))
	if from != to {
		fmt.Fprintf(&out, "rename from %s\nrename to %s\n", quotePath(from), quotePath(to))
	}
	old, edited := string(before), string(after)
	if old == edited {
		return out.String()
	}
	if strings.ContainsRune(old, 0) { // UTF-16
		old, edited = string(source.Decode(before)), string(source.Decode(after))
	}
	lines := diffLines(old, edited)
	if slices.ContainsFunc(lines, func(l diffLine) bool { return l.mark != ' ' && credential.MatchString(l.text) }) {
		return fmt.Sprintf("The edit of %s is not shown, since its lines may hold a secret.\n", quotePath(from))
	}
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", quotePath("a/"+from), quotePath("b/"+to))
	hasValues := strings.HasSuffix(from, ".tfvars") || holdsSecrets.MatchString(old)
	isSuspect := func(line diffLine) bool { return suspect.MatchString(line.text) }
	writeHunks(&out, lines, func(i int, needed bool) bool {
		text, first := lines[i].text, i
		if !named.MatchString(text) {
			first = max(0, i-valueLines)
		}
		return shapeOnly.MatchString(text) ||
			(needed || harmless.MatchString(text)) && !hasValues && !slices.ContainsFunc(lines[first:i+1], isSuspect)
	})
	return out.String()
}

func quotePath(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool {
		return r <= ' ' || r == '"' || r == '\\' || r == utf8.RuneError
	}) {
		return fmt.Sprintf("%q", name)
	}
	return name
}

func diffLines(old, edited string) (lines []diffLine) {
	from, to, done := 0, 0, 0
	add := func(mark byte, text string) {
		for line := range strings.Lines(text) {
			lines = append(lines, diffLine{mark, line, from, to})
			if mark != '+' {
				from++
			}
			if mark != '-' {
				to++
			}
		}
	}
	for _, each := range udiff.Lines(old, edited) {
		add(' ', old[done:each.Start])
		add('-', old[each.Start:each.End])
		add('+', each.New)
		done = each.End
	}
	add(' ', old[done:])
	return lines
}

// writeHunks gives each run of changes as much context as may be shown. git takes a hunk with none below it for the
// file's end, so there a stand-in takes the line's place: the hunk then fails to apply, and does not land elsewhere.
func writeHunks(out *strings.Builder, lines []diffLine, mayShow func(i int, needed bool) bool) {
	isContext := func(i int) bool {
		return i >= 0 && i < len(lines) && lines[i].mark == ' ' && mayShow(i, i > 0 && lines[i-1].mark != ' ')
	}
	for done, first := 0, 0; first < len(lines); first++ {
		if lines[first].mark == ' ' {
			continue
		}
		end, below := first, 0
		for ; end < len(lines) && (lines[end].mark != ' ' || below < 2*contextLines && isContext(end)); end++ {
			below++
			if lines[end].mark != ' ' {
				below = 0
			}
		}
		end, below = end-max(0, below-contextLines), min(below, contextLines)
		above := contextLines
		if end < len(lines) {
			above = max(below, 1) // patch, too, takes more context above than below for the file's end
		}
		start := first
		for start > done && first-start < above && isContext(start-1) {
			start--
		}
		// git takes a hunk that adds to a file's end, with no context, for one at its start.
		if below == 0 && end == len(lines) && start == first && start > done && mayShow(start-1, true) {
			start--
		}
		if below == 0 && end < len(lines) {
			lines[end].text, end = "(not shown, since it may hold a secret)\n", end+1
		}
		writeHunk(out, lines[start:end])
		done, first = end, end-1
	}
}

func writeHunk(out *strings.Builder, lines []diffLine) {
	span := func(above int, without byte) string {
		count := len(slices.DeleteFunc(slices.Clone(lines), func(l diffLine) bool { return l.mark == without }))
		return fmt.Sprintf("%d,%d", above+min(count, 1), count)
	}
	fmt.Fprintf(out, "@@ -%s +%s @@\n", span(lines[0].from, '+'), span(lines[0].to, '-'))
	for _, line := range lines {
		out.WriteString(string(line.mark) + line.text)
		if !strings.HasSuffix(line.text, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
