// Package rules reads .ownlint.yaml, the configuration of a repository.
package rules

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// ConfigName is the name of the configuration file. The folder that holds it is a root.
const ConfigName = ".ownlint.yaml"

// configVersion is the newest format that this build reads.
const configVersion = 1

// Config is the content of .ownlint.yaml. The zero value is a valid, empty configuration.
type Config struct {
	Version int `yaml:"version"`
	// Layers are ordered upstream first. The first that matches a path wins.
	Layers []Layer `yaml:"layers"`
	// Units states facts that the files do not. All matches apply, and later ones win.
	Units    []UnitFacts  `yaml:"units"`
	Handoffs []Handoff    `yaml:"handoffs"`
	Labels   *LabelPolicy `yaml:"labels"`
	// Rules sets the level of rules and groups, by name: error, warning or off.
	Rules        map[string]value.Located `yaml:"rules"`
	Exceptions   []Exception              `yaml:"exceptions"`
	Repositories []Repository             `yaml:"repositories"`
	Exclude      []string                 `yaml:"exclude"`
	// Plugins says what each Argo CD plugin wraps, by the plugin's name.
	Plugins map[string]value.Located `yaml:"plugins"`
	// Guesses is false to keep every guess from a name from lowering a finding.
	Guesses *bool `yaml:"guesses"`
	// Catalog adds resource types, or amends the embedded ones.
	Catalog  map[string]catalog.TypeFacts `yaml:"catalog"`
	Policies []Policy                     `yaml:"policies"`
}

// A Layer declares one group of units.
type Layer struct {
	value.Position `yaml:"-"`
	Name           string   `yaml:"name"`
	Paths          []string `yaml:"paths"`
	// Engines limits the engines of the layer's units. Empty allows all.
	Engines []string `yaml:"engines"`
	// Reserves lists catalogue classes and kind globs that no downstream layer may declare.
	Reserves []string `yaml:"reserves"`
}

// Placement says where a unit applies and whom it belongs to.
type Placement struct {
	Environment string `yaml:"environment"`
	Cluster     string `yaml:"cluster"`
	// Account is an AWS account, a Google project or an Azure subscription, or any label for one.
	Account string `yaml:"account"`
	Region  string `yaml:"region"`
	Team    string `yaml:"team"`
}

// Inputs are what a person or pipeline passes to the engine. Files are relative to the unit.
type Inputs struct {
	Release   string   `yaml:"release"`
	Namespace string   `yaml:"namespace"`
	Values    []string `yaml:"values"`
	VarFiles  []string `yaml:"var-files"`
	Workspace string   `yaml:"workspace"`
	// BackendConfig holds files and KEY=VALUE pairs, as -backend-config takes them.
	BackendConfig value.Words `yaml:"backend-config"`
	// ResourceGroup is where a Bicep or ARM template is deployed to, and DeploymentMode how: incremental or complete,
	// or as a stack with detach-all, delete-resources or delete-all.
	ResourceGroup  string `yaml:"resource-group"`
	DeploymentMode string `yaml:"deployment-mode"`
	// Vars are passed as -var is, and Env is the environment in which the engine runs.
	Vars map[string]string `yaml:"vars"`
	Env  map[string]string `yaml:"env"`
}

// UnitFacts applies to the units whose path or declaring file matches Path.
type UnitFacts struct {
	value.Position `yaml:"-"`
	Path           string `yaml:"path"`
	// Name narrows the entry to the unit or variant of that name.
	Name      string `yaml:"name"`
	Placement `yaml:",inline"`
	Inputs    `yaml:",inline"`
	Variants  []Variant `yaml:"variants"`
}

// A Variant is one of several ways in which a folder is applied. Each is a unit.
type Variant struct {
	value.Position `yaml:"-"`
	Name           string `yaml:"name"`
	Placement      `yaml:",inline"`
	Inputs         `yaml:",inline"`
}

// A Handoff says what layer To may do with the resources of layer From.
type Handoff struct {
	value.Position `yaml:"-"`
	From           string   `yaml:"from"`
	To             string   `yaml:"to"`
	Reads          []string `yaml:"reads"`
	MayMutate      []string `yaml:"may-mutate"`
	Reason         string   `yaml:"reason"`
}

// LabelRules lists required keys, and the values that keys may have.
type LabelRules struct {
	Required []string            `yaml:"required"`
	Allowed  map[string][]string `yaml:"allowed"`
}

// A LabelPolicy says which labels resources must carry.
type LabelPolicy struct {
	value.Position `yaml:"-"`
	Prefix         string `yaml:"prefix"`
	LabelRules     `yaml:",inline"`
	// Layers overrides the rules for single layers.
	Layers map[string]LabelRules `yaml:"layers"`
}

// An Exception accepts the findings of a rule for a resource or path.
type Exception struct {
	value.Position `yaml:"-"`
	Rule           string `yaml:"rule"`
	// Resource and Path are exact or globs. Left out, each accepts all; left empty, it stops the run.
	Resource string `yaml:"resource,filled"`
	Path     string `yaml:"path,filled"`
	Reason   string `yaml:"reason"`
	// Expires is the last day on which the exception holds, as YYYY-MM-DD.
	Expires string `yaml:"expires,filled"`
	// Covers is set for an exception that is a comment in a file, and reports whether it applies to a place.
	Covers func(graph.Location) bool `json:"-"`
	// Target is the line that a comment is about, and Extent gives the lines of a declaration in its file. They
	// serve to find the comment quickly, and may be left out.
	Target int                                    `json:"-"`
	Extent func(graph.Location) (first, last int) `json:"-"`
}

// A Repository says that a remote source is also on disk.
type Repository struct {
	value.Position `yaml:"-"`
	URL            string `yaml:"url"`
	Path           string `yaml:"path"`
}

// A Policy is a rule of the user's own, in CEL.
type Policy struct {
	value.Position `yaml:"-"`
	Name           string `yaml:"name"`
	// Match selects resources, and Assert must hold for each of them. Both are CEL.
	Match    value.Located `yaml:"match"`
	Assert   value.Located `yaml:"assert"`
	Message  string        `yaml:"message"`
	Fix      string        `yaml:"fix"`
	Severity string        `yaml:"severity"`
}
