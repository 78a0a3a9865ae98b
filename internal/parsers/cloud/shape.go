package cloud

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// A Shape is the common form of a CloudFormation type, which Pulumi's aws-native uses too.
type Shape struct {
	Type  *catalog.Type
	paths map[string]string
}

// Of reads a resource's properties, in any letter case, by Terraform's names.
func (s *Shape) Of(all *value.Value) Attributes { return properties{s, Camel{Value: all}} }

// FormatAttribute returns CloudFormation's name for an attribute.
func (s *Shape) FormatAttribute(attribute string) string {
	if key, inTags := strings.CutPrefix(s.paths[attribute], "Tags."); inTags {
		return "the tag " + key
	}
	return cmp.Or(s.paths[attribute], pascal(attribute))
}

type properties struct {
	*Shape
	all Camel
}

// ShapeOf returns the common form of a type such as AWS::S3::Bucket. It is nil when there is none.
func ShapeOf(types *catalog.Catalog, name string) *Shape {
	native := catalog.Native(name)
	common := types.Translate(catalog.CloudFormation, name)
	if native.Type != "" {
		common = types.Type(native.Type)
	}
	if common == nil {
		return nil
	}
	own, spelling := *common, common.Spelling(catalog.CloudFormation)
	if own.Stateful {
		always := slices.Concat(common.OwnReplace, native.Replace)
		if !catalog.IsGenerated(name) {
			always = append(always, spelling.CreateOnly...)
		}
		own.Fixed = catalog.FixedArguments(name, always, nil)
	}
	own.CopyWhen = slices.Concat(common.CopyWhen, native.CopyWhen)
	if native.Untagged {
		own.Tags = ""
	}
	p := &Shape{Type: &own, paths: map[string]string{}}
	for i, property := range spelling.Identity[:min(len(spelling.Identity), len(spelling.IdentityOf))] {
		p.paths[spelling.IdentityOf[i]] = property
	}
	for attribute, path := range native.Attributes {
		p.paths[attribute] = path
	}
	return p
}

// Attribute implements Attributes.
func (p properties) Attribute(name string) *value.Value {
	path := cmp.Or(p.paths[name], name)
	if key, inTags := strings.CutPrefix(path, "Tags."); inTags {
		return TagMap(p.all.Attribute("Tags")).Get(key)
	}
	found := p.all.Attribute(path)
	switch {
	case name == p.Type.Tags:
		return TagMap(found)
	case found.Kind() == value.List && found.Len() > 0 && slices.Contains(p.Type.Identity, name):
		return found.Items()[0]
	default:
		return found
	}
}

// TagMap turns a list of keys and values into a map. A few types take a map already.
func TagMap(tags *value.Value) *value.Value {
	if tags.Kind() != value.List {
		return tags
	}
	mapped, open := value.NewMap(), tags.IsOpen()
	for _, item := range tags.Items() {
		pair := Camel{Value: item}
		if key, known := pair.Attribute("key").Known(); known {
			mapped = mapped.With(pair.Attribute("value").Or(value.NewString("")), key)
		} else {
			open = true
		}
	}
	if open {
		return mapped.Opened()
	}
	return mapped
}

var snakeWordStart = regexp.MustCompile(`(^|_|\.)[a-z]`)

func pascal(attribute string) string {
	return strings.ReplaceAll(snakeWordStart.ReplaceAllStringFunc(attribute, strings.ToUpper), "_", "")
}
