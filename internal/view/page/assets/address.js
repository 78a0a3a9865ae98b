// The address holds all state, after its #: the search, the filters and what is selected. So Back, a reload and a
// link work, also on file://. The page draws from the address, and a control only changes that.

const facets = ["layer", "engine", "team", "environment"];
// none is the value of a filter for the units that have no team, or no environment.
const none = "(none)";

const selectable = {
  unit: units, resource: resources, finding: findings, card: cards, rule: rules, band: layers,
  file: [...files.values()],
};
const keyOf = (item) => item.id ?? item.name;

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const kind = Object.keys(selectable).find((name) => given.has(name));
  return {
    text: given.get("q") ?? "",
    chosen: Object.fromEntries(facets.map((facet) => [facet, given.get(facet) ?? ""])),
    selected: kind && { kind, key: given.get(kind) },
  };
}

let state = readAddress();

// addressWith spells the address of the present state with some parts changed.
function addressWith(changes) {
  const { text, chosen, selected } = { ...state, ...changes };
  const pairs = [["q", text], ...Object.entries(chosen), selected ? [selected.kind, selected.key] : []];
  const spelled = String(new URLSearchParams(pairs.filter(([, value]) => value)));
  return "#" + spelled.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

const selectedItem = () => selectable[state.selected?.kind]?.find((item) => keyOf(item) === state.selected.key);

function anchor(selector, changes, ...children) {
  const made = element(selector, ...children);
  made.setAttribute("href", addressWith(changes));
  return made;
}

function linkTo(kind, item, ...children) {
  return anchor("a", { selected: { kind, key: keyOf(item) } }, children.length ? children : breakable(item.name));
}
