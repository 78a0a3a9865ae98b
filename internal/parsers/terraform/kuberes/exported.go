package kuberes

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Exported returns a top-level attribute that the provider completes, such as id or metadata, with
// references to the object on its names. It returns nil for an attribute that is only what the block says.
func Exported(types *catalog.Catalog, r *Resource, attribute string) *value.Value {
	switch f := factsOf(r.Type); {
	case f.Form == catalog.TypedForm && f.Kind != "" && !f.Patch:
		return r.exportedByType(types, f, attribute)
	case f.Form == catalog.ManifestForm:
		return r.exportedByManifest(types, f, attribute)
	case f.Form == catalog.DocumentsForm && f.Manifest != "" && (attribute == "documents" || attribute == "manifests"):
		return split(r.get(f.Manifest), attribute == "manifests")
	case f.Form == catalog.ReleaseForm && (attribute == "id" || attribute == "name"):
		return nameOf(r.releaseKey())
	case f.Form == catalog.ReleaseForm && attribute == "namespace":
		return value.FromTerm(r.namespace(r.get("namespace")))
	default:
		return nil
	}
}

func nameOf(key graph.Key) *value.Value { return value.FromTerm(key.Name).Naming(key) }

func (r *Resource) keyOf(types *catalog.Catalog, body *value.Value) graph.Key {
	group, kind := kube.GroupKind(body)
	key := graph.Key{
		Kind: kind, Group: group, Name: r.term(body.Get("metadata", "name"), "name"),
		Scope: graph.Scope{Cluster: r.Cluster},
	}
	if !types.ObjectKind(group, kind).ClusterScoped {
		key.Namespace = r.namespace(body.Get("metadata", "namespace"))
	}
	return key
}

func (r *Resource) exportedByType(types *catalog.Catalog, f catalog.ClusterType, attribute string) *value.Value {
	if attribute != "id" && attribute != "metadata" {
		return nil
	}
	key := r.keyOf(types, r.head(f))
	switch {
	case attribute == "metadata":
		metadata := value.NewMap().With(nameOf(key), "name").With(value.FromTerm(key.Namespace), "namespace")
		if !r.Lookup {
			metadata = metadata.With(r.get("metadata.labels"), "labels").
				With(r.get("metadata.annotations"), "annotations")
		}
		return value.NewList(metadata.Opened())
	case key.Namespace.IsZero():
		return nameOf(key)
	case key.Namespace.IsLiteral() && key.Name.IsLiteral():
		return value.NewString(key.Namespace.Text + "/" + key.Name.Text).Naming(key)
	default:
		return value.NewUnknown(key.ID() + " id").Naming(key)
	}
}

func (r *Resource) exportedByManifest(types *catalog.Catalog, f catalog.ClusterType, attribute string) *value.Value {
	if attribute != "object" && attribute != "name" && attribute != "namespace" {
		return nil
	}
	body := r.manifestBody(f)
	if body.Get("kind").Text() == "" {
		return nil
	}
	metadata := value.NewMap().With(nameOf(r.keyOf(types, body)), "name").
		With(body.Get("metadata", "namespace").Or(nil), "namespace").Opened()
	if attribute == "object" {
		return value.NewMap().With(metadata, "metadata").Opened()
	}
	return metadata.Get(attribute)
}

// IsGlobbed reports whether an attribute of a data source comes from the files that its pattern matches.
func IsGlobbed(resourceType, attribute string) bool {
	return slices.Contains(factsOf(resourceType).Globbed, attribute)
}

// Documents returns the attribute documents or manifests for YAML text, or nil when it is unknown.
func Documents(text, attribute string) *value.Value {
	return split(value.NewString(text), attribute == "manifests")
}

var documentStart = regexp.MustCompile(`(?m)^---[ \t]*(#.*)?$`)

// split returns the documents of YAML text as a list, or keyed by the path that the provider gives them.
func split(content *value.Value, keyed bool) *value.Value {
	if content.Kind() != value.String {
		return nil
	}
	list, byPath := []*value.Value{}, value.NewMap()
	for _, text := range documentStart.Split(content.Raw(), -1) {
		document := value.NewString(strings.TrimSpace(text))
		body := decoded(document)
		if body == nil {
			continue
		}
		link := selfLink(body)
		if body.Kind() != value.Map || keyed && value.HasStandIn(link) {
			return nil
		}
		list, byPath = append(list, document), byPath.With(document, link)
	}
	if keyed {
		return byPath
	}
	return value.NewList(list...)
}

func selfLink(body *value.Value) string {
	version, plural := body.Get("apiVersion").Raw(), strings.ToLower(body.Get("kind").Raw())
	link := "/apis/" + version
	if version == "v1" {
		link = "/api/v1"
	}
	if namespace := body.Get("metadata", "namespace").Raw(); namespace != "" {
		link += "/namespaces/" + namespace
	}
	if strings.HasSuffix(plural, "s") {
		plural += "e"
	}
	return path.Join(link, plural+"s", kube.NameOf(body))
}
