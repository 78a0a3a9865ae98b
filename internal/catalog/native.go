package catalog

import (
	"strings"
	"sync"
)

// A NativeType maps a type of a cloud's own API to the common form.
type NativeType struct {
	// Type is the Terraform type, where the schema tables lack it.
	Type string `yaml:"type"`
	// Attributes maps Terraform's names to property paths, where they differ by more than letter case.
	Attributes map[string]string `yaml:"attributes"`
	// Untagged types take no tags, although their Terraform twin does.
	Untagged bool `yaml:"untagged"`
	// CopyWhen lists more properties with which a resource holds no data of its own.
	CopyWhen []string `yaml:"copy-when"`
	// Replace lists the properties that cannot change in place, although the type's schema does not say so.
	Replace []string `yaml:"replace"`
	// Template is the property with which a nested stack names its template.
	Template string `yaml:"template"`
	// Inert types stand for nothing in the cloud.
	Inert bool `yaml:"inert"`
	// SideEffects is true for types that run code during an update.
	SideEffects bool `yaml:"side-effects"`
}

var nativeTypes = sync.OnceValue(func() map[string]NativeType {
	types := map[string]NativeType{}
	for names, facts := range mustDecode[map[string]NativeType]("data/native.yaml") {
		for name := range strings.SplitSeq(names, ",") {
			types[strings.ToLower(strings.TrimSpace(name))] = facts
		}
	}
	return types
})

// Native returns the facts about a CloudFormation type or a Pulumi token, in any letter case.
func Native(name string) NativeType { return nativeTypes()[strings.ToLower(name)] }

// A ManagedKind says how a kind of Kubernetes object stands for a cloud resource. data/managed.yaml
// explains the fields.
type ManagedKind struct {
	Type   string            `yaml:"type"`
	Name   string            `yaml:"name"`
	Owner  string            `yaml:"owner"`
	Prefix string            `yaml:"prefix"`
	Fields map[string]string `yaml:"fields"`
}

var managedKinds = sync.OnceValue(func() map[string]ManagedKind {
	return mustDecode[map[string]ManagedKind]("data/managed.yaml")
})

// ManagedKinds returns the listed kinds by GROUP/Kind. Callers must not modify them.
func ManagedKinds() map[string]ManagedKind { return managedKinds() }
