// Package externaldns adds the records that an installation of external-dns claims. It takes for its
// own every record that carries its owner id, and under the sync policy deletes those it does not need.
package externaldns

import (
	"cmp"
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Chart is the name of its charts, and of its image.
const Chart = "external-dns"

// zoneKind stands for a domain's zone, which an installation finds by name in whichever account it reaches.
const zoneKind = "dns_zone"

const fix = "give each installation an owner id of its own (`txtOwnerId`). Set `policy: upsert-only` on all of them until the records carry the new ids"

// Installed takes the release of an unread chart.
func Installed(ctx *load.Context, release *graph.Edge, values *value.Value) {
	if flags, known := flagsOfChart(values); known {
		claim(ctx, release, flags)
	}
}

// Deployed takes any Deployment, and does nothing unless it runs external-dns.
func Deployed(ctx *load.Context, deployment load.Object) {
	for _, container := range deployment.Body.Get("spec", "template", "spec", "containers").Items() {
		if image := path.Base(container.Get("image").Raw()); strings.HasPrefix(image, Chart+":") || strings.HasPrefix(image, Chart+"@") || image == Chart {
			if found := (flags{}); container.Get("envFrom") == nil && found.addEnvironment(container.Get("env")) && found.addArguments(container.Get("args")) {
				claim(ctx, deployment.Edge, found)
			}
		}
	}
}

func claim(ctx *load.Context, installation *graph.Edge, f flags) {
	if _, dry := f["dry-run"]; dry || cmp.Or(f.last("registry"), "txt") != "txt" {
		return
	}
	// Installations that name their TXT records differently never see each other's.
	write := graph.Write{
		Field: "records of the owner id " + cmp.Or(f.last("txt-owner-id"), "default"), Fix: fix,
		Part: f.joined("provider", "txt-prefix", "txt-suffix", "aws-zone-type", "zone-id-filter"),
		// Two owners of one installation are a fault of their own.
		Value: installation.Key.ID(),
	}
	if cmp.Or(f.last("policy"), "sync") != "sync" {
		write.Member = installation.Address
	}
	for _, domain := range f["domain-filter"] {
		edge := kube.IndirectEdge(installation, graph.Mutates, graph.Key{Kind: zoneKind, Name: graph.Literal(strings.ToLower(strings.Trim(domain, ".")))})
		edge.Maybe, edge.Writes = true, []graph.Write{write}
		ctx.Edge(edge)
	}
}
