// How one unit, resource, finding or gap looks in a list.

function coloured(made, engine) {
  made.style.setProperty("--engine", data.engines[engine].colour);
  return made;
}

const engineTag = (engine) => coloured(element("span.engine", data.engines[engine].title), engine);
const joined = (...parts) => parts.flat().filter(Boolean).join(" · ");
const remark = (...parts) => element("p.muted", joined(...parts));
const unitFacts = (unit) => [unit.environment, unit.team && "team " + unit.team];
const ownedBy = (unit) => [...new Set(unit.edges.filter((edge) => edge.verb === "owns").map((edge) => edge.resource))];

function places(chain) {
  return chain.map((at, i) => element("span.place", i > 0 && "via ", linkTo("file", fileAt(at), placeText(at))));
}

function badges(found) {
  const worst = new Map();
  for (const finding of found) {
    if (!finding.minor && worst.get(finding.rule) !== "error") worst.set(finding.rule, finding.severity);
  }
  return [...worst].map(([rule, severity]) => [" ", element("span.badge." + severity, rule)]);
}

const unitItem = (unit) => [engineTag(unit.engine), " ", linkTo("unit", unit)];

function resourceItem(resource) {
  return [linkTo("resource", resource), resource.stateful && [" ", element("span.badge", "holds data")]];
}

function findingItem(finding) {
  const badge = element("span.badge." + finding.severity, finding.rule);
  return [badge, " ", linkTo("finding", finding, breakable(finding.message))];
}

const gapItem = (gap) => [gap.reason, places([gap.at])];

function consequenceItem([index, reason, name]) {
  return [resources[index] ? resourceItem(resources[index]) : texts[name], remark(texts[reason])];
}

function edgeItem(edge) {
  const { unit } = edge;
  return [
    unitItem(unit),
    remark(unit.layer, unitFacts(unit), edge.assumed && "assumed to be the same resource"),
    edge.address && element("p", "as " + edge.address),
    edge.writes && element("p", "writes " + edge.writes.join(", ")),
    edge.guards && element("p", "guarded by " + edge.guards.join(", ")),
    edge.deletedBy && element("p", "an ordinary change can delete it: " + texts[edge.deletedBy]),
    places(edge.chain),
  ];
}
