package pipeline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

var deployingStep = regexp.MustCompile(`(?i)^(azure/(arm-deploy|bicep-deploy)|BicepDeploy|` +
	`AzureResourceManagerTemplateDeployment|AzureResourceGroupDeployment)@`)

// steps finds the actions of GitHub and the tasks of Azure Pipelines that deploy a template.
func steps(node *value.Value, vars variables) (commands []Command) {
	if name := node.Get("uses").Or(node.Get("task")); deployingStep.MatchString(name.Raw()) {
		c := stepOf(node.Get("with").Or(node.Get("inputs")), vars)
		c.Line = name.Line()
		return []Command{c}
	}
	for _, item := range node.Items() {
		commands = append(commands, steps(item, vars)...)
	}
	for _, item := range node.Fields() {
		commands = append(commands, steps(item, vars)...)
	}
	return commands
}

func stepOf(inputs *value.Value, vars variables) Command {
	c, deletesGroups := Command{Mode: Incremental}, false
	for name, input := range inputs.Fields() {
		text := strings.TrimSpace(vars.expand(input.Raw()))
		switch word := plain(text); plain(name) {
		case "type":
			if word == "deploymentstack" {
				c.Mode = Harsher(c.Mode, DetachAll)
			}
		case "operation", "action":
			c.rehearsal = c.rehearsal || !strings.HasPrefix(word, "create") && !strings.Contains(word, Unknown)
		case "additionalarguments":
			c.rehearsal = c.rehearsal || slices.Contains(words(text), "--what-if")
		case "actiononunmanageresourcegroups":
			deletesGroups = word == "delete"
		case "parameters":
			c.addInput(text)
		case "overrideparameters":
			for option, values := range options(words(text)) {
				c.override(strings.TrimLeft(option, "-"), strings.Join(values, " "))
			}
		default:
			c.set(name, text)
		}
	}
	if deletesGroups && c.Mode == DeleteResources {
		c.Mode = DeleteAll
	}
	return c
}

var yamlKey = regexp.MustCompile(`^\w+:\s`)

// addInput takes words as on a command line, or an object in JSON or YAML.
func (c *Command) addInput(text string) {
	if strings.HasPrefix(text, "{") || yamlKey.MatchString(text) {
		c.addParameters("{" + text)
		return
	}
	for _, word := range words(text) {
		c.addParameters(word)
	}
}
