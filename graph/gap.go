package graph

import "strings"

// A Gap is something that could not be read or resolved. Its texts never quote a file's values.
type Gap struct {
	At Location
	// Code is what programs know a gap by. Cause, Source and Fix are for people.
	Code GapCode
	// Ref is the remote source that is not on disk, without credentials.
	Ref Ref
	// Fetchable is true when `ownlint fetch` has an address to ask for it, and has not failed at that.
	Fetchable bool
	// Cause is a short phrase that gaps of one kind share, such as "remote module is not on disk".
	Cause string
	// Source names what is missing. Reports fold gaps with equal cause and source into one line.
	Source string
	// Fix says what would close the gap.
	Fix  string
	Unit string
	// Address confines the gap to the declarations at or under one address of its unit. Without it,
	// any declaration of the unit may be hidden, unless ValueOnly says that none is.
	Address   string
	ValueOnly bool
	// Inputs is a digest of what the unread thing is given, such as a module's arguments. It is set only when two
	// revisions are compared.
	Inputs string
	// Covers is the file or folder whose content was not read, where that lies in the tree.
	Covers string
}

// Reason joins the cause, the source and the fix into one sentence.
func (g Gap) Reason() string {
	reason := g.Cause
	if g.Source != "" {
		reason += ": " + g.Source
	}
	if g.Fix != "" {
		reason += "; " + g.Fix
	}
	return reason
}

// A GapIdentity is equal for one gap at two revisions, although its lines have moved.
type GapIdentity struct{ path, cause, source string }

// Identity returns what tells the gap from others.
func (g Gap) Identity() GapIdentity { return GapIdentity{g.At.Path, g.Cause, g.Source} }

// A GapCode is a kind of gap that some caller treats apart from the others. The rest have none.
type GapCode int

// The codes.
const (
	Remote        GapCode = iota + 1 // the source that Ref names is not on disk
	Unparsed                         // a file is not valid in its format
	Encrypted                        // a file holds ciphertext
	UnnamedObject                    // a manifest has metadata and no name
	EmptyStream                      // standard input holds no manifests
	Cycle                            // values depend on each other
	Interrupted                      // a render ran out of time, or its process failed
	Missing                          // a file that is named does not exist
	UnreadFormat                     // a file is of an engine that is not read
	Submodule                        // a submodule is not there
	NoUnit                           // a dependency leads to no unit
	StalePlan                        // a plan does not fit the files
)

// A Ref names a remote source at a version. Two versions of one chart are two sources.
type Ref struct {
	Kind RefKind
	// URL is the address as it is written: of a chart repository, a registry's module or a git repository.
	URL string
	// Path is the chart's name, or a folder in the repository.
	Path string
	// Version is a version, a range or a git revision. It is empty when none is named.
	Version string
}

// UnknownVersion is the version of a source whose declaration names one that could not be worked out.
const UnknownVersion = "?"

// Address joins the URL and the path.
func (r Ref) Address() string {
	if r.URL == "" || r.Path == "" {
		return r.URL + r.Path
	}
	return strings.TrimSuffix(r.URL, "/") + "/" + r.Path
}

// A RefKind says how an address is to be understood.
type RefKind string

// The kinds.
const (
	Module      RefKind = "module"       // in Terraform's syntax
	Chart       RefKind = "chart"        // a chart repository or registry
	Base        RefKind = "base"         // in Kustomize's syntax
	Repository  RefKind = "repository"   // the source of an Application or of Flux
	RawFile     RefKind = "file"         // one file over HTTPS
	Package     RefKind = "package"      // a Crossplane package
	BicepModule RefKind = "bicep-module" // a repository of an OCI registry, without a scheme
)
