package graph

import (
	"hash/maphash"
	"net/url"
	"strings"
)

// A Scope is whatever makes a name unique. Parts that do not apply to a kind are zero.
type Scope struct {
	// Account is an AWS account, a Google project or an Azure subscription.
	Account Term `json:"account,omitzero"`
	Region  Term `json:"region,omitzero"`
	Cluster Term `json:"cluster,omitzero"`
	// Namespace is a Kubernetes namespace or an Azure resource group.
	Namespace Term `json:"namespace,omitzero"`
	// Parent joins the remaining parts of the identity, such as a record's zone and type.
	Parent Term `json:"parent,omitzero"`
}

var scopePartNames = [...]string{"account", "region", "cluster", "namespace", "parent"}

func (s Scope) parts() [len(scopePartNames)]Term {
	return [...]Term{s.Account, s.Region, s.Cluster, s.Namespace, s.Parent}
}

// A Key is the exact identity of one real resource. Equal keys are one node of the graph.
type Key struct {
	// Kind is the Terraform type of a cloud resource, the kind of a Kubernetes object, or "release".
	Kind string `json:"kind"`
	// Group is the API group of a Kubernetes object.
	Group string `json:"group,omitempty"`
	Name  Term   `json:"name"`
	Scope
}

// IsZero reports whether the key names nothing.
func (k Key) IsZero() bool { return k.Kind == "" }

// Compare tells whether two keys name one resource. When the answer is Unknown, open lists the
// parts that leave it so.
func (k Key) Compare(other Key) (verdict Verdict, open []string) {
	if k.Kind != other.Kind || k.Group != other.Group {
		return Different, nil
	}
	name := k.Name.Compare(other.Name)
	if name == Different {
		return Different, nil
	}
	mine, theirs := k.parts(), other.parts()
	for i := range mine {
		if mine[i].Compare(theirs[i]) == Different {
			return Different, nil
		}
	}
	if name == Unknown {
		open = append(open, "name")
	}
	for i := range mine {
		if mine[i] != theirs[i] {
			open = append(open, scopePartNames[i])
		}
	}
	if len(open) > 0 {
		return Unknown, open
	}
	return Same, nil
}

// KnownDifferences lists the parts, such as "name" or "region", that both keys state and that differ.
func (k Key) KnownDifferences(other Key) []string {
	var differing []string
	note := func(part string, mine, theirs Term) {
		if mine.IsLiteral() && theirs.IsLiteral() && mine != theirs {
			differing = append(differing, part)
		}
	}
	note("name", k.Name, other.Name)
	theirs := other.parts()
	for i, mine := range k.parts() {
		note(scopePartNames[i], mine, theirs[i])
	}
	return differing
}

// String spells the key as users write it: TYPE/NAME, Kind/NAMESPACE/NAME or Kind/NAME.
func (k Key) String() string { return k.format(k.Name.String()) }

func (k Key) format(name string) string {
	if !k.Cluster.IsZero() && k.Namespace.IsLiteral() {
		return k.Kind + "/" + k.Namespace.Text + "/" + name
	}
	return k.Kind + "/" + name
}

// ID spells the whole key. No two keys have the same ID.
func (k Key) ID() string {
	var id strings.Builder
	id.WriteString(k.Kind)
	if k.Group != "" {
		id.WriteString("." + k.Group)
	}
	id.WriteString("/" + escapeTerm(k.Name))
	for i, part := range k.parts() {
		if !part.IsZero() {
			id.WriteString(";" + scopePartNames[i] + "=" + escapeTerm(part))
		}
	}
	return id.String()
}

// escapeTerm keeps users' text from imitating the separators of an ID.
func escapeTerm(t Term) string {
	if strings.ContainsAny(t.Text, ";%") || strings.HasPrefix(t.Text, "<") {
		t.Text = url.PathEscape(t.Text)
	}
	if t.IsSymbol() {
		t.Text = "?" + t.Text // or it could spell a member of a family
	}
	return t.String()
}

var keySeed = maphash.MakeSeed()

// hash is equal for equal keys.
func (k *Key) hash() (sum uint64) {
	for _, text := range [...]string{
		k.Kind, k.Name.Text, k.Account.Text, k.Region.Text, k.Cluster.Text, k.Namespace.Text, k.Parent.Text,
	} {
		if sum *= 31; text != "" {
			sum += maphash.String(keySeed, text)
		}
	}
	return sum
}

// A bucket gathers the keys that may be the same resource.
type bucket struct {
	kind, group string
	name        Term
}

func (k Key) bucket() bucket { return bucket{k.Kind, k.Group, k.Name} }

// NamespacedName returns NAMESPACE/NAME for what lies in a cluster's namespace, and else the name. It is "" when
// either is unknown.
func (k Key) NamespacedName() string {
	switch {
	case !k.Name.IsLiteral() || !k.Cluster.IsZero() && k.Namespace.IsSymbol():
		return ""
	case !k.Cluster.IsZero() && k.Namespace.IsLiteral():
		return k.Namespace.Text + "/" + k.Name.Text
	default:
		return k.Name.Text
	}
}
