package catalog

import "sync"

// Needs says which objects other objects name. Kinds are spelled GROUP/Kind, and paths as in [Controllers].
type Needs struct {
	// PodSpecs maps each kind of workload to the path of its pods' spec, in which OfPods holds.
	PodSpecs  map[string]string      `yaml:"pod-specs"`
	OfPods    []Reference            `yaml:"of-pods"`
	OfObjects map[string][]Reference `yaml:"of-objects"`
	// KeySelectors maps the end of a field's name, in lower case, to the kind that it names in any custom kind.
	KeySelectors map[string]string `yaml:"key-selectors"`
	// InValues maps a key in the values of an unread chart, in lower case, to the kind that it is likely to name.
	InValues map[string]string `yaml:"in-values"`
	// Carriers lists the ends of the API groups whose objects hold other objects, or values for them.
	Carriers []string `yaml:"carriers"`
	// LeaveSecrets lists the kinds whose Secrets stay when the object that asked for them goes.
	LeaveSecrets []string `yaml:"leave-secrets"`
	// InstallOperators lists the kinds that install an operator in their namespace.
	InstallOperators []string `yaml:"install-operators"`
}

// A Reference is a map that names an object. Its own kind, namespace and optional fields count where it has them.
type Reference struct {
	Kind string `yaml:"kind"`
	At   string `yaml:"at"`
	// Name is the field with the name, where that is not "name".
	Name     string `yaml:"name"`
	Optional bool   `yaml:"optional"`
}

var needs = sync.OnceValue(func() *Needs { return mustDecode[*Needs]("data/needs.yaml") })

// ObjectNeeds returns those facts. Callers must not modify them.
func ObjectNeeds() *Needs { return needs() }
