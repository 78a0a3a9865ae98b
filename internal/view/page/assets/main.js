// The controls. While any is set, the matching part of the tree takes the map's place.

function update() {
  const text = byId("search").value.trim();
  const chosen = Object.fromEntries(facets.map((facet) => [facet, byId(facet).value]));
  const narrowed = Boolean(text) || Object.values(chosen).some(Boolean);
  const hits = search(text, chosen);
  byId("map").hidden = narrowed;
  byId("status").textContent = narrowed ? describeHits(hits, text, chosen) : "";
  drawTree(hits, narrowed);
}

function describeHits(hits, text, chosen) {
  if (hits.length) {
    const matching = new Set(hits.flatMap((hit) => hit.edges.map((edge) => edge.resource)));
    return `${count(hits.length, "unit")} and ${count(matching.size, "resource")} match.`;
  }
  const terms = [text && `“${text}”`, ...facets.map((facet) => chosen[facet] && `${facet} ${chosen[facet]}`)];
  return `No unit or resource matches ${terms.filter(Boolean).join(" with ")}.`;
}

function fillFacet(facet) {
  const present = new Set(units.map((unit) => unit[facet]).filter(Boolean));
  const values = facet === "layer" ? data.layers.filter((layer) => present.has(layer)) : [...present].sort();
  const select = byId(facet);
  for (const value of values) select.add(new Option(facet === "engine" ? data.engines[value].title : value, value));
  select.disabled = !values.length;
  select.addEventListener("change", update);
}

facets.forEach(fillFacet);
byId("summary").textContent = data.summary;
byId("search").addEventListener("input", update);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
});
drawMap();
update();
showOverview();
