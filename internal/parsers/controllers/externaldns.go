package controllers

import (
	"cmp"
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
)

// externalDNS is the name of its charts, and of its image. An installation takes for its own every record that
// carries its owner id, and under the sync policy deletes those that it does not need.
const externalDNS = "external-dns"

// zoneKind stands for a domain's zone, which an installation finds by name in whichever account it reaches.
const zoneKind = "dns_zone"

const ownerIDFix = "give each installation an owner id of its own (`txtOwnerId`). Set `policy: upsert-only` on all " +
	"of them until the records carry the new ids"

// runExternalDNS takes any Deployment, and does nothing unless it runs external-dns.
func runExternalDNS(ctx *load.Context, deployment load.Object) {
	for _, container := range deployment.Body.Get("spec", "template", "spec", "containers").Items() {
		if image := path.Base(container.Get("image").Raw()); strings.HasPrefix(image, externalDNS+":") ||
			strings.HasPrefix(image, externalDNS+"@") || image == externalDNS {
			if found := (dnsFlags{}); container.Get("envFrom") == nil && found.addEnvironment(container.Get("env")) &&
				found.addArguments(container.Get("args")) {
				claimRecords(ctx, deployment.Edge, found)
			}
		}
	}
}

func claimRecords(ctx *load.Context, installation *graph.Edge, f dnsFlags) {
	if _, dry := f["dry-run"]; dry || cmp.Or(f.last("registry"), "txt") != "txt" {
		return
	}
	// Installations that name their TXT records differently never see each other's.
	write := graph.Write{
		Field: "records of the owner id " + cmp.Or(f.last("txt-owner-id"), "default"), Fix: ownerIDFix,
		Part: f.joined("provider", "txt-prefix", "txt-suffix", "aws-zone-type", "zone-id-filter"),
		// Two owners of one installation are a fault of their own.
		Value: installation.Key.ID(),
	}
	if cmp.Or(f.last("policy"), "sync") != "sync" {
		write.Member = installation.Address
	}
	for _, domain := range f["domain-filter"] {
		edge := kube.IndirectEdge(installation, graph.Mutates, graph.Key{
			Kind: zoneKind, Name: graph.Literal(strings.ToLower(strings.Trim(domain, "."))),
		})
		edge.Maybe, edge.Writes = true, []graph.Write{write}
		ctx.Edge(edge)
	}
}
