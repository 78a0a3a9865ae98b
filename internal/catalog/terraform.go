package catalog

import "sync"

// TerraformFacts holds what Terraform's providers do beside managing cloud resources.
type TerraformFacts struct {
	// DescribeProvider maps the attributes of data sources that, given no arguments, describe their provider.
	DescribeProvider map[string]map[string]ProviderAspect `yaml:"describe-provider"`
	// NameCaller lists the attributes of data sources that name the principal of their provider. One with an
	// argument does so only when that argument does.
	NameCaller map[string]struct {
		Attribute string `yaml:"attribute"`
		Argument  string `yaml:"argument"`
	} `yaml:"name-caller"`
	// Echoes maps the attributes that repeat an argument to that argument.
	Echoes map[string]map[string]string `yaml:"echoes"`
	// ReadState lists the data sources that read another root, with the attributes that hold its outputs.
	ReadState map[string][]string `yaml:"read-state"`
	// ClusterProviders apply objects to a cluster. ClusterNameFlags precede its name among the arguments of a
	// credential plugin.
	ClusterProviders []string `yaml:"cluster-providers"`
	ClusterNameFlags []string `yaml:"cluster-name-flags"`
	// FieldManager is the manager of the types with ManagedBy, unless they name another.
	FieldManager string `yaml:"field-manager"`
	// InCluster is keyed by a type's name without the provider's version suffix.
	InCluster map[string]ClusterType `yaml:"in-cluster"`
}

// A ProviderAspect is something that a data source tells about its provider's configuration.
type ProviderAspect string

// The aspects.
const (
	AccountAspect   ProviderAspect = "account"
	RegionAspect    ProviderAspect = "region"
	PartitionAspect ProviderAspect = "partition"
	DomainAspect    ProviderAspect = "domain"
)

// A ClusterForm is a way in which resource types describe what they put on a cluster.
type ClusterForm string

// The forms.
const (
	TypedForm     ClusterForm = "typed"     // blocks that mirror one kind of object
	ManifestForm  ClusterForm = "manifest"  // a whole manifest in one attribute
	DocumentsForm ClusterForm = "documents" // YAML that is only split, for other resources to apply
	ReleaseForm   ClusterForm = "release"
	BootstrapForm ClusterForm = "bootstrap"
)

// A ClusterType is a Terraform resource type that puts something on a cluster.
type ClusterType struct {
	Form ClusterForm `yaml:"form"`
	// APIVersion and Kind are empty when the attributes api_version and kind give them.
	APIVersion string `yaml:"api-version"`
	Kind       string `yaml:"kind"`
	// Name is the object's name when the type fixes it.
	Name string `yaml:"name"`
	// Copies lists the attributes that matter to ownership, as PATH or as PATH>FIELD when the object's field is not
	// the path in camel case.
	Copies []string `yaml:"copies"`
	// WholeSpec is true when the block spec mirrors all of the object's spec.
	WholeSpec bool `yaml:"whole-spec"`
	// Fixed lists the attributes that cannot change in place.
	Fixed []string `yaml:"fixed"`
	// Patch is true when the type writes to an object that it does not own.
	Patch bool `yaml:"patch"`
	// Members is a list of blocks, each of which a patch adds under its MemberKey.
	Members   string `yaml:"members"`
	MemberKey string `yaml:"member-key"`
	// Manifest is the attribute that holds the manifest. KeptBy is true when the object outlives the resource,
	// ServerSideBy when it is applied on the server's side, and IgnoredBy lists fields that are left alone.
	Manifest     string `yaml:"manifest"`
	KeptBy       string `yaml:"kept-by"`
	ServerSideBy string `yaml:"server-side-by"`
	IgnoredBy    string `yaml:"ignored-by"`
	// ManagedBy is the attribute that names the field manager of a type that always applies on the server's side.
	// KeepsMembers is true when each resource also applies the members that others of the type added.
	ManagedBy    string `yaml:"managed-by"`
	KeepsMembers bool   `yaml:"keeps-members"`
	// Globbed lists the attributes that come from the files of a pattern.
	Globbed []string `yaml:"globbed"`
}

var terraformFacts = sync.OnceValue(func() *TerraformFacts {
	return mustDecode[*TerraformFacts]("data/terraform.yaml")
})

// OfTerraform returns those facts. Callers must not modify them.
func OfTerraform() *TerraformFacts { return terraformFacts() }
