// The side panel says all that is known about what was clicked.

const linkWords = {
  deploys: ["Deploys", "Deployed by"], reads: ["Reads from", "Read by"],
  mutates: ["Mutates", "Mutated by"], follows: ["Waits for", "Awaited by"],
};

function coloured(made, engine) {
  made.style.setProperty("--engine", data.engines[engine].colour);
  return made;
}

const engineTag = (engine) => coloured(element("span.engine", data.engines[engine].title), engine);
const unitLink = (unit) => [engineTag(unit.engine), " ", button("link", () => showUnit(unit), unit.name)];
const resourceLink = (resource) => button("link", () => showResource(resource), resource.name);
const places = (chain) => chain.map((at, i) => element("span.place", (i ? "via " : "") + placeText(at)));
const remark = (...parts) => element("p.muted", parts.flat().filter(Boolean).join(" · "));

function section(title, items, draw) {
  return items.length ? [element("h3", `${title} (${items.length.toLocaleString("en")})`), pagedList(items, draw, 20)] : [];
}

function show(...parts) {
  byId("details").replaceChildren(element("div", ...parts));
  byId("details").scrollTop = 0;
}

const showBelowOverview = (...parts) => show(element("p", button("link", showOverview, "← Overview")), ...parts);

function findingItem(finding) {
  return [element("span.badge." + finding.severity, finding.rule), " ", button("link", () => showFinding(finding), finding.message)];
}

const gapItem = (gap) => [gap.reason, ...places([gap.at])];

function showOverview() {
  show(
    element("h2", "Overview"),
    remark("Click a layer, unit or resource for its owners, findings and source places."),
    !findings.some((finding) => !finding.minor) && element("h3", "No violations"),
    section("Violations", findings.filter((finding) => !finding.minor), findingItem),
    section("Minor findings", findings.filter((finding) => finding.minor), findingItem),
    section("Could not be read", gaps, gapItem),
  );
}

function showGroup(title, members) {
  const found = new Set(members.flatMap((unit) => [...unit.findings]));
  showBelowOverview(
    element("h2", title),
    remark([...new Set(members.map((unit) => unit.team).filter(Boolean))].slice(0, 8).map((team) => "team " + team)),
    section("Findings", findings.filter((finding) => found.has(finding)), findingItem),
    section("Units", members, unitLink),
  );
}

function showUnit(unit) {
  const related = Object.entries(linkWords).flatMap(([kind, [active, passive]]) => [
    ...section(active, unit.links.filter((link) => link.kind === kind && link.from === unit), (link) => unitLink(link.to)),
    ...section(passive, unit.links.filter((link) => link.kind === kind && link.to === unit), (link) => unitLink(link.from)),
  ]);
  showBelowOverview(
    element("h2", unit.name), engineTag(unit.engine), places([unit.at]),
    section("Findings", [...unit.findings], findingItem),
    section("Facts", unit.facts ?? [], ([name, value, reason]) => [name + ": ", element("b", value), remark(reason)]),
    related,
    section("Owns", unit.edges.filter((edge) => edge.verb === "owns"), (edge) => resourceLink(edge.resource)),
    section("Could not be read", unit.gaps, gapItem),
  );
}

function edgeItem(edge) {
  const { unit } = edge;
  return [
    ...unitLink(unit),
    remark(unit.layer, unit.environment, unit.team && "team " + unit.team, edge.assumed && "assumed to be the same resource"),
    edge.address && element("p", "as " + edge.address),
    edge.guards && element("p", "guarded by " + edge.guards.join(", ")),
    ...places(edge.chain),
  ];
}

function showResource(resource) {
  const edges = (verb) => resource.edges.filter((edge) => edge.verb === verb);
  showBelowOverview(
    element("h2", resource.name),
    remark(resource.scope, resource.stateful && "holds data", !edges("owns").length && "no unit on this page owns it"),
    section("Findings", [...resource.findings], findingItem),
    section("Owned by", edges("owns"), edgeItem),
    section("Mutated by", edges("mutates"), edgeItem),
    section("Read by", edges("reads"), edgeItem),
  );
}

function showFinding(finding) {
  showBelowOverview(
    element("span.badge." + finding.severity, `${finding.severity}: ${finding.rule}`),
    element("h2", finding.message),
    section("Parties", finding.parties, (party) => [
      party.unit && element("p", unitLink(party.unit)),
      party.resource && element("p", resourceLink(party.resource)),
      element("p", party.note),
      ...places(party.chain),
    ]),
    finding.why && [element("h3", "Why"), element("p", finding.why)],
    finding.fix && [element("h3", "Fix"), element("p", finding.fix)],
  );
}
