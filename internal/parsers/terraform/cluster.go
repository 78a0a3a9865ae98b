package terraform

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/kuberes"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/source"
)

// clusterClass is the catalogue's class of the cloud resources that are Kubernetes clusters.
const clusterClass = "cluster"

func (p *provider) kubernetesResource(resourceType, address string, attributes cloud.Attributes) *kuberes.Resource {
	ev := p.module.ev
	return &kuberes.Resource{
		Type: resourceType, Attributes: attributes, Cluster: p.cluster(), Unit: ev.id, Origin: ev.origin(address),
		Dir: ev.root.dir, GitURL: p.export("git.url"),
	}
}

// connection returns a setting of the connection, which helm and flux keep in a block of its own.
func (p *provider) connection(name string) *lang.Value {
	if nested := p.setting("kubernetes." + name); !nested.IsNull() {
		return nested
	}
	return p.setting(name)
}

// cluster returns the cluster that the provider applies objects to.
func (p *provider) cluster() graph.Term {
	if p.clusterTerm.IsZero() {
		p.clusterTerm = graph.Symbol(p.origin("cluster"))
		p.clusterTerm = p.findCluster()
	}
	return p.clusterTerm
}

func (p *provider) findCluster() graph.Term {
	ev := p.module.ev
	traced, setting := p.traceCluster()
	declared := cloud.Stated(ev.settings.Cluster)
	if !declared.IsZero() && (p.isDefault() || traced.IsZero()) {
		if !traced.IsZero() {
			ev.sameCluster(declared, traced)
		}
		return declared
	}
	if !p.isDefault() && !declared.IsZero() {
		if usual, _ := p.defaultProvider().traceCluster(); usual == traced {
			return declared
		}
	}
	switch {
	case !traced.IsZero():
		return p.evidence("cluster", traced, setting)
	case p.isUnread() || !p.isDefault():
		return graph.Symbol(p.origin("cluster"))
	default:
		return graph.OwnCluster(ev.id)
	}
}

// traceCluster returns the cluster that the settings lead to, and the setting that does, if any.
func (p *provider) traceCluster() (graph.Term, string) {
	ev, host := p.module.ev, p.connection("host")
	for _, setting := range []string{"host", "cluster_ca_certificate", "config_raw", "client_certificate"} {
		if key, ok := p.connection(setting).Source(); ok &&
			slices.Contains(ev.Catalog().Type(key.Kind).Classes, clusterClass) {
			return ev.clusterOf(key, ev.owners[key] != nil), setting
		}
	}
	server := p.server(host)
	if name := p.clusterInArguments(); name.IsLiteral() {
		// The plugin signs in as the root's own cloud provider does.
		cloudProvider := ev.firstCloudProvider()
		key := graph.Key{
			Name: name, Scope: graph.Scope{Account: cloudProvider.account(), Region: cloudProvider.region()},
		}
		cluster := ev.clusterOf(key, strings.HasPrefix(server.Text, ev.origin("module.")))
		if !server.IsZero() {
			ev.sameCluster(cluster, server)
		}
		return cluster, "exec"
	}
	if !server.IsZero() {
		return server, "host"
	}
	return p.kubeconfig()
}

// server returns the term for a host. A loopback address leads to another cluster on each machine.
func (p *provider) server(host *lang.Value) graph.Term {
	ev, exported := p.module.ev, host.Export(p.origin("host")).Or(nil)
	url := strings.TrimSuffix(source.PrintableURL(exported.Text()), "/")
	switch {
	case exported == nil:
		return graph.Term{}
	case url == "":
		return exported.Term(ev.id, "host of provider "+p.address)
	case strings.Contains(url, "localhost") || strings.Contains(url, "127.0.0.1") ||
		strings.Contains(url, "kubernetes.default"):
		return graph.Symbol(ev.origin("server " + url))
	default:
		return graph.Among("server", url)
	}
}

func (p *provider) clusterInArguments() graph.Term {
	arguments := p.connection("exec").Field("args").Export(p.origin("exec")).Items()
	for i, argument := range arguments[:max(0, len(arguments)-1)] {
		if slices.Contains(catalog.OfTerraform().ClusterNameFlags, argument.Text()) {
			return cloud.Stated(arguments[i+1].Text())
		}
	}
	return graph.Term{}
}

// kubeconfig returns a symbol that is equal for the providers of one root that select one context.
func (p *provider) kubeconfig() (graph.Term, string) {
	ev := p.module.ev
	for _, setting := range []string{"config_context", "config_context_cluster", "config_path", "config_paths"} {
		if v := p.connection(setting); !v.IsNull() {
			if items := v.Items(); len(items) == 1 {
				v = items[0]
			}
			return graph.Symbol(ev.origin("kubeconfig " + v.Export(p.origin(setting)).Term(ev.id, p.address).String())),
				setting
		}
	}
	return graph.Term{}, ""
}
