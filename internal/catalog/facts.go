package catalog

import (
	"maps"
	"reflect"
	"slices"

	"github.com/ownlint/ownlint/internal/value"
)

// ReleaseKind is the kind of a Helm release.
const ReleaseKind = "release"

// The values of [TypeFacts.Scope].
const (
	ScopeGlobal        = "global"
	ScopeAccount       = "account"
	ScopeRegion        = "region"
	ScopeResourceGroup = "resource-group"
	ScopeParent        = "parent"
)

// TypeFacts is what the catalogue, or the user's catalog key, says about a resource type.
// Attributes are spelled as in Terraform, with dots between nested blocks.
type TypeFacts struct {
	value.Position `yaml:"-"`
	// SameAs is the type of which this one is an older name. All facts are then that type's.
	SameAs string `yaml:"same-as"`
	// Identity lists the attributes that together name a resource. An empty list means one per scope.
	Identity []string `yaml:"identity"`
	// Assigned is true when the provider chooses the identity.
	Assigned bool `yaml:"assigned"`
	// Name is the attribute of Identity that people call the resource by.
	Name string `yaml:"name"`
	// Optional lists the attributes of Identity that count as empty when they are not set. Any
	// other attribute that is not set, and has no default, leaves the identity unknown.
	Optional []string `yaml:"optional"`
	// IgnoredWhen maps an attribute of Identity to the settings, as ATTRIBUTE=VALUE, under any of which it tells
	// nothing apart: a name has one CNAME, whatever its content.
	IgnoredWhen map[string][]string `yaml:"ignored-when"`
	// Defaults holds the values that attributes have when they are not set.
	Defaults map[string]string `yaml:"defaults"`
	// Also lists other attributes that can stand in for one, such as a data source's spelling of it.
	// ATTRIBUTE#KEY is a key of the JSON document in an attribute.
	Also map[string][]string `yaml:"also"`
	// IgnoresCase is true when names that differ in letter case are one name.
	IgnoresCase bool `yaml:"ignores-case"`
	// Trim lists the text at either end of a name that makes no difference, such as a final dot.
	Trim []string `yaml:"trim"`
	// Scope is where the identity is unique: global, account, region, resource-group or parent.
	Scope string `yaml:"scope"`
	// Parent is the resource that this one lives in. With a field, this one writes to that field.
	Parent *Membership `yaml:"parent"`
	// Refers gives the types of the other resources that attributes of the identity name.
	Refers map[string]string `yaml:"refers"`

	// ComesWith maps the type of each resource that the cloud makes along with this one to the
	// computed attributes that hold its id.
	ComesWith map[string][]string `yaml:"comes-with"`

	// IDPrefix begins each id, for a type that others name by its id.
	IDPrefix string `yaml:"id-prefix"`
	// Exports holds the [Form] of each computed attribute that follows from the identity.
	Exports map[string]Form `yaml:"exports"`
	// Forms lists more ways to spell a resource, such as its import id.
	Forms []Form `yaml:"forms"`
	// ImportedByName is true when the name alone is the id by which an engine adopts a resource. Otherwise
	// the table of import ids gives it, or the id in Exports.
	ImportedByName bool `yaml:"imported-by-name"`
	// FoundBy is the attribute by which a resource with an assigned identity is looked up. Within
	// lists the attributes that narrow such a lookup, and PrivateWhen those that set apart a private
	// resource from a public one of the same name.
	FoundBy     string   `yaml:"found-by"`
	Within      []string `yaml:"within"`
	PrivateWhen []string `yaml:"private-when"`
	// Public is true when the whole world sees the names under a public parent, as it does DNS records. Two
	// declarations of one are then likely to meet, although their accounts are unknown.
	Public bool `yaml:"public"`
	// SharedWhen is the setting with which several owners do each other no harm.
	SharedWhen *Setting `yaml:"shared-when"`

	// Tags is the attribute that holds the labels, or "none".
	Tags string `yaml:"tags"`
	// NoDefaultTags is true when the provider's default tags do not reach the type.
	NoDefaultTags bool     `yaml:"no-default-tags"`
	Classes       []string `yaml:"classes"`
	// Sets lists the fields that a resource manages whole when it declares them inline.
	Sets []Collection `yaml:"sets"`
	// Writes lists what a resource does to others.
	Writes []Membership `yaml:"writes"`
	// Grants lists the roles and service accounts that a resource gives permissions to.
	Grants []Target `yaml:"grants"`
	// Protects lists the resources that cannot be deleted while this one exists, nor can what lies in them.
	Protects []Target `yaml:"protects"`
	// KeepsIn lists the stores and keys on which a resource's lasting data depends, and PassesThrough
	// those that it needs only for data in transit.
	KeepsIn       []Target `yaml:"keeps-in"`
	PassesThrough []Target `yaml:"passes-through"`

	Stateful bool `yaml:"stateful"`
	// CopyWhen lists the attributes that make a resource a replica, which needs no guard. An entry
	// may also be ATTRIBUTE=VALUE.
	CopyWhen []string `yaml:"copy-when"`
	// LosesLittle says when deleting the resource costs little.
	LosesLittle *SmallLoss   `yaml:"loses-little"`
	Guards      []GuardFacts `yaml:"guards"`
	Blocker     *Blocker     `yaml:"hurdle"`
	// Replace lists the attributes that cannot change in place.
	Replace []string `yaml:"replace"`
	// ReplaceWhen lists, for an attribute, the edits that replace the resource: grows, shrinks, or OLD>NEW. Each
	// side is a list of patterns with | between them, and is empty for an attribute that is not set.
	ReplaceWhen map[string][]string `yaml:"replace-when"`
	// InPlaceWhen lists, for an attribute, the settings with which it changes in place after all, as in [SmallLoss].
	InPlaceWhen map[string][]string `yaml:"in-place-when"`
	// Columns is the attribute that holds a table's schema, as BigQuery spells it in JSON.
	Columns string `yaml:"columns"`
	// RenamesInPlace is true when a new name is an update. For any other type, it replaces the resource.
	RenamesInPlace bool `yaml:"renames-in-place"`
}

