package graph

import "slices"

// Deletion says what an owner's resource holds, how it can go, and what stands in the way.
type Deletion struct {
	// Stateful resources hold data. For an opaque edge it means that the source's name suggests so.
	Stateful bool `json:"stateful,omitempty"`
	// BuiltIn marks a resource that its platform makes and needs, which an owner can only have adopted.
	BuiltIn bool `json:"builtIn,omitempty"`
	// Recoverable is a clause that says why deleting it may lose little, such as "it restores itself from a backup".
	Recoverable string `json:"recoverable,omitempty"`
	// Paths lists what the engine would do if no guard stopped it.
	Paths  []DeletePath `json:"ways,omitempty"`
	Guards []Guard      `json:"guards,omitempty"`
	// Holds selects what is deleted along with the resource.
	Holds *Contents `json:"holds,omitempty"`
	// Fixed maps the attributes that cannot change in place to their values, where those are known.
	Fixed map[string]string `json:"fixed,omitempty"`

	// Formerly lists the earlier addresses whose state the declaration takes over. PerhapsFormerly
	// lists those for which that depends on something unknown.
	Formerly        []string `json:"formerly,omitempty"`
	PerhapsFormerly []string `json:"perhapsFormerly,omitempty"`
	// MoveTo is where a further move must lead, when moves already lead on from there to the address.
	MoveTo string `json:"moveTo,omitempty"`
	// LetGo says how to give the resource up, where the usual advice for the engine does not fit.
	LetGo string `json:"letGo,omitempty"`
	// Adopts is true when the declaration imports an existing resource.
	Adopts bool `json:"adopts,omitempty"`
	// HasOtherID is true unless the resource is known to be imported by its name.
	HasOtherID bool `json:"hasOtherID,omitempty"`
	// Planned is what a plan or preview says will happen.
	Planned *Change `json:"planned,omitempty"`
}

// A Trigger is a kind of change that can delete a resource.
type Trigger string

// The triggers.
const (
	Removal     Trigger = "removal"     // the declaration leaves its unit
	Replacement Trigger = "replacement" // an attribute changes that cannot change in place
	Cascade     Trigger = "cascade"     // the object that deploys the unit is deleted
)

// A DeletePath is one trigger on which the engine deletes the resource.
type DeletePath struct {
	On Trigger `json:"on"`
	// How is a clause such as "Flux prunes it when it leaves Git".
	How string `json:"how"`
	// Fix is an instruction that names the guard that closes this way.
	Fix string `json:"fix"`
}

// A Guard stops a resource from being deleted.
type Guard struct {
	Name string `json:"name"`
	// Stops lists the triggers that it stops. A guard on the provider's side stops them all.
	Stops []Trigger `json:"stops"`
	// Fragile guards vanish with the declaration, as prevent_destroy does.
	Fragile bool `json:"fragile,omitempty"`
	// Refuses is true when the delete fails. Otherwise the engine lets go and the resource stays.
	Refuses bool `json:"refuses,omitempty"`
	// Unknown is true when the guard's setting could not be worked out. Unknown is never missing.
	Unknown bool     `json:"unknown,omitempty"`
	At      Location `json:"at,omitzero"`
}

// OpenPath returns the way for a trigger, unless the engine has none or a guard closes it.
func (d *Deletion) OpenPath(on Trigger) (DeletePath, bool) {
	if slices.ContainsFunc(d.Guards, func(g Guard) bool { return slices.Contains(g.Stops, on) }) {
		return DeletePath{}, false
	}
	for _, way := range d.Paths {
		if way.On == on {
			return way, true
		}
	}
	return DeletePath{}, false
}

// Leaving reports whether a plan or preview ends the unit's ownership.
func (d *Deletion) Leaving() bool {
	return d.Planned != nil && (d.Planned.Action == Delete || d.Planned.Action == LetGo)
}

// Contents selects the resources in a container's own cluster: those in one namespace, or those of
// one kind.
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
	// At is the step in the plan or preview.
	At Location `json:"at"`
}
