package operators

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// Other controllers have groups under azure.com too, but only this one dates its versions.
var aso = operator{
	engine: "aso", domain: "azure.com", serves: regexp.MustCompile(`\.azure\.com/v(1api|1beta|1alpha1api)?20\d{6}`),
	namespace: "azureserviceoperator-system", serviceAccount: "azureserviceoperator-default",
	kindOf: inDialect(catalog.ARM), read: readASO,
}

const (
	reconcilePolicy = "serviceoperator.azure.com/reconcile-policy"
	// ownerField is the field that kinds.yaml gives for the attribute that names the parent.
	ownerField        = "owner"
	resourceGroupType = "azurerm_resource_group"
)

var armID = regexp.MustCompile(`(?i)^/subscriptions/([^/]+)(?:/resourceGroups/([^/]+))?`)

// An owner is the parent that spec.owner names, by its id or as another object.
type owner struct {
	id                  *value.Value
	key                 graph.Key
	subscription, group *value.Value
}

func ownerOf(o *object) owner {
	found := owner{id: o.spec("owner", "armId").Or(nil), group: value.NewUnknown("")}
	if parts := armID.FindStringSubmatch(found.id.Raw()); parts != nil {
		found.subscription, found.group = value.NewString(strings.ToLower(parts[1])), value.NewString(parts[2])
		return found
	}
	if !o.spec("owner", "name").IsSet() {
		return found
	}
	key, ok := o.find(managed.Reference{Type: cmp.Or(o.kind.Owner, resourceGroupType)}, o.spec("owner"))
	found.key = key
	switch {
	case ok && o.kind.Owner == "":
		found.group = value.FromTerm(key.Name)
	case ok && !key.Namespace.IsZero():
		found.group = value.FromTerm(key.Namespace)
	}
	return found
}

// as returns the owner as the value of an attribute.
func (p owner) as(attribute string) *value.Value {
	switch {
	case !p.key.IsZero():
		return managed.Reference{Attribute: attribute}.Value(p.key)
	case p.id.Text() != "" && strings.HasSuffix(attribute, "_name"):
		return value.NewString(path.Base(p.id.Text()))
	default:
		return p.id.Or(value.NewUnknown(""))
	}
}

func readASO(o *object) reading {
	parent := ownerOf(o)
	fields := managed.Fields{Kind: o.kind, Spec: o.spec(), Name: o.spec("azureName").Or(o.metadata("name"))}
	fields.Resolve = func(attribute string, set *value.Value) *value.Value {
		switch {
		case slices.Contains(o.kind.Type.Provider.ResourceGroup, attribute):
			return parent.group
		case o.kind.Field(attribute) == ownerField:
			return parent.as(attribute)
		default:
			return set
		}
	}
	target := o.ctx.Unit.Target
	subscription := parent.subscription
	if credential := o.annotation("serviceoperator.azure.com/credential-from"); credential != nil &&
		subscription == nil {
		subscription = value.NewUnknown("subscription of Secret " + credential.Raw() + " in " +
			o.ctx.Unit.DeployedAs.Namespace.Text + " of " + target.Cluster.Text)
	}
	policy := o.annotation(reconcilePolicy).Or(o.namespaceAnnotation(reconcilePolicy))
	// This one applies in place of the other when the resource is there already, as a rival's would be.
	existing := o.annotation(reconcilePolicy + "-if-exists")
	return reading{
		resource: cloud.Resource{
			Attributes: fields, Account: o.scope("account", subscription, target.Account),
			Region: o.scope("region", nil, target.Region),
			Lookup: policy.Text() == "skip",
		},
		retention: setting{reconcilePolicy, "detach-on-delete", policy},
		adopts:    true, labelField: "spec.tags", labelsAreMap: true,
		maybe: policy.IsUnknown() || existing.Text() == "skip",
	}
}