// A Target is another resource that an attribute names.
type Target struct {
	// Type is empty when the attribute may name a resource of any type. Under a pattern, * stands for
	// what the pattern's * matched.
	Type string `yaml:"type"`
	Via  string `yaml:"via"`
	// Among lists the types to try on a literal id, when Type is empty.
	Among []string `yaml:"among"`
	// Spelled is true when a bare name does not count, only a reference or one of the type's forms.
	Spelled bool `yaml:"spelled"`
}

// A Collection is a field that an owner sets whole.
type Collection struct {
	Field string `yaml:"field"`
	// Keeps is the attribute that lists the members which the owner leaves in place, and Of their type.
	Keeps string `yaml:"keeps"`
	Of    string `yaml:"of"`
	// Resets is true when Terraform's provider also empties the field where the owner leaves it out. Unless lists
	// the attributes, as in CopyWhen, with which the owner leaves the field alone.
	Resets bool     `yaml:"resets"`
	Unless []string `yaml:"unless"`
	// Bounds names a minimum and a maximum. When they are equal, nothing moves the field.
	Bounds []string `yaml:"bounds"`
	// MovedWhen lists the attributes, and MovedByTags the labels, that hand the field to an autoscaler.
	MovedWhen   []string `yaml:"moved-when"`
	MovedByTags []string `yaml:"moved-by-tags"`
	// MovedByChart is the chart of an autoscaler that moves the field once it runs in the parent cluster.
	MovedByChart string `yaml:"moved-by-chart"`
	// Yields is true when the owner should ignore the field's drift wherever another writes it.
	Yields bool   `yaml:"yields"`
	Fix    string `yaml:"fix"`
}

