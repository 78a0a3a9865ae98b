package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/value"
)

// The types of the scopes.
const (
	SubscriptionType    = "Microsoft.Resources/subscriptions"
	GroupType           = "Microsoft.Resources/resourceGroups"
	ManagementGroupType = "Microsoft.Management/managementGroups"
)

var subscriptionID = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

// An ID names a resource or a scope. Its names hold stand-ins for what is unknown. The zero ID is the tenant.
type ID struct {
	Subscription, Group string
	Segments            []Segment
}

// A Segment is one level of an ID, with its whole type, such as Microsoft.Sql/servers/databases.
type Segment struct{ Type, Name string }

func managementGroupID(name string) ID { return ID{Segments: []Segment{{ManagementGroupType, name}}} }

// Last returns the type and name of what the ID names.
func (id ID) Last() Segment {
	switch {
	case len(id.Segments) > 0:
		return id.Segments[len(id.Segments)-1]
	case id.Group != "":
		return Segment{GroupType, id.Group}
	case id.Subscription != "":
		return Segment{SubscriptionType, id.Subscription}
	default:
		return Segment{}
	}
}

// Above returns the parent, the extended resource or the scope.
func (id ID) Above() ID {
	switch {
	case len(id.Segments) > 0:
		return ID{id.Subscription, id.Group, id.Segments[:len(id.Segments)-1]}
	case id.Group != "":
		return ID{Subscription: id.Subscription}
	default:
		return ID{}
	}
}

// IsTenant reports whether nothing lies above the ID.
func (id ID) IsTenant() bool { return id.Subscription == "" && len(id.Segments) == 0 }

// IsChild reports whether the type is a child of the type above it.
func (id ID) IsChild() bool { return strings.Count(id.Last().Type, "/") > 1 }

func (id ID) String() string {
	var text strings.Builder
	if id.Subscription != "" {
		text.WriteString("/subscriptions/" + id.Subscription)
	}
	if id.Group != "" {
		text.WriteString("/resourceGroups/" + id.Group)
	}
	for _, segment := range id.Segments {
		if strings.Count(segment.Type, "/") > 1 {
			text.WriteString(segment.Type[strings.LastIndex(segment.Type, "/"):])
		} else {
			text.WriteString("/providers/" + segment.Type)
		}
		text.WriteString("/" + segment.Name)
	}
	return text.String()
}

func (id ID) value() *value.Value { return value.NewString(id.String()) }

// below returns the ID of a resource in a scope. names has one name for each level of the type.
func (id ID) below(kind string, names []string) ID {
	if strings.EqualFold(kind, GroupType) {
		return ID{Subscription: id.Subscription, Group: names[0]}
	}
	levels := strings.Split(kind, "/")
	path := []string{"providers", levels[0]}
	for i, name := range names {
		path = append(path, levels[i+1], name)
	}
	if strings.EqualFold(path[1]+"/"+path[2], ManagementGroupType) {
		id = ID{}
	}
	extended, _ := id.follow(path) // the path has whole pairs
	return extended
}

// follow extends the ID by pairs of a type and a name.
func (id ID) follow(path []string) (ID, bool) {
	id.Segments = slices.Clip(id.Segments)
	kind := ""
	for ; len(path) > 1; path = path[2:] {
		switch step, name := path[0], path[1]; {
		case strings.EqualFold(step, "providers"):
			kind = name
		case kind != "":
			kind += "/" + step
			id.Segments = append(id.Segments, Segment{kind, name})
		case strings.EqualFold(step, "subscriptions"):
			id.Subscription = name
		case strings.EqualFold(step, "resourceGroups"):
			id.Group = name
		case !strings.EqualFold(step, "tenants"):
			return id, false
		}
	}
	return id, len(path) == 0
}

// resolve reads a whole id, or one such as Microsoft.Sql/servers/main that is relative to this scope.
func (id ID) resolve(text string) (ID, bool) {
	path := strings.FieldsFunc(text, func(r rune) bool { return r == '/' })
	switch {
	case strings.HasPrefix(text, "/"):
		return ID{}.follow(path)
	case len(path) == 0 || !strings.Contains(path[0], "."):
		return id, false
	case strings.HasPrefix(strings.ToLower(text), strings.ToLower(ManagementGroupType)):
		id = ID{}
	}
	return id.follow(append([]string{"providers"}, path...))
}

// unknownScope stands for a scope of which only the origin is known.
func unknownScope(of *value.Value) ID {
	return ID{
		Subscription: funcs.Spelling(funcs.Derive("subscription", of)),
		Group:        funcs.Spelling(funcs.Derive("group", of)),
	}
}

// splitName returns the parts of a name such as server/database. All are unknown when they are not as many as count,
// since an unknown piece then holds a slash.
func splitName(name *value.Value, count int) []string {
	parts := strings.Split(funcs.Spelling(name), "/")
	if len(parts) == count && !slices.Contains(parts, "") {
		return parts
	}
	parts = make([]string, count)
	for i := range parts {
		parts[i] = funcs.Spelling(funcs.Derive("segment", name, funcs.NewInt(i)))
	}
	return parts
}
