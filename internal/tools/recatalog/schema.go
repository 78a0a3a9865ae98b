package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/ownlint/ownlint/internal/catalog"
)

// find follows a dotted name. It returns the attribute, or the block, or neither.
func find(block *tfjson.SchemaBlock, name string) (*tfjson.SchemaAttribute, *tfjson.SchemaBlock) {
	first, rest, nested := strings.Cut(name, ".")
	inner := block.NestedBlocks[first]
	switch {
	case inner == nil && nested:
		return nil, nil
	case inner == nil:
		return block.Attributes[first], nil
	case nested:
		return find(inner.Block, rest)
	default:
		return nil, inner.Block
	}
}

// has does not look into attributes that hold objects.
func has(block *tfjson.SchemaBlock, name string) bool {
	first, _, _ := strings.Cut(name, ".")
	attribute, inner := find(block, name)
	return attribute != nil || inner != nil || block.Attributes[first] != nil
}

func settable(block *tfjson.SchemaBlock, name string) *tfjson.SchemaAttribute {
	if attribute, _ := find(block, name); attribute != nil && (attribute.Optional || attribute.Required) {
		return attribute
	}
	return nil
}

// labelAttributes lists, for each provider, the attributes that may hold a resource's own labels.
var labelAttributes = map[string][]string{
	"aws": {"tags"}, "azurerm": {"tags"},
	"google": {"resource_labels", "labels", "user_labels", "settings.user_labels", "metadata.labels"},
}

func tagsOf(kind string, block *tfjson.SchemaBlock) string {
	for _, name := range labelAttributes[catalog.ProviderOf(kind).Name] {
		if attribute := settable(block, name); attribute != nil && attribute.AttributeType.IsMapType() {
			return name
		}
	}
	return ""
}

func regional(block *tfjson.SchemaBlock) string {
	if slices.ContainsFunc([]string{"region", "location", "zone"}, func(name string) bool {
		return settable(block, name) != nil
	}) {
		return "yes"
	}
	return "no"
}

var guardName = regexp.MustCompile(
	`^(enable_)?deletion_protection|^delete_protection|^deletion_(policy|window_in_days)$|` +
		`^force_(destroy|delete)|^skip_(destroy|final_)|` +
		`^final_snapshot_identifier$|^termination_protection|^disable_(api_termination|on_destroy)$|` +
		`^retain_on_delete$|^recovery_window_in_days$|` +
		`^delete_(automated_backups|contents_on_destroy)$|^purge_protection_enabled$|^soft_delete_retention_days$`)

// guardsOf lists the attributes that look like guards, as a help in writing catalog/types.
func guardsOf(block *tfjson.SchemaBlock) string {
	var names []string
	collect := func(prefix string, block *tfjson.SchemaBlock) {
		for name := range block.Attributes {
			if guardName.MatchString(name) && settable(block, name) != nil {
				names = append(names, prefix+name)
			}
		}
	}
	collect("", block)
	for name, inner := range block.NestedBlocks {
		collect(name+".", inner.Block)
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}

// missingAttributes lists what the catalogue says of a type that its schema does not bear out.
func missingAttributes(t *catalog.Type, block *tfjson.SchemaBlock) []string {
	names := slices.Concat(t.Identity, t.CopyWhen, slices.Collect(maps.Keys(t.Refers)),
		slices.Collect(maps.Keys(t.Defaults)), []string{t.Tags})
	if t.Stateful {
		names = slices.Concat(names, t.Replace, slices.Collect(maps.Keys(t.ReplaceWhen)), []string{t.Columns})
		for _, guard := range t.Guards[:len(t.Guards)-len(t.Provider.Guards)] {
			names = append(names, guard.Attribute)
		}
	}
	if t.LosesLittle != nil {
		names = slices.Concat(names, t.LosesLittle.When, t.LosesLittle.Unless)
	}
	for _, set := range t.Sets {
		names = append(append(names, set.Bounds...), set.Field, set.Keeps)
	}
	for _, write := range t.Writes {
		names = slices.Concat(names, write.Bounds, write.Part, write.Member, write.Keeps, []string{write.Via})
	}
	for _, target := range t.Grants {
		names = append(names, target.Via)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		name, _, _ = strings.Cut(strings.Replace(name, "!=", "=", 1), "=")
		if strings.Contains(name, "[].") {
			name, _, _ = strings.Cut(name, ".") // the schema knows a JSON document only as text
		}
		return name == "" || slices.ContainsFunc(append([]string{name}, t.Also[name]...), func(spelling string) bool {
			return has(block, spelling)
		})
	})
}
