package operators

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

const connectorDomain = "cnrm.cloud.google.com"

var configConnector = operator{
	engine: "config-connector", domain: connectorDomain, serves: regexp.MustCompile(`\.cnrm\.cloud\.google\.com/`),
	namespace: "cnrm-system", serviceAccount: "cnrm-controller-manager", kindOf: connectorKind, read: readConnector,
	expand: splitGrants,
}

// parentKind returns the kind of resource that an object is on, where that decides its type.
func parentKind(body *value.Value) string {
	for _, kind := range []string{"Project", "Folder", "Organization"} {
		field := strings.ToLower(kind)
		if body.Get("spec", field+"Ref").IsSet() ||
			body.Get("metadata", "annotations", connectorDomain+"/"+field+"-id").IsSet() {
			return kind
		}
	}
	return ""
}

// connectorKind tells the type of a grant, policy or sink by the kind of resource that it is on.
func connectorKind(types *catalog.Catalog, body *value.Value) *managed.Kind {
	group, kind := kube.GroupKind(body)
	if on := body.Get("spec", "resourceRef", "kind").Text(); on != "" {
		kind += " on " + on
	} else if on := kind + " on " + parentKind(body); managed.KindOf(types, catalog.ConfigConnector, group, on) != nil {
		kind = on
	}
	described := managed.KindOf(types, catalog.ConfigConnector, group, kind)
	if described == nil {
		return nil
	}
	if described.Name == "" && !strings.Contains(kind, " on ") {
		described.Name = described.Type.Name
	}
	own := *described.Type
	own.Guards = slices.DeleteFunc(slices.Clone(own.Guards), isTerraformsOwn)
	described.Type = &own
	return described
}

// isTerraformsOwn recognises the protection that Terraform's provider switches on by default and
// enforces by itself. Google's API knows nothing of it.
func isTerraformsOwn(guard catalog.GuardFacts) bool {
	return guard.Attribute == "deletion_protection" && guard.Default == "true"
}

// longNames holds the attributes that annotations spell out.
var longNames = map[string]string{"org_id": "organization_id"}

func readConnector(o *object) reading {
	fields := managed.Fields{Kind: o.kind, Spec: o.spec(), Name: o.spec("resourceID").Or(o.metadata("name"))}
	fields.Resolve = func(attribute string, set *value.Value) *value.Value {
		field := strings.TrimSuffix(o.kind.Field(attribute), "Id")
		ref := cloud.Camel{Value: o.spec()}.Attribute(field + "Ref")
		switch {
		case attribute == o.kind.Type.Tags:
			return cloudLabels(o.metadata("labels"))
		case set.IsSet():
			return set
		case ref.Get("external").IsSet():
			return externalName(ref.Get("external"))
		case ref.IsSet():
			return o.follow(attribute, ref)
		default:
			// Settings that only steer the controller are annotations, such as force-destroy.
			return o.annotation(connectorDomain + "/" +
				strings.ReplaceAll(cmp.Or(longNames[attribute], attribute), "_", "-"))
		}
	}
	target := o.ctx.Unit.Target
	const project, deletionPolicy = connectorDomain + "/project-id", connectorDomain + "/deletion-policy"
	read := reading{
		resource: cloud.Resource{
			Attributes: fields, Region: o.scope("region", nil, target.Region),
			Account: o.scope("account", o.annotation(project).Or(o.namespaceAnnotation(project)), target.Account),
		},
		retention: setting{deletionPolicy, "abandon", o.annotation(deletionPolicy)},
		// It takes over whatever it finds under the name.
		adopts: true, labelField: "metadata.labels", labelsAreMap: true,
	}
	if o.kind.Type.Assigned {
		read.resource.ID = o.spec("resourceID")
	}
	return read
}

// externalName reduces a resource's path, such as projects/acme, to its name.
func externalName(external *value.Value) *value.Value {
	if text := external.Text(); text != "" {
		return value.NewString(path.Base(text))
	}
	return external
}

// cloudLabels leaves out the keys with a prefix, which Config Connector does not pass on.
func cloudLabels(labels *value.Value) *value.Value {
	for key := range labels.Fields() {
		if strings.Contains(key, "/") {
			labels = labels.With(nil, key)
		}
	}
	return labels
}

// splitGrants returns an IAMPartialPolicy as the IAMPolicyMembers that do the same, and any other object as it is.
func splitGrants(body *value.Value) []*value.Value {
	if body.Get("kind").Text() != "IAMPartialPolicy" {
		return []*value.Value{body}
	}
	unknown := value.NewUnknown("")
	single := body.With(value.NewString("IAMPolicyMember"), "kind").With(nil, "spec", "bindings")
	var grants []*value.Value
	seen := map[string]bool{}
	for _, binding := range entries(body.Get("spec", "bindings")) {
		for _, member := range entries(binding.Get("members")) {
			spec := single.Get("spec").With(binding.Get("role"), "role").With(binding.Get("condition"), "condition").
				With(member.Get("member").Or(unknown), "member").With(member.Get("memberFrom"), "memberFrom")
			if digest := spec.Digest(); !seen[digest] {
				seen[digest] = true
				grants = append(grants, single.With(spec, "spec"))
			}
		}
	}
	return grants
}

// entries takes an unknown list for one unknown entry.
func entries(list *value.Value) []*value.Value {
	if list.IsUnknown() {
		return []*value.Value{value.NewUnknown("")}
	}
	return list.Items()
}
