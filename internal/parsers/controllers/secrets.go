package controllers

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

func makeSecrets(ctx *load.Context, object load.Object, maker catalog.SecretMaker) {
	wanted, perhapsWanted := has(object.Body, maker.When)
	refused, perhapsRefused := has(object.Body, maker.Unless)
	if refused || maker.When != nil && !perhapsWanted {
		return
	}
	merges, perhapsMerges := has(object.Body, maker.Merges)
	_, perhapsSpares := has(object.Body, maker.Spares)
	_, once := has(object.Body, maker.Once)
	doubtful := wanted != perhapsWanted || perhapsRefused || merges != perhapsMerges
	keys := keysOf(object.Body, maker)
	for _, secret := range secretsOf(ctx, object, maker) {
		edge := kube.IndirectEdge(object.Edge, graph.Owns, secret)
		edge.Maybe = edge.Maybe || doubtful
		switch {
		case once && !merges:
			edge.CreateOnly = true
		case merges || (maker.Fills || maker.Invited != nil) &&
			ctx.HasPublished(offerTopic(kube.KindName(object.Edge.Key), secret)):
			edge.Verb, edge.Writes = graph.Mutates, keyWrites(object, keys)
			if maker.Purges {
				edge.Writes = append(edge.Writes, graph.Write{Field: "data", Member: edge.Address})
			}
		case maker.Purges && !perhapsSpares:
			edge.LetGo, edge.Writes = maker.LetGo, []graph.Write{{Field: "data", Fix: maker.LetGo}}
		default:
			edge.LetGo, edge.Writes = maker.LetGo, keyWrites(object, keys)
		}
		if request := requestFor(object.Body, maker, secret.Name); request != "" {
			for i := range edge.Writes {
				edge.Writes[i].Value = request
			}
		}
		ctx.Edge(edge)
	}
}

// requestFor is equal for objects that ask one issuer for the same hosts. It is "" for other makers.
func requestFor(body *value.Value, maker catalog.SecretMaker, secret graph.Term) string {
	if maker.Requests.List == "" || !secret.IsLiteral() {
		return ""
	}
	var asked []string
	namePath := strings.TrimPrefix(maker.Names[0], maker.Requests.List+".")
	for _, entry := range kube.Select(body, maker.Requests.List) {
		if slices.ContainsFunc(kube.Select(entry, namePath), func(name *value.Value) bool {
			return name.Text() == secret.Text
		}) {
			for _, host := range kube.Select(entry, maker.Requests.Hosts) {
				asked = append(asked, host.Digest())
			}
		}
	}
	if len(asked) == 0 {
		return ""
	}
	for _, trait := range maker.When {
		for _, issuer := range kube.Select(body, trait.Path) {
			asked = append(asked, trait.Path+issuer.Digest())
		}
	}
	slices.Sort(asked)
	return "certificate " + value.NewString(strings.Join(slices.Compact(asked), " ")).Digest()
}

func secretsOf(ctx *load.Context, object load.Object, maker catalog.SecretMaker) []graph.Key {
	var secrets []graph.Key
	for i, name := range first(object.Body, maker.Names...) {
		term := name.Term(ctx.Unit.ID, "Secret "+strconv.Itoa(i+1)+" of "+object.Edge.Key.ID())
		secret := graph.Key{Kind: "Secret", Name: term, Scope: object.Edge.Key.Scope}
		if maker.Namespaces == "" {
			secrets = lists.AppendNew(secrets, secret)
			continue
		}
		for _, namespace := range kube.Select(object.Body, maker.Namespaces) {
			if namespace.Text() != "" {
				secret.Namespace = graph.Literal(namespace.Text())
				secrets = lists.AppendNew(secrets, secret)
			}
		}
	}
	return secrets
}

func keysOf(body *value.Value, maker catalog.SecretMaker) []string {
	keys := slices.Clone(maker.FixedKeys)
	for _, found := range first(body, maker.Keys...) {
		if key, known := found.Known(); known {
			keys = append(keys, key)
		}
		for key := range found.Fields() {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func keyWrites(object load.Object, keys []string) []graph.Write {
	writes := make([]graph.Write, len(keys))
	for i, key := range keys {
		writes[i] = graph.Write{
			Field: "data." + key, Value: writtenBy(object),
			Fix: "let one writer set the key " + key + ", and take it out of the other",
		}
	}
	return writes
}

// offerTopic leaves the cluster out, since two terms may prove to be one cluster only later.
func offerTopic(maker string, secret graph.Key) string {
	return "Secret for " + maker + " " + secret.String()
}

// offerSecret tells the controllers that a declared Secret is there for them to write into.
func offerSecret(ctx *load.Context, object load.Object) {
	makers := catalog.InCluster().Secrets
	for _, kind := range slices.Sorted(maps.Keys(makers)) {
		if invited, _ := has(object.Body, makers[kind].Invited); invited ||
			makers[kind].Fills && leavesBlank(object.Body, makers[kind].FixedKeys) {
			ctx.Publish(offerTopic(kind, object.Edge.Key), load.Object{Edge: object.Edge})
		}
	}
}

func leavesBlank(secret *value.Value, keys []string) bool {
	for _, entries := range []*value.Value{secret.Get("data"), secret.Get("stringData")} {
		if entries.IsOpen() {
			return false
		}
		for _, key := range keys {
			if entries.Get(key).Or(nil) != nil {
				return false
			}
		}
	}
	return true
}
