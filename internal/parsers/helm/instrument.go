package helm

import (
	"iter"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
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
	return slices.Contains([]string{"if", "with", "range", "define", "block"}, a.keyword)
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
			at = closerAfter(text, start)
			if at < 0 {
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
		if letter := char | 0x20; char != '_' && char != '.' && char != '$' && char < 0x80 &&
			(letter < 'a' || letter > 'z') && (char < '0' || char > '9') {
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

// enterFile goes before the text of each file that is no partial.
const enterFile = "{{" + hooksCall + ".Enter $}}"

func instrumentFile(file *chart.File) *chart.File {
	text := instrument(string(file.Data))
	if !isPartial(file.Name) {
		text = enterFile + text
	}
	return &chart.File{Name: file.Name, Data: []byte(text)}
}

// instrument returns a template that prints the same, with the same line numbers, but that takes from the hooks the
// functions whose results would differ from run to run.
func instrument(text string) string {
	var out strings.Builder
	copied := 0
	for found := range actions(text) {
		out.WriteString(text[copied:found.start])
		out.WriteString(rerouteCalls(text[found.start:found.end]))
		copied = found.end
	}
	return out.String() + text[copied:]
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
