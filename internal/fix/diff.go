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

// A secret can stand on any line beside an edit, so the context holds only lines that cannot have one.
var (
	// shapeOnly matches a line without a value: blank, brackets, a block's header or a key.
	shapeOnly = regexp.MustCompile(`^[\s\]\[{}(),-]*$|^\s*[a-z_]+( +"[\w.-]*")* *\{\s*$|` +
		`^[\s-]*"?[\w./-]+"? *(:| =) *(true|false|\{|\[|\{\}|\[\])?,?\s*$|^\s*\{\{-? *(end|else) *-?\}\}\s*$`)
	// plainPair matches a key with one short word or reference. Its group is the key.
	plainPair  = regexp.MustCompile(`^[\s-]*"?([\w./-]+)"? *(?::| =) *"?[\w./-]{0,40}"?,?\s*$`)
	mayBeOpen  = regexp.MustCompile(`(?i)pass|pwd|secret|token|credential|key$|auth|salt|cert|^(value|default)$`)
	credential = regexp.MustCompile(
		`(?i)(pass(word|wd|phrase)|secret|token|credential|(private|api|access).?key)\w*\\?"?\s*[:=]|://[^/\s]*:[^/\s]*@`)
	// holdsSecrets matches a file in which any value may be one, whatever its key.
	holdsSecrets = regexp.MustCompile(`kind"?: *"?Secret\b|sensitive *= *true|kubernetes_secret`)
)

// Diff returns the unified diff of one file, which may also move. It applies with git and with patch.
func Diff(from, to string, before, after []byte) string {
	header := fmt.Sprintf("diff --git a/%s b/%s\n", from, to)
	if from != to {
		header += fmt.Sprintf("rename from %s\nrename to %s\n", from, to)
	}
	old, edited := string(before), string(after)
	if !utf8.Valid(before) {
		old, edited = string(source.Decode(before)), string(source.Decode(after))
	}
	// The edits are those of the two texts, so they fit.
	diff, _ := udiff.ToUnifiedDiff("a/"+from, "b/"+to, old, udiff.Lines(old, edited), udiff.DefaultContextLines)
	hasValues := strings.HasSuffix(from, ".tfvars") || holdsSecrets.MatchString(old)
	var hunks []*udiff.Hunk
	for _, hunk := range diff.Hunks {
		if slices.ContainsFunc(hunk.Lines, func(l udiff.Line) bool {
			return l.Kind != udiff.Equal && credential.MatchString(l.Content)
		}) {
			return fmt.Sprintf("The edit of %s is not shown, since its lines may hold a secret.\n", from)
		}
		hunks = append(hunks, split(hunk, func(line string) bool { return isHarmless(line, hasValues) })...)
	}
	diff.Hunks = hunks
	return header + diff.String()
}

func isHarmless(line string, hasValues bool) bool {
	pair := plainPair.FindStringSubmatch(line)
	return shapeOnly.MatchString(line) || pair != nil && !hasValues && !mayBeOpen.MatchString(pair[1])
}

// split cuts a hunk at each line of context that may not be shown.
func split(hunk *udiff.Hunk, mayShow func(string) bool) (parts []*udiff.Hunk) {
	part := &udiff.Hunk{FromLine: hunk.FromLine, ToLine: hunk.ToLine}
	from, to := hunk.FromLine, hunk.ToLine
	for _, line := range hunk.Lines {
		if line.Kind != udiff.Insert {
			from++
		}
		if line.Kind != udiff.Delete {
			to++
		}
		if line.Kind != udiff.Equal || mayShow(line.Content) {
			part.Lines = append(part.Lines, line)
			continue
		}
		parts, part = append(parts, balanced(part)), &udiff.Hunk{FromLine: from, ToLine: to}
	}
	return slices.DeleteFunc(append(parts, part), func(part *udiff.Hunk) bool {
		return !slices.ContainsFunc(part.Lines, isChange)
	})
}

func isChange(line udiff.Line) bool { return line.Kind != udiff.Equal }

// balanced drops context above a hunk until it has no more than below, since patch takes that for the file's end.
func balanced(hunk *udiff.Hunk) *udiff.Hunk {
	above, below := slices.IndexFunc(hunk.Lines, isChange), 0
	for above >= 0 && !isChange(hunk.Lines[len(hunk.Lines)-1-below]) {
		below++
	}
	extra := max(0, above-max(below, 1))
	return &udiff.Hunk{FromLine: hunk.FromLine + extra, ToLine: hunk.ToLine + extra, Lines: hunk.Lines[extra:]}
}
