package catalog

import "sync"

// StateEdits holds the advice for an engine that can let go of a resource in the very change that
// drops it. It has the placeholders of catalog.Engine.
type StateEdits struct {
	// Forget lets go of what a declaration held, once the declaration is gone.
	Forget string `yaml:"forget"`
	// ForgetInstance lets go of one instance of a declaration that stays.
	ForgetInstance string `yaml:"forget-instance"`
	// Rekey says how to track instances by name, not by position.
	Rekey string `yaml:"rekey"`
}

var stateEdits = sync.OnceValue(func() map[string]StateEdits {
	return mustDecode[map[string]StateEdits]("data/stateedits.yaml")
})

// StateEditsOf returns an engine's advice, and whether it has any.
func StateEditsOf(engine string) (StateEdits, bool) {
	edits, ok := stateEdits()[engine]
	return edits, ok
}
