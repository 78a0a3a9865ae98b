package graph

// A Unit is what an engine applies as one, with one state.
type Unit struct {
	// ID is unique in a graph, and stays the same between revisions.
	ID string `json:"id"`
	// Engine is the name of an engine in the catalogue, such as "terraform" or "argocd".
	Engine string `json:"engine"`
	// Name is the unit's path, or the object that declares it. Variants of a unit share their Name,
	// as do its copies on other clusters.
	Name    string `json:"name"`
	Variant string `json:"variant,omitempty"`
	// Path is the source folder when that is in the repository, and otherwise the declaring file.
	Path string `json:"path"`
	// At is where a finding about the whole unit points.
	At Location `json:"at"`
	// Via is the stretch of every edge's chain that leads from this unit up to its parent.
	Via []Location `json:"via,omitempty"`

	Layer       Fact `json:"layerFact,omitzero"`
	Environment Fact `json:"environmentFact,omitzero"`
	Team        Fact `json:"teamFact,omitzero"`
	// Target is where the unit applies by default, and Evidence says how each part is known.
	Target   Scope      `json:"target,omitzero"`
	Evidence []Evidence `json:"evidence,omitempty"`

	// Parent is the ID of the unit that deploys this one, by owning the resource DeployedAs.
	Parent     string `json:"parent,omitempty"`
	DeployedAs Key    `json:"deployedAs,omitzero"`
	// Standalone marks a chart, overlay or manifest folder that nothing deploys.
	Standalone bool `json:"standalone,omitempty"`
	// Delivers is true for engines that only deliver Kubernetes manifests: charts, overlays, GitOps.
	Delivers bool `json:"delivers,omitempty"`
	// Template marks a template that is checked although nothing instantiates it. It owns nothing yet.
	Template bool `json:"material,omitempty"`
	// Unfilled marks a starter template, whose code holds placeholders that must be filled in before it can run.
	Unfilled bool `json:"unfilled,omitempty"`
	// Sample marks a unit of a repository that is named as an example or a template, for others to copy.
	Sample bool `json:"sample,omitempty"`
	// Maintainer is the one person who owns the unit's whole repository, if there is one.
	Maintainer string `json:"maintainer,omitempty"`
	// Teardown is the place of a script that destroys all that the unit owns, without asking.
	Teardown Location `json:"teardown,omitzero"`
	// Reconciles is true when a controller applies changes without anyone running a command.
	Reconciles bool `json:"reconciles,omitempty"`
	// RunsAs lists the service accounts and roles of the controller that applies the unit.
	RunsAs []Key `json:"runsAs,omitempty"`

	State      *State       `json:"state,omitempty"`
	Needs      []Dependency `json:"needs,omitempty"`
	Forgets    []Forget     `json:"forgets,omitempty"`
	Dormant    []Dormant    `json:"dormant,omitempty"`
	Violations []Violation  `json:"lapses,omitempty"`
}

// String names the unit for people.
func (u *Unit) String() string {
	if u.Variant != "" {
		return u.Engine + " " + u.Name + " [" + u.Variant + "]"
	}
	return u.Engine + " " + u.Name
}

// Family is the ID without what tells a unit's variants and per-cluster copies apart.
func (u *Unit) Family() string { return u.Engine + ":" + u.Name }

// A Fact is a property of a unit, with how it is known. Only declared facts can make an error.
type Fact struct {
	Value    string `json:"value"`
	Declared bool   `json:"declared,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// Evidence says how one part of a unit's scope is known.
type Evidence struct {
	// Part is "account", "region", "cluster" or "namespace".
	Part   string   `json:"part"`
	Value  Term     `json:"value"`
	Reason string   `json:"reason"`
	At     Location `json:"at,omitzero"`
}

// A State is where a unit records what it owns.
type State struct {
	Backend string `json:"backend"`
	// Address is the whole location but for the workspace. It is a symbol when any part is unknown.
	Address   Term `json:"address"`
	Workspace Term `json:"workspace"`
	// Object is the Address under which the default workspace would have this state. It is set for
	// a named workspace that is known.
	Object Term     `json:"object,omitzero"`
	At     Location `json:"at"`
}

// A Dependency says that a unit needs another to be applied first.
type Dependency struct {
	Unit string `json:"unit"`
	// Outputs names the outputs that are read. It is empty for mere ordering.
	Outputs []string `json:"outputs,omitempty"`
	// Assumed is true when the other unit is only the likeliest match.
	Assumed bool     `json:"assumed,omitempty"`
	At      Location `json:"at"`
}

// A Forget says that a unit lets go of what it held at or under an address, without deleting it.
type Forget struct {
	Address string `json:"address"`
	// Doubt is set when the engine might delete it all the same, and names both outcomes.
	Doubt string   `json:"doubt,omitempty"`
	At    Location `json:"at"`
}

// A Dormant is a declaration that has no instance now, such as a block whose count is zero.
type Dormant struct {
	Address string  `json:"address"`
	Guards  []Guard `json:"guards,omitempty"`
}

// A Violation is a way in which a unit falls short of its engine's minimum for production.
type Violation struct {
	// Kind is the name of the governance rule that reports it.
	Kind string `json:"kind"`
	// Detail completes the sentence "UNIT ...", as in "keeps its state in a local file".
	Detail string   `json:"detail"`
	Fix    string   `json:"fix"`
	At     Location `json:"at"`
	// ProductionOnly violations are of no concern in other environments.
	ProductionOnly bool `json:"productionOnly,omitempty"`
}
