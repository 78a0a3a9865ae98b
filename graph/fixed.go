package graph

import (
	"crypto/sha256"
	"encoding/hex"
)

// Arguments holds, by name, the arguments of a resource or block whose change can replace the resource.
// One that is not set has no entry, unless its value is implied or may be ignored.
type Arguments map[string]Argument

// An Argument holds what is needed to compare two revisions of one setting, and not its value.
type Argument struct {
	// Digest is empty when the value is unknown or secret. References have no part in it.
	Digest string
	// Text is the value itself, kept only where it is a name that the graph shows anyway.
	Text string
	// Depth counts the segments of a path, and Last is the digest of the last one. A provider takes
	// projects/p/global/networks/main and main for the same value.
	Depth int
	Last  string
	// Refs lists the resources whose ids are in the value, and Literals counts its other items.
	Refs     []Key
	Literals int
	// Implied is true for a value that the declaration leaves to a default.
	Implied bool
	// Trigger is true for a setting of another resource, whose change the declaration asks to be replaced on.
	Trigger bool

	// From and To have one bit for each edit that replaces. A change of value is such an edit when the old
	// value's From and the new value's To share a bit.
	From, To int
	// Grows and Shrinks say that a larger or a smaller value replaces. Size holds the numbers in the
	// value, as in a version. The size of a list or block is the number of its items.
	Grows, Shrinks bool
	Size           []int
	// Added is the effect of going from not set to this value, and Removed that of going back.
	Added, Removed Effect

	// Blocks holds the arguments inside each block of this name. Unordered is true when they form a set.
	Blocks    []Arguments
	Unordered bool
	// Columns is the schema of a table, where the argument holds one.
	Columns []Column
}

// An Effect is what an edit does to a resource. A greater one is worse.
type Effect int

// The effects.
const (
	Updates    Effect = iota
	MayReplace        // it replaces, unless the cloud has chosen the very value that is now stated
	Replaces
)

// A Column is one field of a table's schema.
type Column struct {
	// Name is the digest of the field's path, and Type that of its type and whether it repeats.
	Name, Type       string
	Required, Nested bool
}

// FixedAt returns an argument that cannot change from one value to another.
func FixedAt(text string) Argument { return Argument{Digest: DigestOf(text), From: 1, To: 1} }

// DigestOf returns the digest by which arguments compare a text.
func DigestOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
