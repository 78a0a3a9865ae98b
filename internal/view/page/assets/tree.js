// The tree opens a layer into units, and a unit into resources.

// mostOpened is how many units a search opens by itself.
const mostOpened = 20;

function badges(found) {
  const rules = new Map();
  for (const finding of found) {
    if (!finding.minor && !rules.has(finding.rule)) rules.set(finding.rule, finding.severity);
  }
  return [...rules].map(([rule, severity]) => element("span.badge." + severity, rule));
}

function resourceRow({ resource, verb, address }) {
  return button("resource", () => showResource(resource),
    element("span.verb", verb), element("span.name", resource.name), address && element("span.muted", address),
    resource.stateful && element("span.badge", "holds data"), badges(resource.findings));
}

function unitFolder({ unit, edges }, open) {
  const facts = [unit.environment, unit.team && "team " + unit.team, count(unit.owned, "resource")].filter(Boolean);
  const heading = [engineTag(unit.engine), element("b", unit.name), element("span.muted", facts.join(" · ")), ...badges(unit.findings)];
  const made = folder("unit", heading, () => pagedList(edges, resourceRow), open);
  made.firstChild.addEventListener("click", () => showUnit(unit));
  return coloured(made, unit.engine);
}

function layerFolder(layer, hits, open) {
  const members = hits.map((hit) => hit.unit);
  const owned = members.reduce((sum, unit) => sum + unit.owned, 0);
  const heading = [
    element("b", layer), element("span.muted", `${count(members.length, "unit")}, ${count(owned, "resource")}`),
    ...[...new Set(members.map((unit) => unit.engine))].map(engineTag), ...badges(members.flatMap((unit) => [...unit.findings])),
  ];
  const opened = new Set(hits.filter((hit) => hit.byResource).slice(0, mostOpened));
  const made = folder("layer", heading, () => pagedList(hits, (hit) => unitFolder(hit, opened.has(hit))), open);
  made.firstChild.addEventListener("click", () => showGroup(layer, members));
  return made;
}

function drawTree(hits, open) {
  const layers = data.layers.map((layer) => [layer, hits.filter((hit) => hit.unit.layer === layer)]);
  byId("tree").replaceChildren(...layers.filter(([, held]) => held.length).map(([layer, held]) => layerFolder(layer, held, open)));
}
