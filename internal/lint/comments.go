package lint

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

var (
	directive = regexp.MustCompile(`(?:^|\s|\{\{)(?:#|//|/\*)+\s*ownlint:ignore\b[ \t]*([\w,-]*)(.*?)(?:\*/.*)?$`)
	// Whatever looks meant as a date is taken, so that a misspelt one cannot make an exception last for ever.
	expiry = regexp.MustCompile(`(?i)\(?\bexpires(?:[=: ] ?["']?(\d+[./-]\w+[./-]\d+)["']?\)?|=(\S+))`)
)

// Comments returns the exceptions that are written in the files that the graph points into:
//
//	# ownlint:ignore RULE[,RULE...] [expires=YYYY-MM-DD] REASON
func (r *Result) Comments() []rules.Exception { return r.Head.comments() }

// commentedAmong returns the files that may hold an exception. It leaves out what was fetched: its authors do not
// approve for the user.
func commentedAmong(files []string, reader *load.Reader) []string {
	holdsOne := func(reader *load.Reader, file string) bool {
		text, _ := reader.Read(file) // a file that cannot be read is a gap already
		return bytes.Contains(text, []byte("ownlint:ignore"))
	}
	return load.Sift(reader, "comments", slices.DeleteFunc(slices.Clone(files), graph.IsFetched), holdsOne)
}

func (s Side) comments() (exceptions []rules.Exception) {
	for _, file := range s.commented() {
		text, _ := s.tree.Read(file)
		exceptions = append(exceptions, parseComments(file, string(text))...)
	}
	return exceptions
}

// parseComments returns the exceptions in one file.
func parseComments(file, text string) []rules.Exception {
	var exceptions []rules.Exception
	lines := strings.Split(text, "\n")
	extent := func(at graph.Location) (first, last int) { return extentOf(lines, at) }
	for i, line := range lines {
		match := directive.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		exception := rules.Exception{Position: value.Position{File: file, Line: i + 1}}
		if date := expiry.FindStringSubmatch(match[2]); date != nil {
			exception.Expires = date[1] + date[2]
		}
		exception.Reason = strings.Trim(expiry.ReplaceAllString(match[2], ""), " \t:,;-")
		target, live := targetOf(lines, i)
		exception.Target, exception.Extent = target+1, extent
		exception.Covers = func(at graph.Location) bool {
			return live && at.Path == file && DeclarationHolds(lines, at, target+1)
		}
		for exception.Rule = range strings.SplitSeq(strings.Trim(match[1], ","), ",") {
			exceptions = append(exceptions, exception)
		}
	}
	return exceptions
}

func isCode(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && !slices.ContainsFunc([]string{"#", "//", "/*", "---", "{{/*", "{{-"}, func(mark string) bool {
		return strings.HasPrefix(line, mark)
	})
}

// deadCode matches the start of a declaration that is commented out: a block's header, or a manifest's first key.
var deadCode = regexp.MustCompile(
	`^\s*(?:#|//|/\*)*\s*(?:[a-z_]+(?: +"[^"]*")+ *\{|(?:- +)?(?:apiVersion|kind|Type|name): +\S+\s*$)`)

// targetOf returns the index of the line that the comment at an index is about. A comment above dead code
// does not slide on to what follows. Indented, it is still about the declaration that it stands in.
func targetOf(lines []string, index int) (target int, live bool) {
	target = codeLineFrom(lines, index)
	for i := index + 1; i <= target; i++ {
		line := strings.TrimSpace(lines[i])
		opensComment := strings.HasPrefix(line, "/*") && !strings.Contains(line, "*/")
		if !isCode(line) && (deadCode.MatchString(line) || opensComment) {
			return index, indentOf(lines[index]) > 0
		}
	}
	return target, true
}

// codeLineFrom returns the index of the first line of code at or below an index.
func codeLineFrom(lines []string, index int) int {
	for index < len(lines)-1 && !isCode(lines[index]) {
		index++
	}
	return index
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// DeclarationHolds reports whether a line belongs to the declaration at a place.
func DeclarationHolds(lines []string, at graph.Location, line int) bool {
	first, last := extentOf(lines, at)
	return first > 0 && first <= line && line <= last
}

// extentOf returns the first and last line of the declaration at a place. A declaration ends at
// a document separator, or where the text returns to the left of it or closes or repeats its level.
func extentOf(lines []string, at graph.Location) (top, last int) {
	top = at.Line
	if at.Top > 0 {
		top = min(at.Top, at.Line)
	}
	if top < 1 || top > len(lines) {
		return 0, 0
	}
	top = codeLineFrom(lines, top-1) + 1
	first := strings.TrimSpace(lines[top-1])
	// The keys of a YAML document all stand at its own level. A block's or a list entry's stand deeper.
	siblingsBelong := at.Top > 0 && !strings.HasPrefix(first, "- ") && !strings.HasSuffix(first, "{")
	for i, text := range lines[top:] {
		depth := indentOf(text) - indentOf(lines[top-1])
		if strings.HasPrefix(text, "---") || isCode(text) && (depth < 0 || depth == 0 && !siblingsBelong) {
			return top, max(top+i, at.Line)
		}
	}
	return top, len(lines)
}
