package argocd

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	files "github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	clustersTopic   = "argocd clusters"
	secretTypeLabel = "argocd.argoproj.io/secret-type"
	localName       = "in-cluster"
	localServer     = "https://kubernetes.default.svc"
)

// publishCluster offers what a cluster Secret says about its cluster, and none of its credentials.
func publishCluster(ctx *load.Context, secret load.Object) {
	metadata := secret.Body.Get("metadata")
	if metadata.Get("labels", secretTypeLabel).Text() != "cluster" {
		return
	}
	cluster := value.NewMap(value.Field{Key: "standalone", Value: value.NewBool(ctx.Unit.Standalone)}).
		With(metadata.Get("labels"), "metadata", "labels").
		With(metadata.Get("annotations").Or(value.NewMap()), "metadata", "annotations")
	for _, key := range []string{"name", "server", "project"} {
		field := secret.Body.Get("stringData", key)
		if encoded := secret.Body.Get("data", key); !field.IsSet() && encoded.IsSet() {
			field = value.NewUnknown("")
			if decoded, err := base64.StdEncoding.DecodeString(encoded.Text()); err == nil && len(decoded) > 0 {
				field = value.NewString(strings.TrimSpace(string(decoded)))
			}
		}
		if field.IsUnknown() {
			field = value.NewString(value.StandIn(key + " in " + secret.Edge.Key.ID()))
		}
		cluster = cluster.With(value.NewString(files.PrintableURL(field.Raw())), key)
	}
	ctx.Publish(clustersTopic, load.Object{Body: cluster, Edge: secret.Edge})
}

// registeredClusters returns the cluster Secrets of the Argo CD on one cluster. With none there, it
// takes those of the only other place that may be that cluster; sure is then false, unless that
// place is just a folder that nothing deploys.
func registeredClusters(ctx *load.Context, home graph.Term) (secrets []load.Published, sure bool) {
	var others []load.Published
	for _, found := range ctx.Lookup(clustersTopic) {
		switch found.Key.Cluster.Compare(home) {
		case graph.Same:
			secrets = append(secrets, found)
		case graph.Unknown:
			others = append(others, found)
		case graph.Different:
		}
	}
	if len(secrets) > 0 || len(others) == 0 ||
		slices.ContainsFunc(others, func(n load.Published) bool { return n.Key.Cluster != others[0].Key.Cluster }) {
		return secrets, true
	}
	return others, others[0].Body.Get("standalone").IsTrue()
}

func normalServer(url string) string {
	return strings.TrimSuffix(strings.TrimRight(files.PrintableURL(url), "/"), ":443")
}

func isLocalServer(url string) bool {
	return strings.TrimSuffix(normalServer(url), ".cluster.local") == localServer
}

// destinationOf returns the cluster that a destination names, and how. The reason is empty when that is
// home, the cluster where the Application lives.
func destinationOf(ctx *load.Context, home graph.Term, destination *value.Value) (cluster graph.Term, reason string) {
	server, name := destination.Get("server").Or(nil), destination.Get("name").Or(nil)
	if isLocalServer(server.Text()) || server == nil && name.Text() == localName {
		return home, ""
	}
	secrets, _ := registeredClusters(ctx, home)
	for _, secret := range secrets {
		itsName, itsServer := secret.Body.Get("name"), secret.Body.Get("server")
		if server == nil && name.Raw() != "" && name.Raw() == itsName.Raw() ||
			server.Raw() != "" && normalServer(server.Raw()) == normalServer(itsServer.Raw()) {
			return registered(ctx, home, itsName, itsServer)
		}
	}
	if server != nil {
		return serverTerm(ctx, server), "the destination's server"
	}
	return termOf(ctx, name, "destination"), "the destination's name"
}

func serverTerm(ctx *load.Context, server *value.Value) graph.Term {
	if url := server.Text(); url != "" {
		return graph.Among("server", normalServer(url))
	}
	if server.Kind() == value.String {
		server = value.NewString(files.PrintableURL(server.Raw()))
	}
	return termOf(ctx, server, "destination")
}

// registered returns the cluster of a Secret. Its name joins it only when no other Argo CD gives that
// name to another server.
func registered(ctx *load.Context, home graph.Term, name, server *value.Value) (cluster graph.Term, reason string) {
	if isLocalServer(server.Text()) {
		return home, ""
	}
	cluster = serverTerm(ctx, server)
	disputed := slices.ContainsFunc(ctx.Lookup(clustersTopic), func(other load.Published) bool {
		return other.Body.Get("name").Raw() == name.Raw() &&
			normalServer(other.Body.Get("server").Raw()) != normalServer(server.Raw())
	})
	if name.Text() != "" && !disputed {
		ctx.SameCluster(graph.Literal(name.Text()), cluster)
	}
	return cluster, "the destination's cluster Secret"
}
