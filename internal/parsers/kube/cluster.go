package kube

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
)

// ContextCluster returns the cluster of a kubeconfig context. Anyone may call a context anything, so names only
// compare within the project that one kubeconfig serves.
func ContextCluster(project, context string) graph.Term {
	return graph.Among("context of "+project, context)
}

// ServerCluster returns the cluster at an API server's address. A loopback address leads to another cluster on each
// machine, so it only compares within a project.
func ServerCluster(project, url string) graph.Term {
	url = strings.TrimSuffix(strings.TrimRight(source.PrintableURL(url), "/"), ":443")
	for _, local := range []string{"localhost", "127.0.0.1", "0.0.0.0", "kubernetes.default"} {
		if strings.Contains(url, "//"+local) {
			return graph.Symbol(project + " server " + url)
		}
	}
	return graph.Among("server", url)
}
