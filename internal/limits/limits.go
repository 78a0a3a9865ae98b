// Package limits holds the bounds that keep a run short on any input. Each lies well above real use.
// Past one, the file or unit concerned is a gap that names the limit. docs/limits.md lists them.
package limits

import "time"

// Files and documents.
const (
	FileBytes      = 64 << 20
	SymlinkHops    = 40
	Nesting        = 200       // levels of one YAML or JSON document
	WrittenValues  = 3_000_000 // commas or lines in one YAML or JSON file
	ExpandedValues = 5_000_000 // values in one document once its aliases are expanded
)

// Discovery.
const (
	DeployDepth = 32 // units that deploy units
	Units       = 100_000
	// RecursiveUnits bounds what is deployed, below one root, by units that have the source of a unit above them.
	RecursiveUnits = 1_000
	QueryDepth     = 64 // units that read the outputs of units
	Reloads        = 8  // loads of one unit while the objects that it looks up keep changing
)

// Rendering.
const (
	ArchiveBytes  = 100 << 20        // an unpacked chart
	RenderedBytes = 64 << 20         // the output of one chart, overlay or template
	RenderTime    = 10 * time.Second // of the processor, for one run of Helm's engine
	RenderMemory  = 512 << 20
)

// Terraform and Terragrunt.
const (
	HCLNesting         = 2_000      // brackets or operators inside one another in one file
	HCLTokens          = 3_000_000  // words and punctuation in one file
	HCLDigits          = 20_000     // digits in a row
	TerraformDepth     = 4_000      // expressions and references that wait for one another
	TerraformSteps     = 20_000_000 // expressions evaluated, and values read or built, in one unit
	TerraformValueSize = 1_000_000  // elements in one value; 16 bytes of text count as one
	TerraformCount     = 10_000     // instances of one block
	TerraformInstances = 100_000    // resources and modules in one unit
	ModuleDepth        = 32         // modules that call modules, and Terragrunt files that read files
)

// Terraform's built-in functions.
const (
	FunctionItems = 100_000  // items in the result of one call
	FunctionBytes = 16 << 20 // text in the result of one call
	FilesetVisits = 200_000  // names that one fileset call looks at
)

// Helm charts and Argo CD.
const (
	SubchartDepth = 16
	Subcharts     = 1_000  // folders of charts below one chart, counting each link to one
	ChartFiles    = 50_000 // files of one chart
	TemplateCalls = 3_000  // stack frames below one tpl
	// GeneratedApplications bounds the rows of one ApplicationSet generator.
	GeneratedApplications = 20_000
)

// HelmfileEntries bounds the releases and nested helmfiles of one entry point in one environment, counting repeats.
const HelmfileEntries = 5_000

// One evaluation of Jsonnet.
const (
	JsonnetTime   = 30 * time.Second // of the processor
	JsonnetMemory = 1 << 30
	JsonnetDepth  = 2_000 // stack frames
)

// Kustomize builds.
const (
	Inclusions      = 10_000    // kustomizations that one build includes, counting repeats
	IncludedObjects = 100_000   // objects of one build, past which it includes no folder again
	KustomizeWork   = 8_000_000 // steps of the library in one build, as estimated before it runs
	// TransformedObjects bounds a build that does more than list files.
	TransformedObjects = 5_000
	PatchCopies        = 16     // copy operations in one JSON patch; each can double an object
	RepairWork         = 40_000 // entries built, over all attempts, to find those that break a build
)

// Crossplane.
const (
	CompositeDepth    = 16      // composites that compose composites
	ComposedResources = 5_000   // resources of one claim or composite, nested ones included
	CompositionPasses = 6       // runs of one Composition, each observing what the last one made
	FieldIndex        = 1024    // a list index in a patch, as in Crossplane
	PatchedBytes      = 1 << 20 // text that transforms make
)

// Go templates outside charts.
const (
	TemplateSteps = 200_000   // loop turns and calls of named templates in one run
	TemplateBytes = 4 << 20   // the output of one run, and any one value in it
	TemplateWork  = 256 << 20 // bytes that the functions of one run return
)

// CloudFormation.
const (
	NestedStacks      = 2500 // in one root stack, or assemblies in one CDK app
	TemplateTextBytes = 4096 // of one joined or substituted string, beyond which it is unknown
)

// Bicep and ARM templates. ModuleDepth holds for them too.
const (
	ARMNesting   = 1_000     // brackets or operators inside one another in one file
	ARMDepth     = 4_000     // expressions and references that wait for one another
	ARMSteps     = 5_000_000 // expressions evaluated and values built in one unit
	ARMValueSize = 200_000   // elements in one value; 16 bytes of text count as one
	ARMTextBytes = 1 << 20   // of one string that a function builds, beyond which it is unknown
	ARMInstances = 20_000    // resources and modules in one unit
)

// How much of a file is searched for the start of a Pulumi preview.
const (
	PreviewHeadBytes        = 8 << 10
	ProjectPreviewHeadBytes = 1 << 20 // inside a Pulumi project, where a long log may come first
)

// CatalogParents is the longest chain of parents that a resource's identity is followed through.
const CatalogParents = 12

// PolicyCost bounds one evaluation of a policy's expression, in CEL's units of about one operation.
const PolicyCost = 1_000_000

// SnapshotBytes bounds one file given to --with. A larger one stops the run.
const SnapshotBytes = 1 << 30

// The cache. Past these, what was used longest ago is dropped.
const (
	CacheFileBytes = 256 << 20 // for one set of roots
	CacheBytes     = 1 << 30
)

// Fetching.
const (
	FetchTime      = 5 * time.Minute // for one source
	DownloadBytes  = 256 << 20       // one archive, index or file, as it is sent
	SourceBytes    = 1 << 30         // one source, unpacked
	SourceFiles    = 200_000
	FetchedSources = 2_000   // in one run
	FetchRounds    = 16      // sources that name sources
	StoreBytes     = 4 << 30 // past it, the sources used longest ago are dropped
)

// FixTrials bounds the checks of an overlay for one round of edits.
const FixTrials = 40
