package backend

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// Violations returns the ways in which the backend falls short of the minimum for production.
func (c Config) Violations() []graph.Violation {
	var violations []graph.Violation
	add := func(kind, detail, fix string) {
		violations = append(violations, graph.Violation{Kind: kind, Detail: detail, Fix: fix, At: c.At})
	}
	k := c.kind()
	if c.isLocal() {
		add("local-state", "keeps its state in a local file", "add a remote backend, then run `init -migrate-state`")
	}
	unlocked := "does not lock its " + c.Type + " state"
	// A partial backend may get its lock from a flag of init, along with the rest of its address.
	if _, whole := c.address(); whole && len(k.lockedBy) > 0 && !slices.ContainsFunc(k.lockedBy, c.mayBeOn) {
		add("unlocked-state", unlocked, k.lockFix+" in the backend")
	}
	if c.isOff(k.lockSwitch) {
		add("unlocked-state", unlocked, "set `"+k.lockSwitch+" = true` in the backend")
	}
	if c.isOff(k.encryptSwitch) && !c.Encrypted {
		add("unencrypted-state", "switches the encryption of its "+c.Type+" state off", "set `"+k.encryptSwitch+" = true` in the backend")
	}
	return violations
}

func (c Config) mayBeOn(name string) bool { return c.has(name) && !c.isOff(name) }

func (c Config) isOff(name string) bool { return name != "" && c.setting(name).IsFalse() }
