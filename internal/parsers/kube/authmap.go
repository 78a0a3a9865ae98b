package kube

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// authMapWrites gives the names of the roles that a cluster's auth map lists, when all are known.
func authMapWrites(authMap catalog.AuthMap, body *value.Value, key graph.Key) []graph.Write {
	if key.Name != graph.Literal(authMap.Name) || key.Namespace != graph.Literal(authMap.Namespace) {
		return nil
	}
	text := body.Get("data", authMap.Key).Raw()
	documents, errs := value.ParseYAML([]byte(text))
	if len(errs) > 0 || len(documents) != 1 || documents[0].Kind() != value.List {
		return nil
	}
	write := graph.Write{Field: authMap.Field(), Value: value.NewString(text).Digest(), Fix: authMap.Fix}
	for _, item := range documents[0].Items() {
		arn := item.Get(authMap.Role).Raw()
		slash := strings.LastIndex(arn, "/")
		name := value.NewString(arn[slash+1:]).Text()
		if slash < 0 || name == "" {
			return nil
		}
		write.Keeps = append(write.Keeps, strings.ToLower(name))
	}
	return []graph.Write{write}
}
