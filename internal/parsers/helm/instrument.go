package helm

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// hooksCall reaches a render's [hooks] from any scope of a template. lookup is the one function of
// Helm's engine that calls back into its user.
const hooksCall = `(lookup "` + hooksAPIVersion + `" "" "" "-").hooks`

// renamed maps functions that only later versions of Helm have to their equivalents.
var renamed = map[string]string{"mustToYaml": "toYaml", "mustToToml": "toToml"}

// An action is the text between a template's delimiters, without trim marks and outer spaces.
type action struct {
	start, end int
	keyword    string
}

var keywords = map[string]bool{
	"if": true, "range": true, "with": true, "define": true, "block": true, "end": true,
	"else": true, "template": true, "break": true, "continue": true,
}

func (a action) opensBlock() bool {
	return a.keyword == "if" || a.keyword == "with" || a.repeats()
}

// repeats is true for the blocks whose body can run any number of times.
func (a action) repeats() bool {
	return a.keyword == "range" || a.keyword == "define" || a.keyword == "block"
}

const spaces = " \t\r\n"

// actions yields the actions of a template but for comments. It stops at one that is not closed.
func actions(text string) iter.Seq[action] {
	return func(yield func(action) bool) {
		for at := 0; ; {
			open := strings.Index(text[at:], "{{")
			if open < 0 {
				return
			}
			start := at + open + len("{{")
			if len(text) > start+1 && text[start] == '-' && isSpace(text[start+1]) {
				start++
			}
			start = len(text) - len(strings.TrimLeft(text[start:], spaces))
			if at = closerAfter(text, start); at < 0 {
				return
			}
			inner := text[start:at]
			if size := len(inner); size > 1 && inner[size-1] == '-' && isSpace(inner[size-2]) {
				inner = inner[:size-1]
			}
			found := action{start: start, end: start + len(strings.TrimRight(inner, spaces))}
			if word := inner[:wordEnd(inner, 0)]; keywords[word] {
				found.keyword = word
			}
			if !strings.HasPrefix(inner, "/*") && !yield(found) {
				return
			}
		}
	}
}

func closerAfter(text string, at int) int {
	if strings.HasPrefix(text[at:], "/*") {
		size := strings.Index(text[at:], "*/")
		if size < 0 {
			return -1
		}
		at += size
	}
	for at < len(text) {
		if strings.HasPrefix(text[at:], "}}") {
			return at
		}
		at = tokenEnd(text, at)
	}
	return -1
}

func isSpace(char byte) bool { return strings.IndexByte(spaces, char) >= 0 }

func wordEnd(text string, at int) int {
	for at < len(text) {
		char := text[at]
		if letter := char | 0x20; char != '_' && char != '.' && char != '$' && char < 0x80 && (letter < 'a' || letter > 'z') && (char < '0' || char > '9') {
			break
		}
		at++
	}
	return at
}

// tokenEnd passes a quoted literal, a word with its fields, or one other character.
func tokenEnd(text string, at int) int {
	quote := text[at]
	if quote != '"' && quote != '`' && quote != '\'' {
		return max(wordEnd(text, at), at+1)
	}
	for at++; at < len(text) && text[at] != quote; at++ {
		if text[at] == '\\' && quote != '`' {
			at++
		}
	}
	return min(at+1, len(text))
}

// operandEnd passes spaces and then one argument.
func operandEnd(text string, at int) int {
	at = len(text) - len(strings.TrimLeft(text[at:], spaces))
	for depth := 0; at < len(text); at = tokenEnd(text, at) {
		switch char := text[at]; {
		case depth == 0 && (char == ')' || char == '|' || isSpace(char)):
			return at
		case char == '(':
			depth++
		case char == ')':
			depth--
		}
	}
	return at
}

var assignment = regexp.MustCompile(`^\$\w*\s*(:?)=`)

// instrument returns a template that prints the same, with the same line numbers, but that reports to
// the hooks what its loops and named templates print, and takes from them the functions that are random,
// slow or unbounded. When wary, and in a named template that calls itself, it has every value weighed
// before anything walks or prints it.
func instrument(text string, wary bool) string {
	type block struct {
		action
		// piece is the index of the piece that charges for the block's text.
		piece int
	}
	var pieces []string
	var open []block
	copied, loops, recursive := 0, 0, recursiveSpans(text)
	for found := range actions(text) {
		for len(recursive) > 0 && recursive[0].end < found.start {
			recursive = recursive[1:]
		}
		inner, weighs := text[found.start:found.end], wary || len(recursive) > 0 && recursive[0].start < found.start
		if weighs {
			inner = weighOperands(inner)
		}
		pieces = append(pieces, text[copied:found.start], rerouteCalls(inner))
		copied = found.end
		switch {
		case found.opensBlock():
			open, pieces = append(open, block{found, len(pieces)}), append(pieces, "")
			if found.keyword == "range" {
				loops++
			}
		case found.keyword == "end" && len(open) > 0:
			closed := open[len(open)-1]
			if open = open[:len(open)-1]; closed.repeats() {
				pieces[closed.piece] = "}}{{" + hooksCall + ".Pass " + strconv.Itoa(found.start-closed.end)
			}
			if closed.keyword == "range" {
				loops--
			}
		case found.keyword == "" && inner != "":
			pieces = append(pieces, watcherOf(inner, loops > 0 || weighs))
		}
	}
	return strings.Join(append(pieces, text[copied:]), "")
}

// watcherOf returns the end of a pipeline whose value could grow without bound.
func watcherOf(pipeline string, mayRepeat bool) string {
	var assigned []string
	if pipeline[0] == '$' {
		assigned = assignment.FindStringSubmatch(pipeline)
	}
	pipe := "|"
	if strings.HasSuffix(pipeline, pipe) {
		pipe = "" // Go's templates allow a pipe to nothing
	}
	switch {
	case assigned == nil && mayRepeat:
		return pipe + hooksCall + ".Print"
	case assigned != nil && assigned[1] == "":
		return pipe + hooksCall + ".Hold"
	default:
		return ""
	}
}

func rerouteCalls(pipeline string) string {
	var out strings.Builder
	copied, startsCommand := 0, true
	for at := 0; at < len(pipeline); {
		end := tokenEnd(pipeline, at)
		token := pipeline[at:end]
		name, fields, chained := strings.Cut(token, ".")
		replacement := renamed[token]
		switch {
		case token == "tpl":
			if operand := operandEnd(pipeline, end); strings.Trim(pipeline[end:operand], spaces) != "" {
				replacement, end = "tpl ("+hooksCall+".Nested "+rerouteCalls(pipeline[end:operand])+")", operand
			}
		case startsCommand && mayMultiply(token, pipeline, end):
			replacement = hooksCall + `.Multiply "` + token + `"`
		case hookedFunctions[name] == nil:
		case chained:
			replacement = "(" + hooksCall + `.Call "` + name + `").` + fields
		case startsCommand:
			replacement = hooksCall + `.Call "` + name + `"`
		default:
			replacement = "(" + hooksCall + `.Call "` + name + `")`
		}
		if replacement != "" {
			out.WriteString(pipeline[copied:at] + replacement)
			copied = end
		}
		if !isSpace(token[0]) {
			startsCommand = token == "(" || token == "|" || token == "=" || keywords[token]
		}
		at = end
	}
	if copied == 0 {
		return pipeline
	}
	return out.String() + pipeline[copied:]
}
