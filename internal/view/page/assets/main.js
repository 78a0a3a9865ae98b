// The controls change the address, and the page follows the address.

function describeAll() {
  const counts = ["error", "warning", "note"]
    .map((severity) => count(findings.filter((finding) => finding.severity === severity).length, severity));
  return joined(data.summary, data.unjudged ? "findings are not shown" : counts.join(", "),
    data.baselined > 0 && `${number(data.baselined)} in the baseline`, count(gaps.length, "gap"));
}

function describeScope() {
  const filters = facets.filter((facet) => state.chosen[facet]).map((facet) => `${facet} ${state.chosen[facet]}`);
  const terms = [scope.searching && `“${state.text.trim()}”`, ...filters].filter(Boolean).join(" with ");
  const total = [...resourcesByLayer(scope.units).values()].reduce((sum, each) => sum + each, 0);
  const found = scope.searching
    ? scope.groups.map(({ title, items }) => count(items.length, title.toLowerCase().slice(0, -1)))
    : [count(scope.units.length, "unit"), count(total, "resource")];
  const cleared = { text: "", chosen: {}, selected: null };
  return [
    scope.units.length && found.length ? `${found.join(", ")} for ${terms}. ` : `Nothing matches ${terms}. `,
    facets.map(describeUnknown), anchor("a", cleared, "Show everything"),
  ];
}

// describeUnknown counts the units that a filter drops only because their team or environment is not known.
function describeUnknown(facet) {
  if (!state.chosen[facet] || state.chosen[facet] === none) return null;
  const chosen = { ...state.chosen, [facet]: none };
  const dropped = units.filter((unit) => hasFacets(unit, chosen)).length;
  const which = anchor("a", { chosen, selected: null }, `${count(dropped, "unit")} with no known ${facet}`);
  return dropped > 0 && ["Left out: ", which, ". "];
}

function fillFacet(facet) {
  const present = new Set(units.map((unit) => unit[facet] || none));
  const values = facet === "layer" ? layers.map((layer) => layer.name) : [...present].sort();
  // A link may name a value that this page lacks, and the control must still show what is applied.
  const chosen = state.chosen[facet];
  if (chosen && !present.has(chosen)) values.push(chosen);
  const titles = new Map([[none, `No known ${facet}`]]);
  if (facet === "engine") Object.entries(data.engines).forEach(([name, { title }]) => titles.set(name, title));
  const select = byId(facet);
  select.replaceChildren(select.options[0], ...values.map((value) => new Option(titles.get(value) ?? value, value)));
  select.value = chosen;
  select.hidden = !chosen && values.length === 1 && values[0] === none;
}

function markSelected() {
  const address = new URL(addressWith({}), location).hash;
  const marked = [];
  for (const each of document.querySelectorAll("main a")) {
    each.ariaCurrent = state.selected && each.hash === address ? "true" : null;
    if (each.ariaCurrent && each.offsetParent) marked.push(each);
  }
  return marked;
}

let drawnScope;
// origin is where Esc leads from the panel.
let origin;

function draw() {
  state = readAddress();
  const wantedScope = addressWith({ selected: null });
  const isNewScope = wantedScope !== drawnScope;
  if (byId("search").value !== state.text) byId("search").value = state.text;
  facets.forEach(fillFacet);
  if (isNewScope) {
    drawnScope = wantedScope;
    scope = scopeOf(state);
    byId("status").replaceChildren(element("span", (scope.searching || scope.filtered) && describeScope()));
    drawMap();
    drawTree();
    document.querySelector("main").scrollTop = 0;
  }
  drawDetails();
  const [marked] = markSelected();
  if (isNewScope) marked?.scrollIntoView({ block: "center" });
  origin = marked ?? origin;
  return isNewScope;
}

// go changes the address. One search is one step of the history, however many letters it takes.
function go(changes, replace) {
  history[replace ? "replaceState" : "pushState"](null, "", addressWith(changes));
  draw();
}

let typing = false;

byId("search").addEventListener("input", ({ target }) => {
  go({ text: target.value, selected: null }, typing);
  typing = true;
});
byId("search").addEventListener("blur", () => (typing = false));
byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && byId("tree").querySelector("a")?.click());
for (const facet of facets) {
  byId(facet).addEventListener("change", ({ target }) => go({ chosen: { ...state.chosen, [facet]: target.value } }));
}

const focusDetails = () => byId("details").querySelector("h2").focus();
let clicked;

document.querySelector("main").addEventListener("click", ({ target }) => {
  clicked = target.closest("a");
  if (clicked?.ariaCurrent) focusDetails(); // the address stays as it is, so no event follows
});
addEventListener("hashchange", () => {
  typing = false;
  if (!draw()) focusDetails();
  if (clicked?.isConnected) origin = clicked;
  clicked = null;
});
addEventListener("pageshow", draw);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape" && byId("details").contains(event.target)) {
    (origin?.isConnected ? origin : byId("search")).focus();
  }
});
new ResizeObserver(() => {
  if (byId("map").clientWidth === drawnWidth) return;
  drawMap();
  markSelected();
}).observe(byId("map"));

byId("summary").textContent = describeAll();
draw();
