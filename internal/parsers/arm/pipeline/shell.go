package pipeline

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	cliCommand = regexp.MustCompile(
		`\baz +(deployment +(?:group|sub|mg|tenant)|group +deployment|stack +(?:group|sub|mg)) +(?:create\b|\x00)`)
	cmdlet = regexp.MustCompile(
		`(?i)\b(?:New|Set)-Az(?:ureRm)?(?:ResourceGroup|Subscription|ManagementGroup|Tenant)?Deployment(Stack)?\b`)
	// inert matches what comes before a command that is only shown or is commented out.
	inert = regexp.MustCompile(`(?i)(^|\s)(#|//|::|rem\s)|\b(echo|printf|write-\w+)\s[^;&|]*$`)
	// captured is the start of a command whose output a script keeps, as in out=$(az ...).
	captured = regexp.MustCompile(`\$\(\s*(az |New-Az)`)
	// optionLine is a line that goes on with a command in a folded YAML string.
	optionLine = regexp.MustCompile(`^-{1,2}[A-Za-z]`)
)

// commandLines finds the calls of the Azure CLI and of Azure PowerShell.
func commandLines(text string, vars variables) (commands []Command) {
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		if !strings.Contains(strings.ToLower(lines[i]), "az") {
			continue
		}
		line, count := joinContinued(lines[i:])
		line = vars.expand(captured.ReplaceAllString(line, " $1"))
		for _, found := range []*Command{cliIn(line), cmdletIn(line)} {
			if found != nil {
				found.Line = i + 1
				commands = append(commands, *found)
			}
		}
		i += count - 1
	}
	return commands
}

// joinContinued returns the first logical line, and how many lines it takes.
func joinContinued(lines []string) (string, int) {
	var parts []string
	folded := false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		parts = append(parts, strings.TrimRight(line, "\\`^"))
		if parts[i] != line || i+1 == len(lines) {
			continue
		}
		next := strings.TrimSpace(lines[i+1])
		folded = optionLine.MatchString(next) || folded && assignment.MatchString(next)
		if !folded {
			break
		}
	}
	return strings.Join(parts, " "), len(parts)
}

// after returns the match of a command's name and the words that follow it, or nil.
func after(name *regexp.Regexp, line string) (match, arguments []string) {
	at := name.FindStringIndex(line)
	if at == nil || inert.MatchString(line[:at[0]]) {
		return nil, nil
	}
	return name.FindStringSubmatch(line), words(line[at[1]:])
}

func cliIn(line string) *Command {
	match, arguments := after(cliCommand, line)
	if match == nil {
		return nil
	}
	c := &Command{Mode: Incremental}
	if strings.HasPrefix(match[1], "stack") {
		c.Mode = DetachAll
	}
	for option, values := range options(arguments) {
		if option == "-p" || option == "--parameters" {
			for _, word := range values {
				c.addParameters(word)
			}
		} else {
			c.set(option, strings.Join(values[:min(1, len(values))], ""))
		}
	}
	return c
}

// ownOptions are those of the cmdlets that are no parameters of the template.
var ownOptions = []string{
	"name", "location", "force", "verbose", "debug", "erroraction", "errorvariable", "asjob", "confirm", "tag",
	"denysettingsmode", "managementgroupid", "deploymentdebugloglevel", "skiptemplateparameterprompt",
}

func cmdletIn(line string) *Command {
	match, arguments := after(cmdlet, line)
	if match == nil {
		return nil
	}
	c := &Command{Mode: Incremental}
	if match[1] != "" {
		c.Mode = DetachAll
	}
	for option, values := range options(arguments) {
		text := strings.Join(values[:min(1, len(values))], "")
		switch name := plain(option); {
		case name == "templateparameterobject":
			c.addParameters(Unknown)
		case !c.set(option, text) && !slices.Contains(ownOptions, name):
			c.override(name, text)
		}
	}
	return c
}

// options yields each option with the words up to the next.
func options(arguments []string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for i, word := range arguments {
			if !optionLine.MatchString(word) {
				continue
			}
			values := arguments[i+1:]
			if next := slices.IndexFunc(values, optionLine.MatchString); next >= 0 {
				values = values[:next]
			}
			if option, attached, found := strings.Cut(word, "="); found {
				word, values = option, append([]string{attached}, values...)
			}
			if !yield(word, values) {
				return
			}
		}
	}
}

// words splits a command's arguments, up to the end of the command. A backslash stays, since it may be a path's.
func words(line string) (all []string) {
	var word []rune
	quote, begun := rune(0), false
	for _, r := range line + " " {
		switch ends := strings.ContainsRune("|;&>)`", r) || r == '#' && !begun; {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word = append(word, r)
		case r == '"', r == '\'':
			quote, begun = r, true
		case !ends && !unicode.IsSpace(r):
			word, begun = append(word, r), true
		default:
			if begun {
				all, word, begun = append(all, string(word)), nil, false
			}
			if ends {
				return all
			}
		}
	}
	if len(word) > 0 { // the whole command was in quotes, whose end came in this word
		all = append(all, strings.TrimSpace(string(word)))
	}
	return all
}
