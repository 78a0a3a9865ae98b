package managed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A Target is an object that others can refer to, with the cloud resource that it stands for.
type Target struct {
	// Name, Namespace and Labels are those of the object. Namespace is nil when it has none.
	Name, Namespace, Labels *value.Value
	Key                     graph.Key
}

// Offer lets other units find a target, by its name and by each of its labels.
func Offer(ctx *load.Context, target Target, at []graph.Location) {
	body := value.NewMap().With(target.Name, "name").With(target.Namespace, "namespace").
		With(target.Labels, "labels").Naming(target.Key)
	object := load.Object{
		Body: body,
		Edge: &graph.Edge{Key: graph.Key{Scope: graph.Scope{Cluster: ctx.Unit.Target.Cluster}}, Locations: at},
	}
	if name := target.Name.Text(); name != "" {
		ctx.Publish(nameTopic(name), object)
	}
	for key, label := range target.Labels.Fields() {
		if text, known := label.Known(); known {
			ctx.Publish(labelTopic(key, text), object)
		}
	}
}

func nameTopic(name string) string       { return "managed resource " + name }
func labelTopic(key, text string) string { return "managed resource labelled " + key + "=" + text }

// A Reference asks for the object that supplies one attribute of a resource: by name, or by labels.
type Reference struct {
	From      *catalog.Type
	Attribute string
	// Type is that of the resource, where the caller knows it.
	Type                    string
	Name, Namespace, Labels *value.Value
}

// Matches reports whether a target is provably one that the reference asks for.
func (r Reference) Matches(target Target) bool {
	return r.fits(target.Key.Kind) && (r.Name == nil || SameText(r.Name, target.Name)) &&
		(r.Namespace == nil || target.Namespace == nil || r.Namespace.Digest() == target.Namespace.Digest()) &&
		HasLabels(target.Labels, r.Labels)
}

// SameText reports whether two scalars are known to be equal, if only by holding the same stand-ins.
func SameText(a, b *value.Value) bool { return a.Raw() != "" && a.Raw() == b.Raw() }

// HasLabels reports whether labels provably holds all that is wanted.
func HasLabels(labels, wanted *value.Value) bool {
	for key, label := range wanted.Fields() {
		if !SameText(label, labels.Get(key)) {
			return false
		}
	}
	return !wanted.IsOpen()
}

var exportSuffix = regexp.MustCompile(`_(id|arn|name|identifier|url)$`)

// fits reports whether the attribute can name a resource of a type. Where the catalogue does not say,
// the attribute is called after the type, as vpc_id is.
func (r Reference) fits(kind string) bool {
	if wanted := cmp.Or(r.Type, r.From.Refers[r.Attribute]); wanted != "" {
		return wanted == kind
	}
	if parent := r.From.Parent; parent != nil && parent.Via == r.Attribute && parent.Type != "" {
		return parent.Type == kind
	}
	if i := slices.IndexFunc(r.From.Writes, func(m catalog.Membership) bool {
		return m.Via == r.Attribute && m.Type != ""
	}); i >= 0 {
		return r.From.Writes[i].Type == kind
	}
	stem := exportSuffix.ReplaceAllString(r.Attribute[strings.LastIndex(r.Attribute, ".")+1:], "")
	return catalog.ProviderOf(kind).Name == r.From.Provider.Name && strings.HasSuffix(kind, "_"+stem)
}

// Find returns the resource of the one object of any unit that matches.
func (r Reference) Find(ctx *load.Context) (graph.Key, bool) {
	topic := ""
	for key, label := range r.Labels.Fields() {
		if text, known := label.Known(); known {
			topic = labelTopic(key, text)
		}
	}
	if name := r.Name.Text(); name != "" {
		topic = nameTopic(name)
	}
	if topic == "" {
		return graph.Key{}, false
	}
	target, found := Only(ctx, slices.DeleteFunc(slices.Clone(ctx.Lookup(topic)), func(n load.Published) bool {
		key, _ := n.Body.Ref()
		return !r.Matches(Target{
			Name: n.Body.Get("name"), Namespace: n.Body.Get("namespace"), Labels: n.Body.Get("labels"), Key: key,
		})
	}))
	key, _ := target.Body.Ref()
	return key, found
}

// Value returns what the attribute becomes once the reference has resolved to a resource.
func (r Reference) Value(key graph.Key) *value.Value {
	if strings.HasSuffix(r.Attribute, "_id") || strings.HasSuffix(r.Attribute, "arn") ||
		strings.HasSuffix(r.Attribute, "_url") || !key.Name.IsLiteral() {
		return value.NewUnknown(key.ID() + " " + r.Attribute).Naming(key)
	}
	return value.NewString(key.Name.Text).Naming(key)
}

// Read records that a declaration refers to a resource of another unit.
func Read(ctx *load.Context, declared *graph.Edge, key graph.Key) {
	ctx.Edge(graph.Edge{
		Key: key, Verb: graph.Reads, Address: declared.Address, Locations: declared.Locations,
		ComposedBy: declared.ComposedBy,
		Classes:    ctx.Catalog().Type(key.Kind).Classes, Maybe: declared.Maybe, When: declared.When,
	})
}
