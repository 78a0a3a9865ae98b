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
	Unit string
	Key  Key
	Verb Verb
	// Address names the declaration in its engine's own words. The engine tracks the resource by it.
	Address string
	// Locations holds the declaration, then what brought it in within the unit. See [Graph.Chain].
	Locations []Location
	// WrittenName is the name in its author's letter case, where the key has another, or with ? for what is unknown.
	WrittenName string
	// WrittenKind is the type as its author calls it, where the key has a newer name for it.
	WrittenKind string
	// AlsoKnownAs lists other keys by which readers and mutators find the resource, such as its id.
	AlsoKnownAs []Key
	// ScopeHint is weak evidence of scope, such as a profile's name. Equal hints make a warning at most.
	ScopeHint string

	Layer string
	// ComposedBy is the file of the Composition that made the declaration, which takes that file's layer.
	ComposedBy string
	// Classes are the catalogue classes of the resource, which a layer may reserve.
	Classes []string

	// Presumed is true when the identity rests on an assumption, such as a parameter's default.
	Presumed bool
	// Maybe is true when the declaration might not take effect; When lists what it is known to need.
	Maybe bool
	When  []Condition
	// CreateOnly marks a hook, or an object that is only created when absent. It is no rival owner.
	CreateOnly bool
	// Indirect marks what a controller makes or does because of the declaration.
	Indirect bool
	// Opaque marks a stand-in for code that could not be read, such as a remote module.
	Opaque bool
	// Untracked marks a name that the engine uses but keeps no record under, as Argo CD does a release's.
	// Two such owners are rivals only when their Source is equal.
	Untracked bool
	// Digest is equal for objects that say the same.
	Digest string
	// Source is the chart of a release, or the address of the code that an opaque edge stands for.
	Source string
	// Release is the release that renders the object.
	Release *Key

	// Labels is nil when the resource takes no labels.
	Labels *Labels
	Writes []Write
	// Grants lists the service accounts and roles that the resource gives permissions to.
	Grants []Key
	// Assumes lists the roles of a service account, or those that the object gives its engine's controller.
	Assumes []Key
	// Protects lists the resources that a lock keeps from being deleted, along with what lies in them.
	Protects []Key
	// KeepsIn lists the stores and keys on which the resource's lasting data depends, and PassesThrough
	// those that it needs only for data in transit.
	KeepsIn       []Key
	PassesThrough []Key
	// Needs lists the objects of its cluster that an object names, as a workload does a Secret.
	Needs []Need

	Deletion
}

// A Need is an object that another refers to by name, on the same cluster.
type Need struct {
	Group, Kind     string
	Name, Namespace Term
	// Optional is true when the object that needs it works without.
	Optional bool
	// Guessed is true when only the name of a chart's value says so.
	Guessed bool
}

// KeyOf returns the key of something that the declaration needs.
func (e *Edge) KeyOf(need Need) Key {
	return Key{
		Group: need.Group, Kind: need.Kind, Name: need.Name,
		Scope: Scope{Cluster: e.Key.Cluster, Namespace: need.Namespace},
	}
}

// ReadOf returns the edge by which the declaration reads something that it needs.
func (e *Edge) ReadOf(need Need) *Edge {
	return &Edge{
		Unit: e.Unit, Key: e.KeyOf(need), Verb: Reads, Indirect: true, Address: e.Address, Locations: e.Locations,
		Layer: e.Layer, Maybe: e.Maybe || need.Guessed, When: e.When,
	}
}

// ReadsAtRunTime tells what a pod or a controller reads from what an engine reads before it can apply.
func (e *Edge) ReadsAtRunTime() bool { return e.Verb == Reads && e.Indirect }

// At returns the place of the declaration.
func (e *Edge) At() Location { return e.Locations[0] }

