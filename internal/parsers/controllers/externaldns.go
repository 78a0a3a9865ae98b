package controllers

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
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
		Implied: graph.ByOwnerID,
		Part:    f.joined("provider", "txt-prefix", "txt-suffix", "aws-zone-type", "zone-id-filter"),
		// Two owners of one installation are a fault of their own.
		Value: installation.Key.ID(),
	}
	if cmp.Or(f.last("policy"), "sync") != "sync" {
		write.Member = installation.Address
	}
	for _, zone := range zonesOf(ctx, installation, f) {
		claimZone(ctx, installation, zone, write)
		if !f.hasAny("exclude-domains", "regex-domain-exclusion") {
			ctx.Publish(zoneTopic(zone), load.Object{Edge: installation})
		}
		// An installation for example.com also takes the records under shop.example.com, but not the other way round.
		added := write
		added.Member = installation.Address
		for _, wider := range zonesAbove(zone, installation) {
			if ctx.HasPublished(zoneTopic(wider)) && !slices.Contains(zonesOf(ctx, installation, f), wider) {
				claimZone(ctx, installation, wider, added)
			}
		}
	}
}

func claimZone(ctx *load.Context, installation *graph.Edge, zone graph.Key, write graph.Write) {
	edge := kube.IndirectEdge(installation, graph.Mutates, zone)
	edge.Writes = []graph.Write{write}
	ctx.Edge(edge)
}

func zoneTopic(zone graph.Key) string { return externalDNS + " for " + zone.ID() }

// allZones stands for whatever an installation without a filter reaches. Only one on the same cluster is likely to
// reach the same.
func allZones(installation *graph.Edge) graph.Key {
	return graph.Key{Kind: zoneKind, Name: graph.Literal("*"), Scope: graph.Scope{Cluster: installation.Key.Cluster}}
}

func zonesOf(ctx *load.Context, installation *graph.Edge, f dnsFlags) []graph.Key {
	if !f.hasAny("domain-filter", "regex-domain-filter", "regex-domain-exclusion", "exclude-domains", unknownZones) {
		return []graph.Key{allZones(installation)}
	}
	var zones []graph.Key
	for _, domain := range f["domain-filter"] {
		// A variable such as ${DOMAIN} is unknown, but equals itself.
		name := domain.Term(ctx.Unit.ID, "domain of "+installation.Address)
		if name.IsLiteral() {
			name.Text = strings.ToLower(strings.Trim(name.Text, "."))
		}
		if !isExpanded(domain) {
			zones = lists.AppendNew(zones, graph.Key{Kind: zoneKind, Name: name})
		}
	}
	return zones
}

func zonesAbove(zone graph.Key, installation *graph.Edge) []graph.Key {
	above := []graph.Key{allZones(installation)}
	_, rest, _ := strings.Cut(zone.Name.Text, ".")
	for zone.Name.IsLiteral() && strings.Contains(rest, ".") {
		above = append(above, graph.Key{Kind: zoneKind, Name: graph.Literal(rest)})
		_, rest, _ = strings.Cut(rest, ".")
	}
	return above
}
