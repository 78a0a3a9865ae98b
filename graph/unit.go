package graph

import (
	"cmp"
	"strconv"
	"strings"
)

// A Unit is what an engine applies as one, with one state.
type Unit struct {
	// ID is unique in a graph, and stays the same between revisions.
	ID string
	// Engine is the name of an engine in the catalogue, such as "terraform" or "argocd".
	Engine string
	// EntryPointOf names the controller that starts from this folder of manifests, as Flux does from clusters/prod.
	EntryPointOf string
	// Noun is what people call such a unit, before its name.
	Noun string
	// Name is the unit's path, or the object that declares it. Variants of a unit share their Name,
	// as do its copies on other clusters.
	Name    string
	Variant string
	// Path is the source folder when that is in the repository, and otherwise the declaring file.
	Path string
	// At is where a finding about the whole unit points.
	At Location
	// Via is the stretch of every edge's chain that leads from this unit up to its parent.
	Via []Location

	Layer       Fact
	Environment Fact
	Team        Fact
	// Target is where the unit applies by default, and Evidence says how each part is known.
	Target   Scope
	Evidence []Evidence

	// Selection is set when the unit goes to clusters that a selector picks, and that the files do not list.
	Selection *Selection

	// Parent is the ID of the unit that deploys this one, by owning the resource DeployedAs.
	Parent     string
	DeployedAs Key
	// Standalone marks a chart, overlay or manifest folder that nothing deploys.
	Standalone bool
	// Delivers is true for engines that only deliver Kubernetes manifests: charts, overlays, GitOps.
	Delivers bool
	// Template marks code that is checked although nothing instantiates it, such as a published chart.
	// It owns nothing yet.
	Template bool
	// Unfilled marks a starter template, whose code holds placeholders that must be filled in before it can run.
	Unfilled bool
	// Reconciles is true when a controller applies changes without anyone running a command.
	Reconciles bool
	// RunsAs lists the service accounts and roles of the controller that applies the unit.
	RunsAs []Key

	State      *State
	Needs      []Dependency
	Forgets    []Forget
	Dormant    []Dormant
	Bindings   []Binding
	Violations []Violation
	// Artifacts lists the charts and the remote modules that the unit runs.
	Artifacts []Artifact
	// Unproven lists the remote sources that were read from a folder which may hold another version.
	Unproven []UnprovenSource
	// Outputs lists all outputs of a root, sorted. It is nil when there may be more.
	Outputs []string
	// Unset lists the inputs that nothing gives a value, and on which names depend.
	Unset []UnsetInput
	// Preview is the saved output that stands for the program in Path, where it lies in the tree.
	Preview string
	// Files lists what the unit was read from.
	Files []string
}

// String names the unit for people: Terraform root infra/db [prod], or Flux Kustomization/flux-system/apps.
func (u *Unit) String() string {
	name := cmp.Or(u.Noun, u.AppliedBy()) + " " + u.Name
	if u.Name == "." {
		name = "the top-level " + cmp.Or(u.Noun, u.AppliedBy())
	}
	if u.Variant != "" {
		return name + " [" + u.Variant + "]"
	}
	return name
}

// AppliedBy returns the engine to name to people. IDs, fingerprints and JSON go by Engine.
func (u *Unit) AppliedBy() string { return cmp.Or(u.EntryPointOf, u.Engine) }

// Family is the ID without what tells a unit's variants and per-cluster copies apart.
func (u *Unit) Family() string { return u.Engine + ":" + u.Name }

// DeclaredIn returns the file that declares the unit, or "" when the unit is nothing but that file.
func (u *Unit) DeclaredIn() string {
	if u.DeployedAs.IsZero() && u.Path == u.At.Path {
		return ""
	}
	return u.At.Path
}

// UnitID returns the ID of a unit that nothing deploys.
func UnitID(engine, name, variant string) string {
	if variant != "" {
		return engine + ":" + name + "#" + variant
	}
	return engine + ":" + name
}

// DeployedID tells the copies of a deployed unit apart by the cluster that holds its deploying object, or
// else by its parent.
func DeployedID(id string, cluster Term, parent string) string {
	return id + "@" + cmp.Or(cluster.Text, parent)
}

// NumberedID tells apart units that share all else. They count from 2.
func NumberedID(id string, number int) string { return id + "~" + strconv.Itoa(number) }

// IDUnder returns the ID that a unit has when its repository is one of several roots, in a folder.
func IDUnder(folder, id string) string {
	if engine, rest, ok := strings.Cut(id, ":"); ok {
		return engine + ":" + folder + "/" + rest
	}
	return folder + "/" + id
}

