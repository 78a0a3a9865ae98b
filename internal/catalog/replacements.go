package catalog

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
)

// The traits of an argument in the tables of replacements.
const (
	TraitBlock     = "block"
	TraitUnordered = "unordered"
	TraitComputed  = "computed"
	TraitSecret    = "secret"
	TraitAnyCase   = "any-case"
)

// The edits that do not depend on particular values.
const (
	EditChanged = "*>*"
	EditAdded   = ">*"
	EditRemoved = "*>"
	EditGrows   = "grows"
	EditShrinks = "shrinks"
)

// The tables that `make catalog` writes by asking the providers, and from CloudFormation's schemas.
var (
	//go:embed data/schema/aws-replacements.tsv
	awsReplacements table
	//go:embed data/schema/google-replacements.tsv
	googleReplacements table
	//go:embed data/schema/azurerm-replacements.tsv
	azureReplacements table
	//go:embed data/schema/cloudformation-replacements.tsv
	cloudFormationReplacements table
)

// An Argument is a setting of a type of which some edits force a replacement.
type Argument struct {
	// Name has dots between nested blocks.
	Name string
	// Block is true for a nested block, whose own arguments are Inner.
	Block bool
	Inner []*Argument
	// Unordered is true for a set, Secret for a value that the provider hides, and AnyCase when letter case makes
	// no difference.
	Unordered, Secret, AnyCase bool
	// Computed is true when the cloud chooses the value of the argument if it is not set.
	Computed bool
	// Default is what the provider sets otherwise.
	Default string
	// Transitions lists the changes of value that replace. Grows and Shrinks say that a larger or a smaller value does.
	Transitions    []Transition
	Grows, Shrinks bool
}

// A Transition is a change from any of some values to any of others. They are patterns in lower case, and the empty
// one stands for an argument that is not set. It is written A|B>C|D.
type Transition struct{ From, To []string }

// maxTransitions is the number of bits that the graph has for them.
const maxTransitions = 31

func isEdit(text string) bool {
	return text == EditGrows || text == EditShrinks || strings.Count(text, ">") == 1
}

func (a *Argument) setEdits(edits []string) {
	a.Transitions, a.Grows, a.Shrinks = nil, slices.Contains(edits, EditGrows), slices.Contains(edits, EditShrinks)
	for _, edit := range edits {
		from, to, ok := strings.Cut(strings.ToLower(edit), ">")
		if ok && len(a.Transitions) < maxTransitions {
			a.Transitions = append(a.Transitions, Transition{strings.Split(from, "|"), strings.Split(to, "|")})
		}
	}
}

// ReplacesOnAnyChange reports whether the verdict is the same for all values.
func (a *Argument) ReplacesOnAnyChange() bool {
	return slices.ContainsFunc(a.Transitions, func(t Transition) bool { return t.From[0] == "*" && t.To[0] == "*" })
}

func replacementRows(name string) []schemaRow {
	return rowsOf(name, awsReplacements, googleReplacements, azureReplacements, cloudFormationReplacements)
}

// The columns of the tables of replacements, after the type.
const (
	columnArgument = iota + 1
	columnTraits
	columnDefault
	columnEdits
)

// IsGenerated reports whether the tables of replacements have a Terraform or CloudFormation type.
func IsGenerated(name string) bool { return len(replacementRows(name)) > 0 }

// FixedArguments joins the generated rows of a Terraform or CloudFormation type with written ones. An argument of
// always replaces on any change of value, unless it is generated. One of when has just the edits listed there.
func FixedArguments(name string, always []string, when map[string][]string) []*Argument {
	var top []*Argument
	byName := map[string]*Argument{}
	add := func(argument *Argument) *Argument {
		byName[argument.Name] = argument
		if block := byName[argument.Name[:max(0, strings.LastIndex(argument.Name, "."))]]; block != nil && block.Block {
			block.Inner = append(block.Inner, argument)
		} else {
			top = append(top, argument)
		}
		return argument
	}
	for _, row := range replacementRows(name) {
		has := func(trait string) bool { return slices.Contains(row.list(columnTraits), trait) }
		add(&Argument{
			Name: row.cell(columnArgument), Default: row.cell(columnDefault), Block: has(TraitBlock),
			Unordered: has(TraitUnordered), Secret: has(TraitSecret), AnyCase: has(TraitAnyCase),
			Computed: has(TraitComputed),
		}).setEdits(strings.Split(row.cell(columnEdits), ";"))
	}
	for _, attribute := range always {
		if byName[attribute] == nil {
			add(&Argument{Name: attribute}).setEdits([]string{EditChanged})
		}
	}
	for _, attribute := range slices.Sorted(maps.Keys(when)) {
		if byName[attribute] == nil {
			add(&Argument{Name: attribute})
		}
		byName[attribute].setEdits(when[attribute])
	}
	return top
}

// findFixed lets the configuration's list for replace stand in for the generated rows.
func (t *Type) findFixed() {
	generated, always := t.Kind, t.Replace
	if t.OwnReplace != nil {
		generated = ""
	} else if IsGenerated(t.Kind) && slices.Equal(always, t.row.list(columnForceNew)) {
		always = nil // the generated rows take the published list in, and correct it
	}
	// A resource stays where it was made, even if its name is global.
	if t.Kind != t.Provider.AccountType {
		always = slices.Concat(always, t.Provider.Account, t.Provider.ResourceGroup)
	}
	if t.Regional && t.Provider.RegionScopesNames {
		always = append(slices.Clip(always), t.Provider.RegionSetting)
	}
	t.Fixed = FixedArguments(generated, always, t.ReplaceWhen)
}
