// Package pipeline finds the commands that deploy ARM templates in scripts and CI files. It reads them as text.
package pipeline

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// Unknown takes the place of a variable whose value the file does not give.
const Unknown = "\x00"

// A Mode says what a deployment does with what has left the template.
type Mode string

// The modes, as the configuration spells them.
const (
	Incremental     Mode = "incremental"
	DetachAll       Mode = "detach-all"
	Complete        Mode = "complete"
	DeleteResources Mode = "delete-resources"
	DeleteAll       Mode = "delete-all"
)

// Harsher returns the mode that deletes more.
func Harsher(a, b Mode) Mode {
	order := []Mode{Incremental, DetachAll, Complete, DeleteResources, DeleteAll}
	if slices.Index(order, b) > slices.Index(order, a) {
		return b
	}
	return a
}

// A Command is one deployment. Any of its texts may hold [Unknown].
type Command struct {
	Line                          int
	Template, Group, Subscription string
	ParameterFiles                []string
	// Overrides is keyed in lower case. Its values may be secrets.
	Overrides map[string]string
	Mode      Mode
	// rehearsal is true for validate and what-if, which deploy nothing.
	rehearsal bool
}

// IsScript reports whether a file may hold commands.
func IsScript(file string) bool {
	return load.HasExtension(file, ".sh", ".bash", ".zsh", ".azcli", ".ps1", ".psm1", ".cmd", ".bat", ".mk", ".yml",
		".yaml", ".groovy") || buildFile.MatchString(file)
}

var buildFile = regexp.MustCompile(`(?i)(^|/)(gnumakefile|makefile|justfile|jenkinsfile)$`)

// In is the query for the commands of one file.
type In string

// Answer implements load.Query.
func (f In) Answer(r *load.Reader) []Command {
	file := string(f)
	data, _ := r.Read(file) // what cannot be read is not known to be infrastructure
	if !mentionsAzure(data) {
		return nil
	}
	if load.HasExtension(file, ".yml", ".yaml") {
		return commandsIn(string(data), r.Document(file).Body)
	}
	return commandsIn(string(data), nil)
}

// commandsIn takes a file's text, and its document if it is YAML.
func commandsIn(text string, document *value.Value) []Command {
	vars := variablesIn(text, document != nil)
	commands := slices.Concat(commandLines(text, vars), steps(document, vars))
	commands = slices.DeleteFunc(commands, func(c Command) bool { return c.rehearsal })
	slices.SortStableFunc(commands, func(a, b Command) int { return cmp.Compare(a.Line, b.Line) })
	return commands
}

func mentionsAzure(text []byte) bool {
	return slices.ContainsFunc([]string{"az ", "-Az", "-az", "zure/", "AzureResource", "BicepDeploy"},
		func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// set applies an option, under the name that any of the tools has for it, and reports whether it is one.
func (c *Command) set(option, text string) bool {
	word := plain(text)
	switch plain(option) {
	case "f", "templatefile", "template", "csmfile":
		c.Template = text
	case "templateparameterfile", "parametersfile", "csmparametersfile":
		c.addParameters(text)
	case "g", "resourcegroup", "resourcegroupname":
		c.Group = text
	case "subscription", "subscriptionid":
		c.Subscription = text
	case "u", "templateuri", "s", "templatespec", "templatespecid", "csmfilelink":
		c.Template = "://" // no file of the repository
	case "mode", "deploymentmode", "actiononunmanage", "aou":
		c.Mode = cmp.Or(modes[word], c.Mode)
		c.rehearsal = c.rehearsal || strings.HasPrefix(word, "validat")
	case "deleteall", "deleteresources":
		c.Mode = Harsher(c.Mode, modes[plain(option)])
	case "actiononunmanageresources":
		if word == "delete" {
			c.Mode = Harsher(c.Mode, DeleteResources)
		}
	case "w", "whatif":
		c.rehearsal = c.rehearsal || text == ""
	default:
		return false
	}
	return true
}

var modes = map[string]Mode{
	"complete": Complete, "detachall": DetachAll, "deleteresources": DeleteResources, "deleteall": DeleteAll,
}

func plain(word string) string { return strings.ToLower(strings.ReplaceAll(word, "-", "")) }

var (
	assignment = regexp.MustCompile(`(?s)^(\w+)=(.*)$`)
	inlineKey  = regexp.MustCompile(`(\w+)\\?["']?\s*:`)
)

// addParameters takes a file, KEY=VALUE, or inline JSON.
func (c *Command) addParameters(word string) {
	switch match := assignment.FindStringSubmatch(word); {
	case match != nil && strings.HasPrefix(match[2], "@"): // the content of a file
		c.override(match[1], Unknown)
	case match != nil:
		c.override(match[1], match[2])
	case strings.HasPrefix(strings.TrimSpace(word), "{"):
		for _, key := range inlineKey.FindAllStringSubmatch(word, -1) {
			if key[1] != "value" {
				c.override(key[1], Unknown)
			}
		}
	case word != "":
		c.ParameterFiles = append(c.ParameterFiles, strings.TrimPrefix(word, "@"))
	}
}

func (c *Command) override(name, text string) {
	if c.Overrides == nil {
		c.Overrides = map[string]string{}
	}
	c.Overrides[strings.ToLower(name)] = text
}
