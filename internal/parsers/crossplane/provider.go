package crossplane

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// A provider is what an API group says about the provider that serves it. It is zero for any group
// whose resources are not read.
type provider struct {
	name string
	// group is that of its ProviderConfigs.
	group string
	// legacyGroup is the group as the cluster-scoped kinds spell it.
	legacyGroup string
	namespaced  bool
}

var providerGroup = regexp.MustCompile(
	`^([\w-]+\.)?((aws|gcp|azure|kubernetes|helm|tf|opentofu)(\.m)?(\.(?:upbound|crossplane)\.io))$`)

func providerOf(group string) provider {
	parts := providerGroup.FindStringSubmatch(group)
	if parts == nil {
		return provider{}
	}
	return provider{
		name: parts[3], group: parts[2], legacyGroup: parts[1] + parts[3] + parts[5], namespaced: parts[4] != "",
	}
}

func providerOfObject(body *value.Value) provider {
	group, _ := kube.GroupKind(body)
	return providerOf(group)
}

func (p provider) isCloud() bool { return p.name == "aws" || p.name == "gcp" || p.name == "azure" }

func (p provider) runsTerraform() bool { return p.name == "tf" || p.name == "opentofu" }

// wraps reports whether a kind applies something to a Kubernetes cluster.
func (p provider) wraps(kind string) bool {
	return p.name == "kubernetes" && kind == "Object" || p.name == "helm" && kind == "Release"
}

// kindOf returns nil for an object that is no cloud resource in the catalogue.
func kindOf(ctx *load.Context, body *value.Value) *managed.Kind {
	if provider := providerOfObject(body); provider.isCloud() {
		return managed.KindOf(ctx.Catalog(), catalog.Crossplane, provider.legacyGroup, body.Get("kind").Text())
	}
	return nil
}

func configTopic(group, kind, name string) string {
	return "crossplane " + kind + "." + group + " " + name
}

// A providerConfig is the ProviderConfig that a managed resource names.
type providerConfig struct {
	// spec is nil when the tree has no single one of that name.
	spec *value.Value
	at   graph.Location
	name string
	// origin is equal for the resources that use one ProviderConfig of one cluster.
	origin string
}

func (e *expansion) providerConfigOf(m *member) providerConfig {
	provider, ref := providerOfObject(m.body), m.spec("providerConfigRef").Or(m.spec("providerRef"))
	name := ref.Get("name").Or(value.NewString("default"))
	kind, namespace := "ProviderConfig", graph.Term{}
	if provider.namespaced {
		kind = cmp.Or(ref.Get("kind").Text(), "ClusterProviderConfig")
		if kind == "ProviderConfig" {
			namespace = e.namespace(m)
		}
	}
	key := graph.Key{
		Kind: kind, Group: provider.group, Name: name.Term(e.ctx.Unit.ID, "ProviderConfig of "+m.edge.Address),
	}
	key.Cluster, key.Namespace = e.ctx.Unit.Target.Cluster, namespace
	config := providerConfig{name: name.Text(), origin: key.ID()}
	found := slices.DeleteFunc(candidates(e.ctx, configTopic(provider.group, kind, name.Raw())),
		func(n load.Published) bool {
			return !namespace.IsZero() && n.Key.Namespace.Compare(namespace) == graph.Different
		})
	if found, ok := managed.Only(e.ctx, found); ok {
		config.spec, config.at = found.Body.Get("spec"), found.Locations[0]
	}
	return config
}

// roles returns the ARNs of the roles that the provider assumes, in order.
func (c providerConfig) roles() []*value.Value {
	roles := []*value.Value{
		c.spec.Get("credentials", "webIdentity", "roleARN"),
		c.spec.Get("credentials", "upbound", "webIdentity", "roleARN"),
	}
	roles = append(roles, c.spec.Get("assumeRoleWithWebIdentity", "roleARN"), c.spec.Get("assumeRoleARN"),
		c.spec.Get("assumeRole", "roleARN"))
	for _, link := range c.spec.Get("assumeRoleChain").Items() {
		roles = append(roles, link.Get("roleARN"))
	}
	return slices.DeleteFunc(roles, func(arn *value.Value) bool { return !arn.IsSet() })
}

// account returns the account, project or subscription in which a member's resource lives.
func (e *expansion) account(m *member) graph.Term {
	config, unit := e.providerConfigOf(m), e.ctx.Unit
	account := cloud.Stated(config.spec.Get("projectID").Or(config.spec.Get("subscriptionID")).Text())
	for _, arn := range config.roles() {
		role := cloud.Role(arn)
		account = role.Account
		if !role.Name.IsZero() && !account.IsZero() {
			unit.RunsAs = lists.AppendNew(unit.RunsAs, role)
		}
	}
	switch {
	case !account.IsZero():
		return e.ctx.Evidence("account", account, "given by ProviderConfig "+config.name, config.at)
	case config.name == "":
		return graph.Symbol("account of " + config.origin)
	default:
		return unit.Target.Account.Or(graph.Symbol("account of " + config.origin))
	}
}

// cluster returns the cluster to which a wrapper applies.
func (e *expansion) cluster(m *member) graph.Term {
	config, own := e.providerConfigOf(m), e.ctx.Unit.Target.Cluster
	declared := config.spec == nil && config.name == "default" && own.IsLiteral()
	if declared || config.spec.Get("credentials", "source").Text() == "InjectedIdentity" {
		return own
	}
	if secret := config.spec.Get("credentials", "secretRef"); secret.Get("name").Raw() != "" {
		return graph.Symbol("cluster of kubeconfig " + secret.Get("namespace").Raw() + "/" + secret.Get("name").Raw() +
			" on " + own.Text)
	}
	return graph.Symbol("cluster of " + config.origin)
}
