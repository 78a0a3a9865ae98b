// Below the map, a tree opens a layer into units, and a unit into resources. A search shows its hits in its place.

function edgeRow({ resource, verb, address }) {
  return element("div.resource", element("span.verb", verb), resourceItem(resource), " ",
    element("span.muted", address), badges(resource.findings));
}

function unitHeading(unit) {
  const facts = joined(unitFacts(unit), "owns " + count(ownedBy(unit).length, "resource"));
  return [unitItem(unit), " ", element("span.muted", facts), badges(unit.findings)];
}

// pageWith returns a page size that reaches an index.
const pageWith = (index) => Math.max(50, index + 10);

// A folder starts open when it holds what is selected, so that a reload or a link shows the place.
function unitFolder(unit, selected) {
  const at = unit.edges.findIndex((edge) => edge.resource === selected.item);
  const content = () => pagedList(unit.edges, edgeRow, pageWith(at));
  return coloured(folder("unit", unit.name, unitHeading(unit), content, unit === selected.unit), unit.engine);
}

function layerFolder(layer, members, resourceCount, selected) {
  const heading = [
    linkTo("band", layer), " ",
    element("span.muted", `${count(members.length, "unit")}, ${count(resourceCount, "resource")}`),
    [...new Set(members.map((unit) => unit.engine))].map((engine) => [" ", engineTag(engine)]),
    badges(members.flatMap((unit) => [...unit.findings])),
  ];
  const at = members.indexOf(selected.unit);
  const content = () => pagedList(members, (unit) => unitFolder(unit, selected), pageWith(at));
  return folder("layer", layer.name, heading, content, scope.filtered || at >= 0);
}

function tree() {
  const item = selectedItem();
  const owner = item?.edges?.find((edge) => edge.verb === "owns") ?? item?.edges?.[0];
  const selected = { item, unit: state.selected?.kind === "unit" ? item : owner?.unit };
  const counts = resourcesByLayer(scope.units);
  return layers.map((layer) => {
    const members = scope.units.filter((unit) => unit.layer === layer.name);
    return members.length > 0 && layerFolder(layer, members, counts.get(layer.name) ?? 0, selected);
  });
}

const hitRows = {
  band: (layer) => [linkTo("band", layer), " ", element("span.muted", count(layer.units.length, "unit"))],
  rule: (rule) => [linkTo("rule", rule), " ", element("span.muted", count(rule.findings.length, "finding"))],
  unit: unitHeading,
  resource: (resource) => {
    const { unit } = resource.edges.find((edge) => edge.verb === "owns") ?? resource.edges[0];
    return [resourceItem(resource), " ", element("span.muted", joined(resource.scope, unit.name)),
      badges(resource.findings)];
  },
  file: (file) => linkTo("file", file),
};

function hitGroup({ kind, title, items }) {
  return element("div.hits", element("h2", `${title} (${number(items.length)})`), pagedList(items, hitRows[kind], 10));
}

function drawTree() {
  byId("tree").replaceChildren(element("div", scope.searching ? scope.groups.map(hitGroup) : tree()));
}
