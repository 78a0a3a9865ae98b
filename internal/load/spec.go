// Package load is the contract between discovery and the parsers.
//
// A unit is a pure function of its [Spec], the configuration, and what it obtains through its
// [Context]: files, memoised queries, and objects that other units have published. The context
// records each of these, so units can be loaded in parallel, at another revision, and again when an
// answer changes. A parser keeps no state of its own between calls, and never touches the disk.
package load

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// An Engine is what a parser offers to discovery. Any part may be nil.
type Engine struct {
	// Find lists what would be a unit if nothing else deployed or included it.
	Find func(*Reader) []Candidate
	// OnObject is called for each Kubernetes object that any unit owns. It plays the engine's controller:
	// it may deploy a child unit, publish the object, or add edges to the applying unit.
	OnObject func(*Context, Object)
	// OnResource is OnObject for what is no Kubernetes object, such as a cluster's add-on.
	OnResource func(*Context, Resource)
	// OnUnreadChart is called for each release of a chart that is not on disk, whoever installs it. An engine that
	// knows the chart adds what it would make.
	OnUnreadChart func(*Context, UnreadChart)
	// AfterUnit is like OnObject, for what follows from several objects of one unit together.
	AfterUnit func(ctx *Context, applied []Object)
	// Renderer serves the plugins that wrap the engine.
	Renderer Renderer
	// Gaps lists what belongs to no unit, such as the files of a format that is not read.
	Gaps func(*Reader) []graph.Gap
	// Indexes lists the engine's queries over the whole tree.
	Indexes []Index
}

// An Object is a Kubernetes object as it was applied. The edge's key holds its group, kind, name,
// effective namespace and cluster.
type Object struct {
	Body *value.Value
	Edge *graph.Edge
}

// A Resource is a declaration that a unit owns, by its Terraform type and attributes.
type Resource struct {
	Type      string
	Attribute func(name string) *value.Value
	Edge      *graph.Edge
}

// An UnreadChart is one release of a chart that is not on disk.
type UnreadChart struct {
	// Release is the installer's edge for the release. Its Source is the chart's name.
	Release *graph.Edge
	// Version is the chart's version or range as it is written, or "".
	Version string
	// Namespace is where the objects go, which need not be where the release is stored.
	Namespace graph.Term
	// Values merges the values. Reading them can add gaps, so call it only for a chart that you know.
	Values func() *value.Value
}

// Child returns the head of a unit that exists because the object does. It is named after the object,
// and applies to the object's cluster.
func (o Object) Child(engine string) UnitInfo {
	return UnitInfo{
		Engine: engine, Name: o.Edge.Resource(), Path: o.Edge.At().Path, At: o.Edge.At(), Via: o.Edge.Locations,
		DeployedAs: o.Edge.Key, Cluster: o.Edge.Key.Cluster, Maybe: o.Edge.Maybe, When: o.Edge.When,
	}
}

// A Spec says which unit to load and how.
type Spec struct {
	UnitInfo
	Job Job
}

// A Job holds the inputs of one unit. It must be a struct whose JSON form covers all of them, since
// jobs with equal JSON are taken for the same.
type Job interface {
	Load(*Context)
}

// A Preparer is a job whose head depends on files or published objects, such as a Flux Kustomization's
// path on its source. Prepare runs first, and may change all but the engine, name and variant.
type Preparer interface {
	Prepare(*Context, *UnitInfo)
}

// A UnitInfo is what is known about a unit before it is loaded. The fields that it shares with
// graph.Unit mean the same.
type UnitInfo struct {
	Engine, Name, Variant, Path string
	At                          graph.Location
	Via                         []graph.Location
	DeployedAs                  graph.Key
	Standalone, Template        bool

	// Cluster is zero when the unit inherits its deployer's. ClusterReason is set when the unit names
	// the cluster itself, and says how.
	Cluster       graph.Term
	ClusterReason string
	// Entry marks a child of a standalone unit that deploys that unit's own source, as a bootstrapped
	// Flux Kustomization does. The entry takes the place of its parent and its siblings.
	Entry bool
	// Late units wait until every other manifest is loaded, because they look many objects up.
	Late bool
	// Maybe and When pass to every edge of the unit.
	Maybe bool
	When  []graph.Condition
}

// ID returns the ID that the unit has when nothing deploys it.
func (h UnitInfo) ID() string { return graph.UnitID(h.Engine, h.Name, h.Variant) }

// Digest is equal for values with equal type and JSON form.
func Digest(inputs ...any) string {
	hash := sha256.New()
	for _, input := range inputs {
		encoded, err := json.Marshal(input)
		if err != nil {
			panic(fmt.Sprintf("%T has no JSON form: %v", input, err))
		}
		fmt.Fprintf(hash, "%T %s\n", input, encoded)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// A Round is when discovery considers a candidate. What earlier rounds use is never loaded by itself.
type Round int

// The rounds, in order.
const (
	Roots     Round = iota // Terraform roots, stacks, and whatever the configuration names
	Deployers              // sources that hold Applications or Flux Kustomizations
	Manifests              // other overlays and manifest folders
	Charts                 // other charts
	Leftovers              // templates that nothing instantiates
)

// A Candidate becomes a unit unless another unit uses its source.
type Candidate struct {
	Spec
	Round Round
	// Source is zero for a candidate that is a unit whatever else refers to it.
	Source Source
}

// A Source is material that one unit can use on behalf of a candidate.
type Source struct {
	Kind, Path string
}

// ManifestsIn is the chart, kustomization or plain manifests in a folder.
func ManifestsIn(dir string) Source { return Source{"manifests", dir} }
