package kuberes

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// ends returns the attribute and the object's field that an entry of ClusterType.Copies names.
func ends(entry string) (attribute, field string) {
	if attribute, field, renamed := strings.Cut(entry, ">"); renamed {
		return attribute, field
	}
	return entry, cloud.CamelName(entry)
}

// head returns the part of a typed resource's manifest that identifies it.
func (r *Resource) head(f catalog.ClusterType) *value.Value {
	given := func(fact, attribute string) *value.Value {
		if fact != "" {
			return value.NewString(fact)
		}
		return r.get(attribute)
	}
	namespace := r.get("metadata.namespace")
	if f.WholeSpec {
		namespace = namespace.Or(value.NewString(argoNamespace))
	}
	return value.NewMap().With(given(f.APIVersion, "api_version"), "apiVersion").With(given(f.Kind, "kind"), "kind").
		With(given(f.Name, "metadata.name"), "metadata", "name").With(namespace, "metadata", "namespace")
}

// typedBody returns as much of a typed resource's manifest as ownership depends on.
func (r *Resource) typedBody(f catalog.ClusterType) *value.Value {
	body := r.head(f)
	if r.Lookup {
		return body
	}
	if f.WholeSpec {
		body = r.withApplicationSpec(body)
	}
	for _, entry := range slices.Concat([]string{"metadata.labels", "metadata.annotations"}, f.Copies) {
		attribute, field := ends(entry)
		if setting := r.get(attribute); setting != nil {
			body = body.With(asField(setting), strings.Split(field, ".")...)
		}
	}
	return body
}

// asField respells the keys of a list of blocks.
func asField(setting *value.Value) *value.Value {
	if setting.Kind() != value.List {
		return setting
	}
	var blocks []*value.Value
	for _, block := range setting.Items() {
		var fields []value.Field
		for name, item := range block.Fields() {
			fields = append(fields, value.Field{Key: cloud.CamelName(name), Value: item})
		}
		blocks = append(blocks, openedIf(block.IsOpen(), value.NewMap(fields...)))
	}
	return openedIf(setting.IsOpen(), value.NewList(blocks...))
}

func openedIf(open bool, v *value.Value) *value.Value {
	if open {
		return v.Opened()
	}
	return v
}

// decoded returns the first document of YAML text, in which stand-ins keep the place of what is unknown.
// It passes on what is no text, and is unknown when the text does not parse.
func decoded(v *value.Value) *value.Value {
	if v.Kind() != value.String {
		return v
	}
	documents, errs := value.ParseYAML([]byte(v.Raw()))
	if len(errs) > 0 {
		return value.NewUnknown("")
	}
	if i := slices.IndexFunc(documents, (*value.Value).IsSet); i >= 0 {
		return documents[i]
	}
	return nil
}

// manifestBody falls back on the attributes that name the object, which a plan gives although it
// hides the manifest.
func (r *Resource) manifestBody(f catalog.ClusterType) *value.Value {
	body := decoded(r.get(f.Manifest))
	if body.Kind() != value.Map {
		body = value.NewUnknown("").With(r.get("api_version"), "apiVersion").With(r.get("kind"), "kind")
		if name := r.get("name"); name != nil {
			body = body.With(name, "metadata", "name").
				With(r.get("namespace").Or(value.NewString("")), "metadata", "namespace")
		}
	}
	if namespace := r.get("override_namespace"); namespace != nil {
		body = body.With(namespace, "metadata", "namespace")
	}
	return body
}

// managerWrites gives the claim of a server-side apply on all the fields of its manager.
func (r *Resource) managerWrites(f catalog.ClusterType, edge *graph.Edge) []graph.Write {
	manager := r.optional(f.ManagedBy).Or(value.NewString(catalog.OfTerraform().FieldManager)).Text()
	if f.ManagedBy == "" || r.Lookup || manager == "" || slices.Contains(r.Ignored, "*") {
		return nil
	}
	write := kube.ManagerWrite(manager, edge)
	if f.KeepsMembers {
		write.Value = f.Members
	}
	return []graph.Write{write}
}

// memberWrites lists the blocks that a patch adds to a collection.
func (r *Resource) memberWrites(f catalog.ClusterType) []graph.Write {
	var writes []graph.Write
	for _, block := range r.optional(f.Members).Items() {
		if name := block.Get(f.MemberKey).Text(); name != "" {
			writes = append(writes, graph.Write{Field: f.Members, Member: name})
		}
	}
	return writes
}
