package terraform

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// extraArguments returns the extra_arguments blocks that apply to terraform apply. A block takes the place of an
// included one with its label.
func (u *terragruntUnit) extraArguments() []*lang.Value {
	var labels []string
	byLabel := map[string]*lang.Value{}
	for _, c := range u.merged {
		for _, terraform := range c.blocks("terraform") {
			for _, block := range terraform.Body.Blocks {
				if block.Type == "extra_arguments" {
					labels = lists.AppendNew(labels, labelOf(block))
					byLabel[labelOf(block)] = c.env.Body(block.Body)
				}
			}
		}
	}
	blocks := lists.Map(labels, func(label string) *lang.Value { return byLabel[label] })
	return lists.Filter(blocks, func(block *lang.Value) bool {
		commands := block.Field("commands").Export("")
		return commands.IsOpen() || slices.Contains(commands.Texts(), "apply")
	})
}

// addEnvironment takes the TF_VAR_ variables of a map.
func (ev *evaluator) addEnvironment(variables *lang.Value) {
	ev.inputs = append(ev.inputs, func(name string) *lang.Value {
		if v := variables.Field("TF_VAR_" + name); !v.IsNull() {
			return v
		}
		return nil
	})
}

// variableFlag matches -var and -var-file, with their value or before it.
var variableFlag = regexp.MustCompile(`(?s)^--?var(-file)?(=.*)?$`)

// addArguments takes the variables that one extra_arguments block passes on the command line.
func (ev *evaluator) addArguments(block *lang.Value) {
	var arguments []string
	for _, name := range []string{"TF_CLI_ARGS", "TF_CLI_ARGS_plan", "TF_CLI_ARGS_apply"} {
		if line, known := block.Field("env_vars", name).Draft(); known {
			arguments = append(arguments, strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(line))...)
		}
	}
	listed := block.Field("arguments")
	if listed.IsOpen() {
		ev.gap(graph.Gap{At: ev.at, Cause: "the extra arguments are unknown", Fix: stateIt, ValueOnly: true})
		ev.addUnknownInputs()
	}
	arguments = append(arguments, lists.Map(listed.Items(), (*lang.Value).KeyText)...)
	for i, argument := range arguments {
		flag := variableFlag.FindStringSubmatch(argument)
		if flag == nil {
			continue
		}
		given, joined := strings.CutPrefix(flag[2], "=")
		if !joined && i+1 < len(arguments) {
			given = arguments[i+1]
		}
		name, text, _ := strings.Cut(given, "=")
		switch {
		case flag[1] != "":
			ev.addNamedVarFile(given, false)
		case value.HasStandIn(name):
			ev.addUnknownInputs()
		default:
			ev.addInputs(func() *lang.Value { return lang.Map(map[string]*lang.Value{name: lang.FromDraft(text)}) })
		}
	}
	for _, list := range []string{"required_var_files", "optional_var_files"} {
		for _, item := range block.Field(list).Items() {
			ev.addNamedVarFile(item.KeyText(), list == "optional_var_files")
		}
	}
}

func (ev *evaluator) addNamedVarFile(name string, optional bool) {
	file, inside := inTree(ev.home, name)
	switch {
	case !inside || value.HasStandIn(name):
		ev.gap(graph.Gap{At: ev.at, Cause: "the name of a file of inputs is unknown", Fix: stateIt, ValueOnly: true})
		ev.addUnknownInputs()
	case !optional || ev.IsFile(file):
		ev.addVarFiles(file)
	}
}

func (ev *evaluator) addUnknownInputs() { ev.addInputs(func() *lang.Value { return lang.Unknown("") }) }
