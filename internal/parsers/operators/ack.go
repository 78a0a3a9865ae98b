package operators

import (
	"regexp"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

const ackDomain = "services.k8s.aws"

var ack = operator{
	engine: "ack", domain: ackDomain, serves: regexp.MustCompile(`(^|\.)services\.k8s\.aws/`),
	namespace: "ack-system", serviceAccount: "ack-{service}-controller", kindOf: inDialect(catalog.ACK), read: readACK,
	expand: func(body *value.Value) []*value.Value { return []*value.Value{adopted(body)} },
}

const (
	adoptionPolicy = ackDomain + "/adoption-policy"
	adoptionFields = ackDomain + "/adoption-fields"
	// adoptedName carries an AdoptedResource's identifier into the object that it makes.
	adoptedName = "nameOrID"
)

// adopted returns the object that an AdoptedResource makes, and any other object as it is.
func adopted(body *value.Value) *value.Value {
	if body.Get("kind").Text() != "AdoptedResource" {
		return body
	}
	made := body.Get("spec", "kubernetes")
	return value.NewMap().With(value.NewString(made.Get("group").Text()+"/v1alpha1"), "apiVersion").
		With(made.Get("kind"), "kind").
		With(body.Get("metadata").Merge(made.Get("metadata")), "metadata").
		With(value.NewString("adopt"), "metadata", "annotations", adoptionPolicy).
		With(body.Get("spec", "aws", adoptedName), "spec", adoptedName)
}

// referenceSuffix is what ACK drops from a field's name to name its reference, as in vpcID and vpcRef.
var referenceSuffix = regexp.MustCompile(`(?i)(id|arn|name|identifier)$`)

func readACK(o *object) reading {
	fields := managed.Fields{Kind: o.kind, Spec: o.spec()}
	policy := o.annotation(adoptionPolicy)
	var identifiers *value.Value
	if documents, err := value.ParseJSON([]byte(o.annotation(adoptionFields).Raw())); err == nil &&
		len(documents) == 1 && policy != nil {
		identifiers = documents[0]
		fields.Spec = identifiers.Merge(fields.Spec.Or(nil))
	}
	if policy.Text() == "adopt" {
		// The controller fills the spec in from what it finds, so the file proves nothing absent.
		fields.Spec = value.NewMap().Opened().Merge(fields.Spec.Or(nil))
	}
	fields.Resolve = func(attribute string, set *value.Value) *value.Value {
		field := referenceSuffix.ReplaceAllString(o.kind.Field(attribute), "")
		if ref := (cloud.Camel{Value: o.spec()}).Attribute(field + "Ref.from"); ref.Kind() == value.Map &&
			set.Raw() == "" {
			return o.follow(attribute, ref)
		}
		return set
	}
	target := o.ctx.Unit.Target
	const deletionPolicy = ackDomain + "/deletion-policy"
	retention := o.annotation(deletionPolicy).Or(o.namespaceAnnotation(o.service() + "." + deletionPolicy)).
		Or(o.controllerPolicy())
	return reading{
		resource: cloud.Resource{
			Native: true, Attributes: fields, ID: o.spec(adoptedName).Or(assignedID(o, identifiers)),
			Lookup:  o.annotation(ackDomain + "/read-only").IsTrue(),
			Account: o.scope("account", o.namespaceAnnotation(ackDomain+"/owner-account-id"), target.Account),
			Region: o.scope("region", o.annotation(ackDomain+"/region").
				Or(o.namespaceAnnotation(ackDomain+"/default-region")), target.Region),
		},
		retention: setting{deletionPolicy, ackRetain, retention},
		adopts:    policy != nil, labelField: "spec." + o.kind.Field(o.kind.Type.Tags),
	}
}

// assignedID returns the one identifier by which a resource with no name of its own is adopted.
func assignedID(o *object, identifiers *value.Value) *value.Value {
	if o.kind.Type.Assigned && identifiers.Len() == 1 {
		for _, id := range identifiers.Fields() {
			return id
		}
	}
	return nil
}
