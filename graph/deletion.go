package graph

import "slices"

// Deletion says what an owner's resource holds, how it can go, and what stands in the way.
type Deletion struct {
	// Stateful resources hold data. For an opaque edge it means that the source's name suggests so.
	Stateful bool
	// Unseen is set for a resource that is likely to come with data which no file shows.
	Unseen UnseenData
	// BuiltIn marks a resource that its platform makes and needs, which an owner can only have adopted.
	BuiltIn  bool
	Recovery Recovery
	// Paths lists what the engine would do if no guard stopped it.
	Paths  []DeletePath
	Guards []Guard
	// Holds selects what is deleted along with the resource.
	Holds *Contents
	// Within lists what the resource lies in, since its key may not say so: a storage account's has no resource group.
	Within []Key
	// Fixed holds the arguments whose change can replace the resource.
	Fixed Arguments
	// ProviderMajor is the major version of the provider that names them, or 0.
	ProviderMajor int
	Renaming      Renaming
	// AccountFrom and RegionFrom say where those parts of the scope come from.
	AccountFrom, RegionFrom ScopeSource
	// NeverReplaced is true when a controller holds the resource, and meets an edit of Fixed in some other way.
	NeverReplaced bool
	// Formerly lists the earlier addresses whose state the declaration takes over. PerhapsFormerly
	// lists those for which that depends on something unknown.
	Formerly, PerhapsFormerly []string
	// MoveTo is where a further move must lead, when moves already lead on from there to the address.
	MoveTo string
	// LetGo is the catalogue's advice on giving the resource up, where the engine's usual one does not fit.
	LetGo string
	// Adopts is true when the declaration imports an existing resource.
	Adopts bool
	// ImportID is the id by which the declaration would take an existing resource over, where the files give it.
	ImportID string
	// Planned is what a plan or preview says will happen.
	Planned *Change
}

// A ScopeSource says what decides a resource's account or region.
type ScopeSource int

// The sources.
const (
	FromDeclaration ScopeSource = iota
	FromState                   // the provider's setting at creation, which the resource keeps
	FromProvider                // the provider's setting at each run, which loses sight of the resource when it changes
)

// UnseenData is a sign of data that no file shows.
type UnseenData int

// The signs. The last two matter only to the Namespace around the resource.
const (
	VolumeInValues UnseenData = iota + 1 // the values of an unread chart ask for a volume
	UnreadRelease                        // an unread chart may make anything
	Operator                             // it keeps what its users make in the cluster
)

// A Recovery says why deleting a store may lose little. It is zero when nothing suggests so.
type Recovery struct {
	Kind RecoveryKind
	// Because is the catalogue's reason, for LosesLittle.
	Because string
}

// A RecoveryKind is one kind of evidence that data outlives its store, or matters little.
type RecoveryKind string

// The kinds.
const (
	FromBackup     RecoveryKind = "backup"       // a new claim fills itself from the latest backup
	HandMadeVolume RecoveryKind = "hand-made"    // the claim binds a volume that no class provisions
	LosesLittle    RecoveryKind = "loses-little" // the catalogue says so of the type
)

// Renaming says what an engine does when a declaration keeps its address and names another resource.
type Renaming string

// The outcomes.
const (
	RenameReplaces Renaming = ""
	RenameInPlace  Renaming = "in-place" // a new name is an update; a new parent or scope still replaces
	RenameIgnored  Renaming = "ignored"  // as under ignore_changes = [name]
	// RenameRequired is for an engine that makes the new resource first, and so replaces only under a new name.
	RenameRequired Renaming = "required"
)

// A Trigger is a kind of change that can delete a resource.
type Trigger string

// The triggers.
const (
	Removal     Trigger = "removal"     // the declaration leaves its unit
	Replacement Trigger = "replacement" // an attribute changes that cannot change in place
	Cascade     Trigger = "cascade"     // the object that deploys the unit is deleted
	Rerun       Trigger = "rerun"       // the unit is applied again, whatever has changed, as for a hook
)

// A DeletePath is one trigger on which the engine deletes the resource. The catalogue lists them.
type DeletePath struct {
	On Trigger `yaml:"on"`
	// How is a clause in which {it} stands for the resource: "Flux prunes {it} when it leaves Git".
	How string `yaml:"how"`
	// Remedies lists the settings of which any one closes this path, the best first.
	Remedies []Remedy `yaml:"remedies"`
	// OptIn marks a path that a setting opens, and that is therefore named beside any other.
	OptIn bool `yaml:"opt-in"`
	// Blocker is the catalogue's clause for what the provider waits for before it deletes, if anything.
	Blocker string `yaml:"-"`
}

