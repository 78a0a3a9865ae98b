package catalog

import (
	"regexp"
	"strings"
	"sync"
)

// A Provider holds the facts that all types of one Terraform provider share.
type Provider struct {
	Name string `yaml:"-"`
	// Cloud is true when the account and region that the configuration gives a unit apply.
	Cloud bool `yaml:"cloud"`
	// AccountSettings lists the settings of the provider's configuration that prove its account, the surest first.
	AccountSettings []string `yaml:"account-settings"`
	// CredentialSettings lists those that may lead to an account other than that of the surroundings.
	CredentialSettings []string `yaml:"credential-settings"`
	RegionSetting      string   `yaml:"region-setting"`
	// Inherited lists the arguments that a resource takes from the provider's setting of the same name.
	Inherited []string `yaml:"inherited"`
	// KeptSince is the first major version in which a resource keeps what it inherited when that setting changes.
	KeptSince int `yaml:"kept-since"`
	// Tenant is the setting that picks one of a server's tenants. Without it the credentials do, unless the server's
	// address matches SingleTenant.
	Tenant       string `yaml:"tenant"`
	SingleTenant string `yaml:"single-tenant"`
	// AccountParts lists the settings that divide such an account further.
	AccountParts []string `yaml:"account-parts"`
	// Account, Region and ResourceGroup list the attributes by which a resource states its own scope.
	// Only the last of Region defaults to the region of the provider's configuration.
	Account       []string `yaml:"account"`
	Region        []string `yaml:"region"`
	ResourceGroup []string `yaml:"resource-group"`
	// AccountType and GroupType are the resource types of accounts and resource groups.
	AccountType string `yaml:"account-type"`
	GroupType   string `yaml:"group-type"`
	// AccountPattern matches the ids of real accounts, as against labels for them.
	AccountPattern string `yaml:"account-pattern"`
	// Partitions maps the beginning of a region's name to {partition} in a [Form]. The longest wins.
	Partitions map[string]string `yaml:"partitions"`
	// Domains maps a partition to its DNS suffix.
	Domains map[string]string `yaml:"domains"`
	// PathPattern matches the full path of any resource. Its groups are account, region, group, service,
	// and rest, which holds pairs of collection and name.
	PathPattern string `yaml:"path-pattern"`
	// ShortPaths is true when a path may also be written ACCOUNT/REGION/PARENT/NAME.
	ShortPaths bool `yaml:"short-paths"`
	// RegionScopesNames is true when every regional resource's name is unique only in its region.
	RegionScopesNames bool `yaml:"region-scopes-names"`
	// IgnoresCase is true when names that differ in letter case are one name.
	IgnoresCase bool `yaml:"ignores-case"`
	// NameTag is the label by which resources are looked up, and NameFilters lists the filters that do so.
	NameTag     string   `yaml:"name-tag"`
	NameFilters []string `yaml:"name-filters"`
	// DefaultTags is the setting of the provider configuration that labels every resource.
	DefaultTags string `yaml:"default-tags"`
	// PlainKeys is true when label keys cannot hold a prefix.
	PlainKeys bool `yaml:"plain-keys"`
	// Guards lists the guards that any stateful type takes.
	Guards []GuardFacts `yaml:"guards"`

	account, path *regexp.Regexp
}

var providers = sync.OnceValue(func() map[string]*Provider {
	all := mustDecode[map[string]*Provider]("data/providers.yaml")
	for name, provider := range all {
		provider.Name = name
		provider.account = regexp.MustCompile(provider.AccountPattern)
		if provider.PathPattern != "" {
			provider.path = regexp.MustCompile(provider.PathPattern)
		}
	}
	return all
})

// ProviderOf returns the provider of a Terraform type. It is never nil.
func ProviderOf(typeName string) *Provider {
	name, _, _ := strings.Cut(typeName, "_")
	if provider := providers()[name]; provider != nil {
		return provider
	}
	return &Provider{Name: name}
}

// IsService reports whether the provider is a known one of something other than a cloud, such as Grafana.
func (p *Provider) IsService() bool { return !p.Cloud && providers()[p.Name] != nil }

// IsAccount reports whether text can be the id of a real account.
func (p *Provider) IsAccount(text string) bool {
	return p.account == nil || p.account.MatchString(text)
}

// MatchPath returns the groups of PathPattern, or nil when text is no path.
func (p *Provider) MatchPath(text string) map[string]string {
	if p.path == nil {
		return nil
	}
	return namedGroups(p.path, text)
}

// Partition returns the partition that a region lies in.
func (p *Provider) Partition(region string) string {
	longest := ""
	for prefix := range p.Partitions {
		if strings.HasPrefix(region, prefix) && len(prefix) > len(longest) {
			longest = prefix
		}
	}
	return p.Partitions[longest]
}
