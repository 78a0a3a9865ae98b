// The model is the embedded data, with references in place of indexes.

const data = JSON.parse(byId("data").textContent);
const { texts, units, resources, findings = [], links = [], gaps = [] } = data;

const placeText = ([path, line]) => `${texts[path]}:${line}`;
const pick = (list, indexes) => indexes.map((index) => list[index]).filter(Boolean);

const files = new Map();
function fileAt([path]) {
  const name = texts[path];
  if (!files.has(name)) {
    files.set(name, { name, units: new Set(), resources: new Set(), findings: new Set(), gaps: [] });
  }
  return files.get(name);
}

for (const resource of resources) Object.assign(resource, { findings: new Set(), deploys: [] });
for (const unit of units) {
  Object.assign(unit, { edges: [], findings: new Set(), links: [], gaps: [], deployedAs: resources[unit.deployedAs] });
  unit.facts = unit.facts.map((fact) => fact.map((text) => texts[text]));
  unit.deployedAs?.deploys.push(unit);
  fileAt(unit.at).units.add(unit);
}
for (const resource of resources) {
  for (const edge of resource.edges) {
    Object.assign(edge, { resource, unit: units[edge.unit] });
    edge.unit.edges.push(edge);
    for (const file of edge.chain.map(fileAt)) {
      file.units.add(edge.unit);
      file.resources.add(resource);
    }
  }
  resource.units = [...new Set(resource.edges.map((edge) => edge.unit))];
}
const edgeOrder = ({ verb, resource }) => 2 * ["owns", "mutates", "reads"].indexOf(verb) + (resource.stateful ? 0 : 1);
for (const unit of units) unit.edges.sort((a, b) => edgeOrder(a) - edgeOrder(b));
for (const finding of findings) {
  Object.assign(finding, { units: pick(units, finding.units), resources: pick(resources, finding.resources) });
  for (const each of [...finding.units, ...finding.resources]) each.findings.add(finding);
  for (const party of finding.parties) {
    Object.assign(party, { unit: units[party.unit], resource: resources[party.resource] });
    for (const file of party.chain.map(fileAt)) file.findings.add(finding);
  }
}
for (const link of links) {
  Object.assign(link, { from: units[link.from], to: units[link.to] });
  link.from.links.push(link);
  link.to.links.push(link);
}
for (const gap of gaps) {
  Object.assign(gap, { units: pick(units, gap.units), reason: texts[gap.reason] });
  for (const each of [...gap.units, fileAt(gap.at)]) each.gaps.push(gap);
}
for (const file of files.values()) file.units = [...file.units];

const layers = data.layers
  .map((name) => ({ name, units: units.filter((unit) => unit.layer === name) }))
  .filter((layer) => layer.units.length);

const rules = [...new Set(findings.map((finding) => finding.rule))].map((name) => {
  const found = findings.filter((finding) => finding.rule === name);
  return { name, findings: found, units: [...new Set(found.flatMap((finding) => finding.units))] };
});

// A card is known by its first unit, which lasts longer than its place on the map.
const cards = (data.map.nodes ?? []).map((node) => {
  const members = pick(units, node.units);
  return { ...node, id: members[0].id, units: members };
});

// resourcesByLayer counts as check does, and each resource once: with its owner furthest upstream, or else with the
// first unit that uses it. The units are ordered upstream first.
function resourcesByLayer(members) {
  const counts = new Map();
  const counted = new Set();
  for (const owned of [true, false]) {
    for (const { edges, layer } of members) {
      for (const edge of edges) {
        if ((edge.verb === "owns") !== owned || counted.has(edge.key)) continue;
        counted.add(edge.key);
        counts.set(layer, (counts.get(layer) ?? 0) + 1);
      }
    }
  }
  return counts;
}