// A Remedy is one setting that stops a delete.
type Remedy struct {
	Kind   RemedyKind `yaml:"kind"`
	Syntax Syntax     `yaml:"syntax"`
	// Path leads to the setting, as {"lifecycle", "prevent_destroy"} does.
	Path  []string `yaml:"path"`
	Value string   `yaml:"value"`
	// Under leads from the top of the declaration to Path, as {"spec", "forProvider"} does.
	Under []string `yaml:"under"`
	// On names the object that takes the setting, where that is not the resource's own declaration. Target says
	// where that object is declared, if it is known.
	On     string       `yaml:"on"`
	Target RemedyTarget `yaml:"target"`
	// Then is the catalogue's clause for what else the setting changes.
	Then string `yaml:"then"`
	// Input is how the caller of fetched code makes the setting. Sealed is true when no caller can.
	Input  Input `yaml:"-"`
	Sealed bool  `yaml:"-"`
}

// Equal reports whether two remedies are the same edit.
func (r Remedy) Equal(other Remedy) bool {
	return r.Syntax == other.Syntax && r.Value == other.Value && r.On == other.On && slices.Equal(r.Path, other.Path)
}

// A RemedyTarget is the declaration that takes a setting.
type RemedyTarget string

// The targets.
const (
	OnEdge RemedyTarget = "edge" // where the resource is located
	OnUnit RemedyTarget = "unit" // the object that deploys its unit
)

// A RemedyKind says what a remedy does to a delete.
type RemedyKind string

// The kinds.
const (
	Protect RemedyKind = "protect" // the delete fails
	Retain  RemedyKind = "retain"  // the engine lets go, and the resource stays
)

// Syntax says how a setting is written.
type Syntax string

// The forms.
const (
	Attribute  Syntax = "attribute"  // an argument of a cloud resource, in the engine's spelling
	HCLBlock   Syntax = "hcl-block"  // an attribute inside a block that may have to be added
	YAMLField  Syntax = "yaml-field" // a field of a manifest or template
	Annotation Syntax = "annotation" // the path is the annotation's key
	Option     Syntax = "option"     // a resource option in a program
	Manual     Syntax = "manual"     // no single setting; the value is the catalogue's instruction
)

// A Guard stops a resource from being deleted.
type Guard struct {
	Name string
	// Stops lists the triggers that it stops. A guard on the provider's side stops them all.
	Stops []Trigger
	// Fragile guards vanish with the declaration, as prevent_destroy does.
	Fragile bool
	// FromCode guards are read from the code that is being applied, as prevent_destroy is. Any other is
	// a property of the old object, and holds as it stood before the change.
	FromCode bool
	// Refuses is true when the delete fails. Otherwise the engine lets go and the resource stays.
	Refuses bool
	// Unknown is true when the guard's setting could not be worked out. Unknown is never missing.
	Unknown bool
	// Needs names the first version of the engine that obeys the guard, when that is all that is unknown.
	Needs string
	At    Location
}

// OpenPath returns the path for a trigger, unless the engine has none or a guard closes it.
func (d *Deletion) OpenPath(on Trigger) (DeletePath, bool) {
	if slices.ContainsFunc(d.Guards, func(g Guard) bool { return slices.Contains(g.Stops, on) }) {
		return DeletePath{}, false
	}
	return d.Path(on)
}

// Path returns the path for a trigger, guarded or not.
func (d *Deletion) Path(on Trigger) (DeletePath, bool) {
	for _, path := range d.Paths {
		if path.On == on {
			return path, true
		}
	}
	return DeletePath{}, false
}

// HasGuard reports whether there is a guard of a name.
func (d *Deletion) HasGuard(name string) bool {
	return slices.ContainsFunc(d.Guards, func(guard Guard) bool { return guard.Name == name })
}

// Leaving reports whether a plan or preview ends the unit's ownership.
func (d *Deletion) Leaving() bool {
	return d.Planned != nil && (d.Planned.Action == Delete || d.Planned.Action == LetGo)
}

// Contents selects resources in a container's own cluster or account: those in one namespace or resource
// group, or those of one kind.
type Contents struct {
	Namespace Term   `json:"namespace,omitzero"`
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind,omitempty"`
}

// An Action is one step of a plan or preview.
type Action string

// The actions. Only Delete and Replace destroy anything.
const (
	Keep    Action = "keep"
	Create  Action = "create"
	Update  Action = "update"
	Delete  Action = "delete"
	Replace Action = "replace"
	LetGo   Action = "forget"
)

// A Change is what a plan or preview does to one resource.
type Change struct {
	Action Action `json:"action"`
	// ForcedBy names the attributes that force a replacement.
	ForcedBy []string `json:"forcedBy,omitempty"`
	// Guards are the provider's guards on the old object, for a replacement.
	Guards []Guard `json:"-"`
	// At is the step in the plan or preview.
	At Location `json:"at"`
}

// Without returns the paths but for those of one trigger.
func Without(paths []DeletePath, on Trigger) []DeletePath {
	return slices.DeleteFunc(slices.Clone(paths), func(path DeletePath) bool { return path.On == on })
}

// ClosedBy returns the paths with other remedies in the place of their own.
func ClosedBy(paths []DeletePath, remedies ...Remedy) []DeletePath {
	paths = slices.Clone(paths)
	for i := range paths {
		paths[i].Remedies = remedies
	}
	return paths
}
