// A scope is what the search and the filters leave.

// closeness rates how well a name answers a word. For "rds": infra/rds, then rds-proxy, then dns-records.
function closeness(name, word) {
  if (!name.includes(word)) return 0;
  const bare = name.replace(/ \(.*\)$/, "");
  if (name === word || bare === word) return 10;
  if (bare.endsWith("/" + word)) return 9;
  let best = 2;
  for (let at = name.indexOf(word); at >= 0; at = name.indexOf(word, at + 1)) {
    const [before, after] = [name[at - 1], name[at + word.length]].map((letter) => /[a-z0-9]/.test(letter ?? ""));
    if (!before) best = Math.max(best, after ? 4 : 6);
  }
  return best;
}

// Each kind has a name, and may have further words that count for less. The first kind wins a tie.
const searchable = [
  { kind: "band", title: "Layers" },
  { kind: "rule", title: "Rules" },
  {
    kind: "unit", title: "Units",
    words: (unit) => [unit.path, unit.engine, unit.team, unit.environment, ...unit.facts.map(factWords)],
  },
  {
    kind: "resource", title: "Resources",
    words: (resource) => [...resource.edges.map((edge) => edge.address), ...(resource.cloudNames ?? [])],
  },
  { kind: "file", title: "Files" },
];

const factWords = ([name, value, reason]) => (["chart", "module"].includes(name) ? `${value} ${reason}` : value);

function score(item, words, further) {
  item.lowerName ??= item.name.toLowerCase();
  item.lowerWords ??= (further?.(item) ?? []).join("\n").toLowerCase();
  let sum = 0;
  for (const word of words) {
    // The further words count only from their beginnings, or "rds" would find every unit with a dashboards chart.
    const points = Math.max(closeness(item.lowerName, word), closeness(item.lowerWords, word) >= 4 ? 3 : 0);
    if (!points) return 0;
    sum += points;
  }
  return sum;
}

// search returns the groups of hits that are not empty, the best first.
function search(text, words, passes) {
  const named = new Set(isCloudPath(text) ? byCloudPath(text) : []);
  const groups = searchable.map(({ kind, title, words: further }) => {
    const hits = selectable[kind]
      .map((item) => ({ item, points: named.has(item) ? 100 : score(item, words, further) }))
      .filter(({ item, points }) => points > 0 && passes(item))
      .sort((a, b) => b.points - a.points || a.item.name.length - b.item.name.length);
    return { kind, title, best: hits[0]?.points, items: hits.map((hit) => hit.item) };
  });
  return groups.filter((group) => group.items.length).sort((a, b) => b.best - a.best);
}

const hasFacets = (unit, chosen) => facets.every((facet) => !chosen[facet] || (unit[facet] || none) === chosen[facet]);

function scopeOf({ text, chosen }) {
  text = text.trim().toLowerCase();
  const words = text.split(/[\s*]+/).filter(Boolean);
  const filtered = Object.values(chosen).some(Boolean);
  const passing = new Set(units.filter((unit) => hasFacets(unit, chosen)));
  const passes = (item) => !filtered || (item.units ?? [item]).some((unit) => passing.has(unit));
  const groups = words.length ? search(text, words, passes) : [];
  const hits = new Set(groups.flatMap((group) => group.items));
  const itemsOf = (kind) => groups.find((group) => group.kind === kind)?.items ?? [];

  // A layer or a unit that matches brings all that it holds, and a file or a rule what it concerns.
  const wholeUnits = new Set([...itemsOf("unit"), ...itemsOf("band").flatMap((layer) => layer.units)]);
  const reached = new Set([
    ...itemsOf("file").flatMap((file) => [...file.units, ...file.resources, ...file.findings, ...file.gaps]),
    ...itemsOf("rule").flatMap((rule) => rule.findings.flatMap((each) => [each, ...each.units, ...each.resources])),
    ...itemsOf("resource").flatMap((resource) => [...resource.units, ...resource.findings]),
  ]);
  const says = (item) => words.every((word) => (item.message ?? item.reason ?? "").toLowerCase().includes(word));
  const matches = (item) =>
    hits.has(item) || reached.has(item) || (item.units ?? [item]).some((unit) => wholeUnits.has(unit)) || says(item);
  return {
    searching: words.length > 0, filtered, groups, units: [...passing],
    // holds takes a unit, a resource, a finding or a gap.
    holds: (item) => passes(item) && (!words.length || matches(item)),
  };
}

let scope;
