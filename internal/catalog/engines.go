package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// An Engine holds what rules need to know about one engine. In its advice, {address} stands for a
// declaration's address, {block} for that address without instance keys, {from} and {to} for an old
// and a new address, {name} for the resource's name, and {id} for the id by which it is imported.
type Engine struct {
	Title string `yaml:"title"`
	// Nouns says what a unit is called that no object deploys, by the extension of its file, or "" for any.
	Nouns map[string]string `yaml:"nouns"`
	// Spellings are other names that a label or a layer's engines may use.
	Spellings []string `yaml:"spellings"`
	// Groups are the API groups of the objects that configure the engine; * matches any text.
	Groups []string `yaml:"groups"`
	// Layer is the inferred layer, and ClusterWideLayer that of a unit with cluster-wide parts.
	Layer            string `yaml:"layer"`
	ClusterWideLayer string `yaml:"cluster-wide-layer"`
	// Delivers is true for engines that only deliver Kubernetes manifests.
	Delivers bool `yaml:"delivers"`
	// Reconciles is true when a controller applies changes by itself.
	Reconciles bool `yaml:"reconciles"`
	// TracksIdentity is true when the engine knows a resource by its identity, and an address means nothing to it.
	TracksIdentity bool `yaml:"tracks-identity"`
	// LetGo says how an owner gives a resource up without deleting it.
	LetGo Advice `yaml:"let-go"`
	// Move says how to change a resource's address within a unit.
	Move Advice `yaml:"move"`
	// Adopt says how to take an existing resource over.
	Adopt Advice `yaml:"adopt"`
	// Ignores is the way in which an owner accepts the drift of a field, where there is one.
	Ignores string `yaml:"ignores"`
	// ValuesAt and PatchesAt lead from the object that deploys a unit to its chart's values, and to its patches.
	ValuesAt  []string `yaml:"values-at"`
	PatchesAt []string `yaml:"patches-at"`
	// StateEdits is set for an engine that can let go of a resource in the very change that drops it.
	StateEdits *StateEdits `yaml:"state-edits"`
	FixedEdits FixedEdits  `yaml:"fixed-edits"`
}

// FixedEdits says how a controller that never replaces a resource meets an edit that cannot be made in place.
type FixedEdits struct {
	// Outcome is a clause that says what happens.
	Outcome string `yaml:"outcome"`
	// Strays is true when a new identity makes a second resource, and leaves the first with no owner.
	Strays bool `yaml:"strays"`
	// Rejected is true when the API server may reject the edit in words that make Flux and Argo CD force it.
	Rejected bool `yaml:"rejected"`
}

// The values of [Engine.Ignores].
const (
	IgnoreChanges     = "ignore_changes"
	IgnoreDifferences = "ignoreDifferences"
	InitProvider      = "initProvider"
)

// Advice is one instruction. Code, which may have several lines, follows the text.
type Advice struct {
	Text string `yaml:"text"`
	Code string `yaml:"code"`
	// TakesID is true when the instruction has the placeholder {id}.
	TakesID bool `yaml:"takes-id"`
	// Since is the first version that takes the code, for each program that may run it.
	Since map[string]string `yaml:"since"`
}

// StateEdits holds the advice for an engine that takes instructions about its state.
type StateEdits struct {
	// Forget lets go of what a declaration held, once the declaration is gone.
	Forget Advice `yaml:"forget"`
	// ForgetInstance lets go of one instance of a declaration that stays.
	ForgetInstance Advice `yaml:"forget-instance"`
	// MoveByHand moves a resource away from an address that is still declared.
	MoveByHand Advice `yaml:"move-by-hand"`
	// Rekey says how to track instances by name, not by position.
	Rekey string `yaml:"rekey"`
}

var engines = sync.OnceValue(func() map[string]Engine {
	return mustDecode[map[string]Engine]("data/engines.yaml")
})

// EngineNamed returns the facts about an engine. They are empty for an engine that is not known.
func EngineNamed(name string) Engine { return engines()[name] }

// EngineNames returns every name by which an engine may be called.
func EngineNames() []string {
	names := slices.Sorted(maps.Keys(engines()))
	for _, name := range slices.Clone(names) {
		names = append(names, engines()[name].Spellings...)
	}
	return names
}

// EngineCalled returns the name of the engine that a word stands for, in any letter case, or "".
func EngineCalled(word string) string {
	word = strings.ToLower(word)
	for name, engine := range engines() {
		if name == word || slices.Contains(engine.Spellings, word) {
			return name
		}
	}
	return ""
}

// Fill replaces the placeholders. pairs holds each placeholder and then its text.
func (a Advice) Fill(pairs ...string) Advice {
	fill := strings.NewReplacer(pairs...)
	a.Text, a.Code = fill.Replace(a.Text), fill.Replace(a.Code)
	return a
}
