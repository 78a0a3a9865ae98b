package cloud

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// uniqueID matches ids that need no scope: ARNs, Azure ids, UUIDs, and random ids as AWS makes them.
var uniqueID = regexp.MustCompile(
	`^arn:[^:]*:[^:]*:[^:]*:\d+:|^/subscriptions/|` +
		`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$|^[a-z-]+-([0-9a-f]{8}|[0-9a-f]{17})$`)

// keyOfID returns the key that a resource's own id gives, if it gives one.
func (d declaration) keyOfID(id string) (graph.Key, bool) {
	t := d.Type
	if id == "" || t.Assigned && !t.DistinctIDs && !d.Imported && !d.Lookup {
		return graph.Key{}, false
	}
	if key, ok := d.parse(id); ok {
		return key, true
	}
	v := value.NewString(id)
	switch {
	case t.NamedByID():
		return d.idKey(v), true
	case len(t.Parts) == 1 && (t.Name == "" ||
		!strings.HasPrefix(id, "arn:") && !strings.HasPrefix(id, "/subscriptions/")):
		return d.with(t.Parts[0], v).namedKey(), true
	case t.Name != "" && uniqueID.MatchString(id):
		return d.idKey(v), true
	default:
		return graph.Key{}, false
	}
}

// idKey returns the key of the resource with an id. An id that is unique anywhere has no scope.
func (d declaration) idKey(id *value.Value) graph.Key {
	key, text, prefix := graph.Key{Kind: d.Type.Kind}, id.Text(), d.Type.IDPrefix
	if strings.HasSuffix(prefix, "/") && text != "" && !strings.HasPrefix(text, prefix) {
		text = prefix + text
	}
	key.Name = id.Term(d.Unit, d.Origin)
	if text != "" {
		key.Name = d.literal(text)
	}
	if text != "" && !d.isUniqueID(text) || text == "" && !d.Type.DistinctIDs {
		key.Scope = d.scope()
	}
	return key
}

func (r *Resource) isUniqueID(text string) bool {
	return r.hasIDPrefix(text) || uniqueID.MatchString(text)
}

func (r *Resource) hasIDPrefix(text string) bool {
	return r.Type.IDPrefix != "" && strings.HasPrefix(text, r.Type.IDPrefix)
}

// parse returns the key of the resource that text spells as an id, an ARN, a URL or a path.
func (d declaration) parse(text string) (graph.Key, bool) {
	if d.hasIDPrefix(text) {
		return d.idKey(value.NewString(text)), true
	}
	if !strings.ContainsAny(text, "/:@|_") {
		return graph.Key{}, false
	}
	for _, form := range d.Type.Forms {
		if parts := form.Match(text); parts != nil &&
			(parts["account"] == "" || d.Type.Provider.IsAccount(parts["account"])) {
			return d.keyOfParts(parts), true
		}
	}
	if d.Type.Assigned {
		return graph.Key{}, false
	}
	if parts := d.splitPath(text); parts != nil {
		return d.keyOfParts(parts), true
	}
	return graph.Key{}, false
}

// keyOfParts takes what the placeholders of a form matched.
func (d declaration) keyOfParts(parts map[string]string) graph.Key {
	if id := parts["id"]; id != "" {
		return d.idKey(value.NewString(id))
	}
	t, spelled := d.Type, *d.Resource
	values := map[string]*value.Value{}
	for name, text := range parts {
		values[name] = value.NewString(text)
	}
	if account := parts["account"]; account != "" && t.Provider.IsAccount(account) {
		spelled.Account, values[t.AccountAttribute] = graph.Literal(account), nil
	}
	if region := values["region"]; region != nil {
		spelled.Region, values[t.RegionAttribute] = graph.Literal(region.Text()), region
	}
	if group := values["group"]; group != nil && t.GroupAttribute != "" {
		values[t.GroupAttribute] = group
	}
	spelled.Attributes = Overlay{Values: values, Under: d.Attributes}
	d.Resource = &spelled
	return d.namedKey()
}

// splitPath reads the kind of path that all types of a provider share.
func (d declaration) splitPath(text string) map[string]string {
	t := d.Type
	parts := t.Provider.MatchPath(text)
	if parts == nil {
		return d.splitShortPath(text)
	}
	segments := strings.Split(parts["rest"], "/")
	if len(segments)%2 != 0 || len(t.Parts) == 0 {
		return nil
	}
	var names []string
	for i := 1; i < len(segments); i += 2 {
		names = append(names, segments[i])
	}
	order := d.pathOrder()
	if len(order) == 2 && len(names) > 1 &&
		(t.Parent != nil && t.Parent.Via == order[0] || strings.HasSuffix(order[0], "_id") && parts["service"] != "") {
		names = []string{
			strings.TrimSuffix(text, "/"+strings.Join(segments[len(segments)-2:], "/")), names[len(names)-1],
		}
	}
	if len(names) != len(order) {
		return nil
	}
	maps.DeleteFunc(parts, func(name, _ string) bool { return name == "rest" || name == "service" })
	for i, attribute := range order {
		parts[attribute] = names[i]
	}
	return parts
}

func (d declaration) splitShortPath(text string) map[string]string {
	t := d.Type
	order := []string{"account"}
	if t.RegionAttribute != "" {
		order = append(order, "region")
	}
	order = append(order, d.pathOrder()...)
	segments := strings.Split(text, "/")
	if !t.Provider.ShortPaths || t.Scope == catalog.ScopeGlobal || t.Name == "" || len(segments) != len(order) {
		return nil
	}
	parts := map[string]string{}
	for i, name := range order {
		parts[name] = segments[i]
	}
	return parts
}

// pathOrder lists the parts of the identity with the name last.
func (d declaration) pathOrder() []string {
	name := d.nameAttribute()
	return append(slices.DeleteFunc(slices.Clone(d.Type.Parts), func(part string) bool { return part == name }), name)
}

// armType returns the Azure type that the groups of a path spell, or "".
func armType(path map[string]string) string {
	kind := path["service"]
	if kind == "" {
		return ""
	}
	for i, segment := range strings.Split(path["rest"], "/") {
		if i%2 == 0 {
			kind += "/" + segment
		}
	}
	return kind
}

var roleARN = regexp.MustCompile(`^arn:[\w-]+:iam::(?:(\d{12})|[^:]+):role/(?:.*/)?([^/]*)$`)

// Role returns the IAM role that an ARN names. Its name and account are zero when they are not known.
func Role(arn *value.Value) graph.Key {
	key := graph.Key{Kind: "aws_iam_role"}
	if parts := roleARN.FindStringSubmatch(arn.Raw()); parts != nil {
		key.Account, key.Name = Stated(parts[1]), Stated(strings.ToLower(value.NewString(parts[2]).Text()))
	}
	return key
}