// OwnCluster stands for the cluster of a unit that names none and inherits none.
func OwnCluster(unit string) Term { return Symbol("cluster of " + unit) }

// A Fact is a property of a unit, with how it is known. Only declared facts can make an error.
type Fact struct {
	Value    string `json:"value"`
	Declared bool   `json:"declared,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// Evidence says how one part of a unit's scope is known.
type Evidence struct {
	// Part is "account", "region", "cluster", "resource group" or "namespace", or the "mode" of a deployment.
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
	// Required lists the reads of outputs that have nothing to fall back on.
	Required []OutputRead `json:"-"`
	// Assumed is true when the other unit is only the likeliest match.
	Assumed bool     `json:"assumed,omitempty"`
	At      Location `json:"at"`
}

// An UnsetInput is a variable, or with Environment a variable of the environment, that only CI knows.
type UnsetInput struct {
	Name        string
	Environment bool
	// Names counts the resources whose names are unknown for lack of it.
	Names int
}

// An OutputRead is one place that reads an output.
type OutputRead struct {
	Name string
	At   Location
}

// A Forget says that a unit lets go of what it held at or under an address, without deleting it.
type Forget struct {
	Address string
	// Doubt is set when the engine might delete it all the same.
	Doubt ForgetDoubt
	At    Location
}

// A ForgetDoubt is a reason why what a unit seems to let go of may be deleted.
type ForgetDoubt string

// The reasons.
const (
	BareRemoved      ForgetDoubt = "bare-removed"      // Terraform destroys what OpenTofu forgets
	UnknownDestroy   ForgetDoubt = "unknown-destroy"   // the value of destroy is not known
	EmptyApplication ForgetDoubt = "empty-application" // Argo CD prunes once there is an object again
)

// A Binding says that a unit may keep to another template than the files show, at and under an address. An empty
// address means the whole unit.
type Binding struct {
	Address string
	// Chosen names the template that the engine picked. It picks only once, when it creates the unit.
	Chosen string
	// Behind is true when the unit does not take the revision of its template that is in the files.
	Behind bool
}

// A Dormant is a declaration that has no instance now, such as a block whose count is zero.
type Dormant struct {
	Address string
	Guards  []Guard
}

// A Violation is a way in which a unit falls short of its engine's minimum for production. One of the
// governance rules words it.
type Violation struct {
	Code ViolationCode
	// Subject names what falls short, and Setting what would mend it, for the codes that have them.
	Subject, Setting string
	// Source is the remote source that names no version.
	Source Ref
	At     Location
	// Recorded is set in place of the fields above for a unit from a snapshot, which holds only the words.
	Recorded RecordedViolation
}

// A RecordedViolation is a violation as a snapshot holds it.
type RecordedViolation struct {
	Rule, Detail, Fix string
	ProductionOnly    bool
}

// A ViolationCode is one kind of violation.
type ViolationCode int

// The codes.
const (
	LocalBackend      ViolationCode = iota + 1 // a Terraform root with no remote backend
	FileBackend                                // a Pulumi project with a file:// backend
	NoStateLock                                // Subject is the backend's type
	NoStateEncryption                          // Subject is the backend's type
	NoSecretsProvider                          // a Pulumi stack

	UnpinnedProvider         // Subject is the provider
	UnpinnedModule           // Subject is the call, or empty for a Terragrunt unit's own code
	UnpinnedApplication      // an Argo CD source; Subject is the chart
	UnpinnedHelmRelease      // of Flux; Setting takes the version
	UnpinnedTerraformRelease // Subject is the chart
	UnpinnedPulumiRelease
	UnpinnedManagedRelease // of Crossplane; Subject is the chart
	UnpinnedHelmCharts     // an entry of a kustomization; Subject is the chart
	UnpinnedDependency     // of a chart
	UnpinnedBase           // of a kustomization
	UnpinnedPackage        // Subject installs a Crossplane package
	NoPackageLock          // Subject is the package manifest, and Setting a lock file for it
	UnstatedDeletion       // Subject is a resource with a deletionPolicy
	UnstatedManagement     // Subject is a resource that only managementPolicies can keep
	AutomaticRevisions     // a claim or composite
	DefaultProject         // an Application
	OpenProject            // Subject is an AppProject
	TenantAsController     // a Flux Kustomization with no service account
	PlaintextValues        // Subject is a Secret
	Provisioner            // Subject is the block
	ExternalProgram        // Subject is the data source
	CommandResource        // Subject is the Pulumi resource
)
