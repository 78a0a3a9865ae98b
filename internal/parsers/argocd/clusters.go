package argocd

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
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

// A clusterIndex holds all cluster Secrets, by the cluster of the Argo CD that they are for.
type clusterIndex struct {
	homes  []graph.Term
	byHome map[graph.Term]*clusterSecrets
	// disputed holds the names that are given to several servers.
	disputed map[string]bool
}

// clusterSecrets are those of one Argo CD. The maps hold the first Secret with each name and server.
type clusterSecrets struct {
	all              []load.Published
	byName, byServer map[string]*value.Value
}

func indexClusters(secrets []load.Published) *clusterIndex {
	x := &clusterIndex{byHome: map[graph.Term]*clusterSecrets{}, disputed: map[string]bool{}}
	servers := map[string]string{}
	for _, secret := range secrets {
		home := x.byHome[secret.Key.Cluster]
		if home == nil {
			home = &clusterSecrets{byName: map[string]*value.Value{}, byServer: map[string]*value.Value{}}
			x.homes, x.byHome[secret.Key.Cluster] = append(x.homes, secret.Key.Cluster), home
		}
		name, server := secret.Body.Get("name").Raw(), normalServer(secret.Body.Get("server").Raw())
		home.all = append(home.all, secret)
		home.byName[name] = cmp.Or(home.byName[name], secret.Body)
		home.byServer[server] = cmp.Or(home.byServer[server], secret.Body)
		if earlier, named := servers[name]; named && earlier != server {
			x.disputed[name] = true
		}
		servers[name] = server
	}
	return x
}

// registeredClusters returns the cluster Secrets of the Argo CD on one cluster. With none there, it
// takes those of the only other place that may be that cluster; sure is then false, unless that
// place is just a folder that nothing deploys.
func registeredClusters(ctx *load.Context, home graph.Term) (secrets *clusterSecrets, sure bool) {
	x := load.LookupIndex(ctx, clustersTopic, indexClusters)
	if own := x.byHome[home]; own != nil {
		return own, true
	}
	others := lists.Filter(x.homes, func(other graph.Term) bool { return other.Compare(home) == graph.Unknown })
	if len(others) != 1 {
		return &clusterSecrets{}, true
	}
	secrets = x.byHome[others[0]]
	return secrets, secrets.all[0].Body.Get("standalone").IsTrue()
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
	var secret *value.Value
	switch {
	case server == nil && name.Raw() != "":
		secret = secrets.byName[name.Raw()]
	case server.Raw() != "":
		secret = secrets.byServer[normalServer(server.Raw())]
	}
	if secret != nil {
		return registered(ctx, home, secret.Get("name"), secret.Get("server"))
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
	if name.Text() != "" && !load.LookupIndex(ctx, clustersTopic, indexClusters).disputed[name.Raw()] {
		ctx.SameCluster(graph.Literal(name.Text()), cluster)
	}
	return cluster, "the destination's cluster Secret"
}
