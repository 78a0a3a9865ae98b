package graph

import (
	"regexp"
	"slices"
	"strings"
)

// A Verb says what a unit does to a resource.
type Verb string

// The verbs.
const (
	Owns    Verb = "owns"    // creates and deletes it
	Mutates Verb = "mutates" // writes fields or members of something that it does not own
	Reads   Verb = "reads"
)

// An Edge is what one declaration of a unit does to one resource. A declaration may give several
// edges, which share its Address: a route owns itself and mutates its table.
type Edge struct {
	Unit string `json:"unit"`
	Key  Key    `json:"key"`
	Verb Verb   `json:"verb"`
	// Address names the declaration in its engine's own words. The engine tracks the resource by it.
	Address string `json:"address"`
	// Locations holds the declaration, then what brought it in within the unit. See [Graph.Chain].
	Locations []Location `json:"locations"`
	// WrittenName is the name in its author's letter case, where the key has another.
	WrittenName string `json:"writtenName,omitempty"`
	// AlsoKnownAs lists other keys by which readers and mutators find the resource, such as its id.
	AlsoKnownAs []Key `json:"alsoKnownAs,omitempty"`
	// ScopeHint is weak evidence of scope, such as a profile's name. Equal hints make a warning at most.
	ScopeHint string `json:"scopeHint,omitempty"`

	// Layer is the unit's, unless LayerPath names the file whose layer the declaration takes.
	Layer     string `json:"layer,omitempty"`
	LayerPath string `json:"layerPath,omitempty"`
	// Classes are the catalogue classes of the resource, which a layer may reserve.
	Classes []string `json:"classes,omitempty"`

	// Maybe is true when the declaration might not take effect; When lists what it is known to need.
	Maybe bool        `json:"maybe,omitempty"`
	When  []Condition `json:"when,omitempty"`
	// CreateOnly marks a hook, or an object that is only created when absent. It is no rival owner.
	CreateOnly bool `json:"seed,omitempty"`
	// Indirect marks what a controller makes or does because of the declaration.
	Indirect bool `json:"indirect,omitempty"`
	// Opaque marks a stand-in for code that could not be read, such as a remote module.
	Opaque bool `json:"opaque,omitempty"`
	// Untracked marks a name that the engine uses but keeps no record under. Two nominal owners are
	// rivals only when their Content is equal.
	Untracked bool `json:"nominal,omitempty"`
	// Content is equal for declarations that say the same: a digest of an object, or a chart's name.
	Content string `json:"content,omitempty"`
	// Release is the release that renders the object.
	Release *Key `json:"release,omitempty"`

	// Labels is nil when the resource takes no labels.
	Labels *Labels `json:"labels,omitempty"`
	Writes []Write `json:"writes,omitempty"`
	// Grants lists the service accounts and roles that the resource gives permissions to.
	Grants []Key `json:"grants,omitempty"`
	// Assumes lists the roles of a service account, or those that the object gives its engine's controller.
	Assumes []Key `json:"assumes,omitempty"`
	// Protects lists the resources that a lock keeps from being deleted, along with what lies in them.
	Protects []Key `json:"protects,omitempty"`
	// KeepsIn lists the stores and keys on which the resource's lasting data depends, and PassesThrough
	// those that it needs only for data in transit.
	KeepsIn       []Key `json:"keepsIn,omitempty"`
	PassesThrough []Key `json:"passesThrough,omitempty"`

	Deletion
}

// At returns the place of the declaration.
func (e *Edge) At() Location { return e.Locations[0] }

// Resource spells the resource for people, by its address when the name is unknown.
func (e *Edge) Resource() string {
	if e.WrittenName != "" {
		return e.Key.format(e.WrittenName)
	}
	if e.Key.Name.IsLiteral() || e.Verb != Owns {
		return masked(e.Key.String())
	}
	return masked(e.Key.Kind + "/" + e.Address)
}

// standIn matches the text that takes an unknown value's place while something is rendered.
var standIn = regexp.MustCompile(`ownlintx[0-9a-f]{10}`)

func masked(spelling string) string {
	if !strings.Contains(spelling, "ownlintx") {
		return spelling
	}
	return standIn.ReplaceAllString(spelling, "?")
}

// InClass reports whether the resource belongs to a catalogue class.
func (e *Edge) InClass(class string) bool { return slices.Contains(e.Classes, class) }

// A Condition says that an unknown value equals, or does not equal, a known one.
type Condition struct {
	// Subject is the origin of the unknown value, as in [Symbol].
	Subject string `json:"subject"`
	Equals  string `json:"equals"`
	Negated bool   `json:"negated,omitempty"`
}

func (c Condition) excludes(other Condition) bool {
	if c.Subject != other.Subject {
		return false
	}
	if c.Equals == other.Equals {
		return c.Negated != other.Negated
	}
	return !c.Negated && !other.Negated
}

// Labels are the effective labels or tags of a resource.
type Labels struct {
	Pairs []Label `json:"pairs,omitempty"`
	// Open is true when there may be keys beyond Pairs, so that no key is provably absent.
	Open bool `json:"open,omitempty"`
	// Elsewhere is a clause that says why labels are likely to come from outside the files too.
	Elsewhere string    `json:"elsewhere,omitempty"`
	Site      LabelSite `json:"site,omitzero"`
}

// A Label is one key with its value.
type Label struct {
	Key     string `json:"key"`
	Value   string `json:"value,omitempty"`
	Unknown bool   `json:"unknown,omitempty"`
	// Annotation marks a Kubernetes annotation that names an owner.
	Annotation bool `json:"annotation,omitempty"`
}

// A LabelSite is the one edit that would add labels to a resource and its siblings.
type LabelSite struct {
	At Location `json:"at,omitzero"`
	// Where completes the sentence "add KEYS to ...", as in "default_tags of provider aws".
	Where string `json:"where"`
	// PlainKeys is true when the cloud accepts no prefix in a key.
	PlainKeys bool `json:"plainKeys,omitempty"`
}

// A Write is a claim on one field or collection of a resource. Two writes to a field fight when
// their parts overlap and one of them sets the whole without keeping what the other puts there.
type Write struct {
	Field string `json:"field"`
	// Part narrows the field, as a role narrows an IAM policy. Empty means all of it.
	Part string `json:"part,omitempty"`
	// Member names what an additive write puts into the collection. Empty means that the write sets
	// the whole.
	Member string `json:"member,omitempty"`
	// Keeps lists the members that a whole write includes or ignores; * matches any text.
	Keeps []string `json:"keeps,omitempty"`
	// Outsiders is true when the collection is likely to have members that no code declares.
	Outsiders bool `json:"outsiders,omitempty"`
	// Value is set when the written value is known and not secret. Equal values do not fight.
	Value string   `json:"value,omitempty"`
	Fix   string   `json:"fix,omitempty"`
	At    Location `json:"at,omitzero"`
}
