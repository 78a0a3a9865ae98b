package kube

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
)

func defaultClassTopic(cluster graph.Term, retains bool) string {
	policy := "deleting"
	if retains {
		policy = "retaining"
	}
	return policy + " default " + graph.Key{Kind: classKind, Scope: graph.Scope{Cluster: cluster}}.ID()
}

// publishDefaultClass takes any StorageClass, and tells of one that serves the claims which name none.
func publishDefaultClass(ctx *load.Context, class load.Object, retains bool) {
	for _, prefix := range []string{"storageclass.kubernetes.io", "storageclass.beta.kubernetes.io"} {
		if class.Body.Get("metadata", "annotations", prefix+"/is-default-class").Text() == "true" {
			topic := defaultClassTopic(class.Edge.Key.Cluster, retains && !class.Edge.Maybe)
			ctx.Publish(topic, load.Object{Edge: class.Edge})
			return
		}
	}
}

// defaultClassRetains needs all default classes to retain, since the newest wins and the files do not say which it is.
func defaultClassRetains(ctx *load.Context, cluster graph.Term) bool {
	return ctx.HasPublished(defaultClassTopic(cluster, true)) && !ctx.HasPublished(defaultClassTopic(cluster, false))
}