// A Membership is a write to a field of another resource.
type Membership struct {
	// Target is the parent, when it is left out.
	Target `yaml:",inline"`
	// Field is * for the rest of the type's name after that of its parent.
	Field string `yaml:"field"`
	// When lists the values that attributes must have; * stands for any that is set, and A|B for either attribute.
	When map[string]string `yaml:"when"`
	// Inline is true when the write takes place only where the resource itself sets Field, and sets it whole.
	Inline bool `yaml:"inline"`
	// Bounds is as in [Collection].
	Bounds []string `yaml:"bounds"`
	// Part lists the attributes that narrow the field, as a role narrows a policy.
	Part []string `yaml:"part"`
	// Member lists the attributes that name what is added. By default they are what is left of the
	// identity without the parent and Part. When nothing is left, the write sets the whole field.
	Member []string `yaml:"member"`
	// Keeps lists the attributes that hold the members of a whole write, and Of is their type.
	// DOCUMENT.LIST[].KEY makes one write of each entry of a list in a JSON attribute.
	Keeps []string `yaml:"keeps"`
	Of    string   `yaml:"of"`
	// Outsiders matches the values of Via that name a target to which people and services add too.
	Outsiders string `yaml:"outsiders"`
	// Uses is true when the write leaves the target as it is, as attaching a policy leaves the policy.
	Uses bool   `yaml:"uses"`
	Fix  string `yaml:"fix"`
}

// A Setting is an attribute that switches something on.
type Setting struct {
	Attribute string `yaml:"attribute"`
	// Closed lists the values with which it holds, and Default is the value when none is set.
	Closed  []string `yaml:"closed"`
	Default string   `yaml:"default"`
	// Since is the provider's first major version with that default, where it was different before.
	Since int `yaml:"since"`
}

// A SmallLoss describes data that is short-lived, or that others make again.
type SmallLoss struct {
	// Because is a clause that says why, such as "it holds only messages in transit".
	Because string `yaml:"because"`
	// When lists settings, as ATTRIBUTE=GLOB. If there are any, one of them must hold.
	When []string `yaml:"when"`
	// Unless lists the attributes that, once switched on, make the data count. ATTRIBUTE!=GLOB is
	// switched on by any value that does not match.
	Unless []string `yaml:"unless"`
}

// A Blocker makes Terraform's provider fail a delete without being a guard: it is one setting away,
// and what depends on the resource is gone by then.
type Blocker struct {
	// Until is a clause that says what lifts it, and Unless lists the attributes that do, as in [SmallLoss].
	Until  string   `yaml:"until"`
	Unless []string `yaml:"unless"`
}

// GuardFacts describes a provider-side guard.
type GuardFacts struct {
	Setting `yaml:",inline"`
	// Retains is true when the resource is left behind, rather than the delete refused.
	Retains bool `yaml:"retains"`
}

// amend lays other facts over these. Classes and maps add up; all else that is set replaces.
func (f *TypeFacts) amend(other TypeFacts) {
	if other.Identity != nil || other.Assigned {
		f.Identity, f.Assigned, f.Name = nil, false, ""
	}
	if other.Parent != nil {
		f.Scope = ScopeParent
	}
	other.Classes = slices.Concat(f.Classes, other.Classes)
	other.Defaults, other.Also = joined(f.Defaults, other.Defaults), joined(f.Also, other.Also)
	other.Refers, other.Exports = joined(f.Refers, other.Refers), joined(f.Exports, other.Exports)
	other.ReplaceWhen = joined(f.ReplaceWhen, other.ReplaceWhen)
	other.InPlaceWhen = joined(f.InPlaceWhen, other.InPlaceWhen)
	under, over := reflect.ValueOf(f).Elem(), reflect.ValueOf(other)
	for i := range over.NumField() {
		if !over.Field(i).IsZero() {
			under.Field(i).Set(over.Field(i))
		}
	}
}

func joined[V any](under, over map[string]V) map[string]V {
	if under == nil {
		return over
	}
	all := maps.Clone(under)
	maps.Copy(all, over)
	return all
}
