// The side panel says all that is known about what is selected.

const linkWords = {
  deploys: ["Deploys", "Deployed by"], reads: ["Reads from", "Read by"],
  mutates: ["Mutates what belongs to", "Mutated by"], follows: ["Waits for", "Awaited by"],
};

function section(title, items, draw) {
  return items.length > 0 && [element("h3", `${title} (${number(items.length)})`), pagedList(items, draw, 20)];
}

// scopedSection lists what the search and the filters leave, and offers the rest.
function scopedSection(title, items, draw) {
  const all = [...items];
  const kept = all.filter(scope.holds);
  if (kept.length === all.length) return section(title, all, draw);
  const showAll = () => {
    made.replaceChildren(...section(title, all, draw));
    made.querySelector("a")?.focus();
  };
  const made = element("div",
    element("h3", `${title} (${number(kept.length)} of ${number(all.length)})`), pagedList(kept, draw, 20),
    button("link", showAll, `Show the ${number(all.length - kept.length)} that the search or the filters hide`));
  return made;
}

// findingSections puts last the warnings that nearly every unit has.
function findingSections(found) {
  const ordered = [...found].sort((a, b) => Boolean(a.minor) - Boolean(b.minor));
  return Object.entries({ error: "Errors", warning: "Warnings", note: "Notes" }).map(([severity, title]) =>
    scopedSection(title, ordered.filter((finding) => finding.severity === severity), findingItem));
}

function overviewPanel() {
  return [
    element("h2", "Overview"),
    remark("Select a layer, unit or resource for its owners, findings and places. Esc leads back to where you were."),
    findingSections(findings),
    scopedSection("Gaps", gaps, gapItem),
  ];
}

function groupPanel({ name, title, units: members }) {
  const found = new Set(members.flatMap((unit) => [...unit.findings]));
  const teams = [...new Set(members.map((unit) => unit.team).filter(Boolean))];
  return [
    element("h2", name ?? title),
    remark(teams.slice(0, 8).map((team) => "team " + team), teams.length > 8 && `${teams.length - 8} more`),
    scopedSection("Units", members, unitItem),
    scopedSection("Data stores", new Set(members.flatMap(ownedBy).filter((each) => each.stateful)), resourceItem),
    findingSections(findings.filter((finding) => found.has(finding))),
  ];
}

function unitPanel(unit) {
  const linked = (kind, end, other) =>
    unit.links.filter((link) => link.kind === kind && link[end] === unit).map((link) => link[other]);
  const owned = ownedBy(unit);
  const own = new Set(owned);
  const foreign = (verb) =>
    new Set(unit.edges.filter((edge) => edge.verb === verb && !own.has(edge.resource)).map((edge) => edge.resource));
  return [
    element("h2", breakable(unit.name)), engineTag(unit.engine), places([unit.at]),
    unit.deployedAs && element("p", "Declared by ", resourceItem(unit.deployedAs)),
    findingSections(unit.findings),
    section("Facts", unit.facts, ([name, value, reason]) => [name + ": ", element("b", value), remark(reason)]),
    Object.entries(linkWords).map(([kind, [active, passive]]) => [
      section(active, linked(kind, "from", "to"), unitItem), section(passive, linked(kind, "to", "from"), unitItem),
    ]),
    scopedSection("Owns", owned, resourceItem),
    scopedSection("Mutates", foreign("mutates"), resourceItem),
    scopedSection("Reads", foreign("reads"), resourceItem),
    scopedSection("Gaps", unit.gaps, gapItem),
  ];
}

// resourcePanel ignores the scope: an answer that lacks an owner, or a part of a delete, would be wrong.
function resourcePanel(resource) {
  const edges = (verb) => resource.edges.filter((edge) => edge.verb === verb);
  const owned = edges("owns").length > 0;
  return [
    element("h2", breakable(resource.name)),
    remark(resource.scope, resource.stateful && "holds data", !owned && "no unit on this page owns it"),
    section("Findings", [...resource.findings], findingItem),
    section("Deploys", resource.deploys, unitItem),
    section("Owned by", edges("owns"), edgeItem),
    section("Mutated by", edges("mutates"), edgeItem),
    section("Read by", edges("reads"), edgeItem),
    section("A delete takes along", resource.takesAlong ?? [], consequenceItem) ||
      (owned && [element("h3", "A delete takes along"), remark("Nothing else that was read.")]),
    section("A delete leaves", resource.leaves ?? [], consequenceItem),
  ];
}

function findingPanel(finding) {
  return [
    element("span.badge." + finding.severity, `${finding.severity}: ${finding.rule}`),
    element("h2", breakable(finding.message)),
    section("Parties", finding.parties, (party) => [
      party.unit && element("p", unitItem(party.unit)),
      party.resource && element("p", resourceItem(party.resource)),
      element("p", party.note),
      places(party.chain),
    ]),
    finding.why && [element("h3", "Why"), element("p", finding.why)],
    finding.fix && [element("h3", "Fix"), element("p.fix", finding.fix)],
  ];
}

function rulePanel(rule) {
  return [
    element("h2", rule.name), remark(`ownlint explain ${rule.name} describes it.`), findingSections(rule.findings),
  ];
}

function filePanel(file) {
  return [
    element("h2", breakable(file.name)),
    findingSections(file.findings),
    scopedSection("Used by", file.units, unitItem),
    scopedSection("Declares or brings in", file.resources, resourceItem),
    scopedSection("Gaps", file.gaps, gapItem),
  ];
}

const panels = {
  unit: unitPanel, resource: resourcePanel, finding: findingPanel, card: groupPanel, band: groupPanel,
  rule: rulePanel, file: filePanel,
};

function selectionPanel({ kind, key }) {
  const item = selectedItem();
  if (!item) return [element("h2", "Not on this page"), remark(`The link names the ${kind} ${key}.`)];
  const outside = ["unit", "resource", "finding"].includes(kind) && !scope.holds(item);
  return [outside && element("p.notice", "This lies outside the search or the filters."), panels[kind](item)];
}

function drawDetails() {
  const { selected } = state;
  const parts = selected
    ? [element("p", anchor("a", { selected: null }, "← Overview")), selectionPanel(selected)]
    : overviewPanel();
  byId("details").replaceChildren(element("div", parts));
  byId("details").scrollTop = 0;
  const heading = byId("details").querySelector("h2");
  heading.tabIndex = -1;
  document.title = (selected ? heading.textContent + " · " : "") + pageTitle;
}

const pageTitle = document.title;
