package pipeline

import (
	"regexp"
	"strings"
)

// variables holds the values of the variables that a file sets exactly once, by their names in lower case.
type variables map[string]string

var (
	shellVariable = regexp.MustCompile(
		`(?m)(?:^|[;)]|\bthen)[ \t]*(?:(?:export|readonly|local|set) +|\[\w+\] *)?\$?(\w+) *[:?+]?= *([^\n]*)`)
	yamlVariable = regexp.MustCompile(`(?m)^[ \t]*(?:- +name: *([\w.]+)\s+value|([\w.]+)): +([^\n]*)`)
	loopVariable = regexp.MustCompile(`(?i)\b(?:for(?:each)?[ (]+\$?|read +(?:-\w+ +)*)(\w+)`)
	plainValue   = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|([^\s"';` + "`" + `]*))\s*(?:#.*)?$`)
	// use matches the variables of GitHub Actions, Azure Pipelines, make, shells and PowerShell, and the output of
	// a command.
	use = regexp.MustCompile(`\$\{\{ *(?:(?:env|variables)\.([\w.]+)|.*?) *\}\}|\$\(([\w.]+)\)|\$\{(\w+)\}|` +
		`\$(?:env:)?(\w+)|%(\w+)%|\$\{[^}]*\}|\$\([^()]*\)|\{\{.*?\}\}`)
)

func variablesIn(text string, isYAML bool) variables {
	vars := variables{}
	add := func(name, written string) {
		name = strings.ToLower(name)
		text := Unknown
		if match := plainValue.FindStringSubmatch(written); match != nil {
			text = match[1] + match[2] + match[3]
		}
		if earlier, again := vars[name]; again && earlier != text {
			text = Unknown
		}
		vars[name] = text
	}
	for _, match := range shellVariable.FindAllStringSubmatch(text, -1) {
		add(match[1], match[2])
	}
	for _, match := range loopVariable.FindAllStringSubmatch(text, -1) {
		add(match[1], Unknown)
	}
	if isYAML {
		for _, match := range yamlVariable.FindAllStringSubmatch(text, -1) {
			add(match[1]+match[2], match[3])
		}
	}
	return vars
}

// A value may use variables in turn, to this depth and size.
const (
	maxExpansions = 3
	maxValueBytes = 1 << 10
)

func (v variables) expand(text string) string { return v.expandTo(text, maxExpansions) }

func (v variables) expandTo(text string, depth int) string {
	return use.ReplaceAllStringFunc(text, func(written string) string {
		name := strings.ToLower(strings.Join(use.FindStringSubmatch(written)[1:], ""))
		if name == "true" || name == "false" { // PowerShell's
			return name
		}
		set, known := v[name]
		if !known || depth == 0 || len(set) > maxValueBytes || strings.Count(set, "$") > 2*maxExpansions {
			return Unknown
		}
		return v.expandTo(set, depth-1)
	})
}
