// The model is the embedded data, with references in place of indexes.

const data = JSON.parse(byId("data").textContent);
const { units, resources, findings = [], links = [], gaps = [] } = data;

const placeText = ([path, line]) => `${data.paths[path]}:${line}`;

for (const unit of units) {
  Object.assign(unit, { edges: [], findings: new Set(), links: [], gaps: [], owned: 0 });
  unit.words = [unit.name, unit.path, unit.engine, unit.team].join("\n").toLowerCase();
}
for (const resource of resources) {
  resource.findings = new Set();
  for (const edge of resource.edges) {
    Object.assign(edge, { resource, unit: units[edge.unit] });
    edge.words = [resource.name, edge.address, data.paths[edge.chain[0][0]]].join("\n").toLowerCase();
    edge.unit.edges.push(edge);
    if (edge.verb === "owns") edge.unit.owned++;
  }
}
for (const finding of findings) {
  for (const party of finding.parties) {
    Object.assign(party, { unit: units[party.unit], resource: resources[party.resource] });
    party.unit?.findings.add(finding);
    party.resource?.findings.add(finding);
  }
}
for (const link of links) {
  Object.assign(link, { from: units[link.from], to: units[link.to] });
  link.from.links.push(link);
  link.to.links.push(link);
}
for (const gap of gaps) units[gap.unit].gaps.push(gap);

const facets = ["layer", "engine", "team", "environment"];

// search returns the units that pass the facets and match every word, each with its edges that match.
function search(text, chosen) {
  const words = text.toLowerCase().split(/[\s*]+/).filter(Boolean);
  const hits = [];
  for (const unit of units) {
    if (facets.some((facet) => chosen[facet] && unit[facet] !== chosen[facet])) continue;
    const rest = words.filter((word) => !unit.words.includes(word));
    const edges = rest.length ? unit.edges.filter((edge) => rest.every((word) => edge.words.includes(word))) : unit.edges;
    if (!rest.length || edges.length) hits.push({ unit, edges, byResource: rest.length > 0 });
  }
  return hits;
}
