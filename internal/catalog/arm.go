package catalog

import (
	"strings"
	"sync"
)

// GroupContents is the field of a resource group that a deployment in complete mode sets whole.
const GroupContents = "resources"

// An ARMType holds what the schema tables do not say about a type of Azure Resource Manager.
type ARMType struct {
	// Type is the Terraform type, where the tables have none or several.
	Type string `yaml:"type"`
	// Variants lists other Terraform types, of which the first that fits is meant.
	Variants []ARMVariant `yaml:"variants"`
	// Attributes maps Terraform's names to paths, where those are not the name in camel case under properties.
	Attributes map[string]string `yaml:"attributes"`
	// Collections describes the attributes that list child resources inline.
	Collections []ARMCollection `yaml:"collections"`
	// Each is the path of a list, for an action that adds one resource for each of its entries.
	Each string `yaml:"each"`
	// Implicit types come with their parent. Declaring one without properties only gives its children a parent.
	Implicit bool `yaml:"implicit"`
	// Tracked marks a child type that complete mode deletes.
	Tracked bool `yaml:"tracked"`
}

// An ARMVariant is a Terraform type for some resources of an ARM type.
type ARMVariant struct {
	Type string `yaml:"type"`
	// When lists conditions that must all hold, as PATH=GLOB. The path scope stands for the type of the scope.
	When []string `yaml:"when"`
}

// An ARMCollection is a list of children that a deployment sets whole.
type ARMCollection struct {
	// Field is the attribute, and By the property that names an entry.
	Field string `yaml:"field"`
	By    string `yaml:"by"`
	// EmptiedBefore is the first API version that keeps the children when the list is left out. Fix is the advice
	// for an earlier one.
	EmptiedBefore string `yaml:"emptied-before"`
	Fix           string `yaml:"fix"`
}

var armTypes = sync.OnceValue(func() map[string]ARMType {
	types := map[string]ARMType{}
	for names, facts := range mustDecode[map[string]ARMType]("data/arm.yaml") {
		for name := range strings.SplitSeq(names, ",") {
			types[strings.ToLower(strings.TrimSpace(name))] = facts
		}
	}
	return types
})

// ARMTypeNamed returns the facts about a type such as Microsoft.Sql/servers, in any letter case.
func ARMTypeNamed(name string) ARMType { return armTypes()[strings.ToLower(name)] }