// Resource spells the resource for people, by its address when the name is unknown.
func (e *Edge) Resource() string {
	key := e.Key
	if e.WrittenKind != "" {
		key.Kind = e.WrittenKind
	}
	if e.WrittenName != "" {
		return key.format(e.WrittenName)
	}
	if key.Name.IsLiteral() || e.Verb != Owns {
		return masked(key.String())
	}
	return masked(key.Kind + "/" + e.Address)
}

// Title is like Resource, for a sentence.
func (e *Edge) Title() string { return Title(e.Resource()) }

// Title drops the type from a resource that is spelled by an address which holds the type already, as
// aws_kms_key/module.dns.aws_kms_key.dnssec[0] is.
func Title(resource string) string {
	kind, address, _ := strings.Cut(resource, "/")
	if strings.HasPrefix(address, kind+".") || strings.Contains(address, "."+kind+".") {
		return address
	}
	return resource
}

// standIn matches the text that takes an unknown value's place while something is rendered.
var standIn = regexp.MustCompile(`ownlintx[0-9a-f]{10}`)

func masked(spelling string) string {
	if !strings.Contains(spelling, "ownlintx") {
		return spelling
	}
	return standIn.ReplaceAllString(spelling, "?")
}

// IsImplied reports whether the edge stands for a write that no declaration states.
func (e *Edge) IsImplied() bool { return e.Indirect && len(e.Writes) > 0 && e.Writes[0].Implied != "" }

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
	// Elsewhere is set when labels are likely to come from outside the files too.
	Elsewhere LabelSource `json:"elsewhere,omitempty"`
	Site      LabelSite   `json:"site,omitzero"`
}

// A LabelSource is something outside the files that labels a resource.
type LabelSource string

// The sources.
const (
	IgnoredLabels LabelSource = "ignored"    // the engine ignores changes to them, so something else sets them
	StackTags     LabelSource = "stack-tags" // whoever deploys a stack can tag all that is in it
)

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
	// Path leads, with dots, from the declaration at At to the labels. Where At is zero, it starts at each resource.
	Path string    `json:"-"`
	Form LabelForm `json:"-"`
}

// A LabelForm is the way in which labels are written at a site. It is zero where no edit is known.
type LabelForm int

// The forms.
const (
	LabelMap      LabelForm = iota + 1 // a map
	LabelDefaults                      // a map in a provider's block
	LabelPairs                         // a list of entries with Key and Value
	LabelEntry                         // an entry of a kustomization's labels
	LabelHelper                        // the lines of a chart's named template
)

// OwnLabels is the site of objects that nothing labels together.
var OwnLabels = LabelSite{Where: "metadata.labels of each object", Path: "metadata.labels", Form: LabelMap}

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
	// Implied is set for a write that no declaration states, and that follows from two of them together.
	Implied Implication `json:"implied,omitempty"`
	// Value is set when the written value is known and not secret. Equal values do not fight.
	Value string `json:"value,omitempty"`
	// Yields is the field in the owner's own spelling, with dots, when ignoring its drift is the way to end a fight.
	Yields string `json:"-"`
	// Fix is the catalogue's advice for a fight over the field.
	Fix string   `json:"fix,omitempty"`
	At  Location `json:"at,omitzero"`
}

// An Implication is a way in which a controller or provider comes to write a field that nobody points it at.
type Implication string

// The implications. For the first two, the write's Member names the autoscaler's chart, or the role.
const (
	ByAutoscaler Implication = "autoscaler" // it moves the sizes of the groups of the cluster that it runs in
	ByEnrolment  Implication = "enrolment"  // the cloud adds the role of a cluster's nodes to its auth map
	ByOmission   Implication = "omission"   // the provider takes an argument that is left out to mean none
	ByManager    Implication = "manager"    // a server-side apply drops all else that its field manager holds
	ByOwnerID    Implication = "owner-id"   // external-dns takes the records that carry its owner id
	ByRequests   Implication = "requests"   // an autoscaler divides by the requests that another moves
)
