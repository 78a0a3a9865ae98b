// The map shows the default picture, in as many columns as leave its cards room for their names.

const narrowestColumn = 205;

let drawnArrows = [];
let drawnWidth = 0;

function card(node, index) {
  const [kind, item] = node.units.length === 1 ? ["unit", node.units[0]] : ["card", node];
  const made = linkTo(kind, item,
    element("span.engine", node.caption + (node.units.length > 1 ? ` ×${number(node.units.length)}` : "")),
    element("b", breakable(node.title)), element("span.muted", breakable(node.detail)),
    node.faults && element("span.fault", breakable(node.faults.join(", "))));
  made.className = node.severe ? "card severe" : "card";
  for (const [event, on] of Object.entries({ mouseenter: true, focus: true, mouseleave: false, blur: false })) {
    made.addEventListener(event, () => fadeArrowsBut(on ? index : null));
  }
  return coloured(made, node.engine);
}

function fadeArrowsBut(index) {
  for (const { arrow, drawn } of drawnArrows) {
    for (const each of drawn) each.classList.toggle("faded", index !== null && ![arrow.from, arrow.to].includes(index));
  }
}

function drawMap() {
  const map = byId("map");
  const { layouts } = data.map;
  map.hidden = !layouts || scope.searching || scope.filtered;
  drawnWidth = map.clientWidth;
  if (map.hidden) return;
  const { columns, bands } = layouts.findLast((each) => each.columns * narrowestColumn <= drawnWidth) ?? layouts[0];
  const focused = map.contains(document.activeElement) && document.activeElement.hash;
  const cardElements = cards.map(card);
  const names = bands.map((band) => linkTo("band", band));
  const overlay = element("div.arrows");
  overlay.ariaHidden = true;
  map.style.setProperty("--columns", columns);
  map.replaceChildren(
    ...bands.map(({ cells }, i) =>
      element("div.band", names[i], element("div.cells", cells.map((cell) => cardElements[cell] ?? element("span"))))),
    overlay, legend());
  drawnArrows = drawArrows(overlay, cardElements, names);
  [...names, ...cardElements].find((each) => each.hash === focused)?.focus({ preventScroll: true });
}
