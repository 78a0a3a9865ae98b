// The map shows the default picture. The browser lays out its cards, and the arrows follow them.

const { columns, bands = [], nodes = [], arrows = [] } = data.map;
const meanings = { deploys: "deploys", reads: "reads", follows: "waits for", mutates: "mutates", conflicts: "conflicts with" };
const heads = {
  deploys: "M0 0L-10 4V-4Z", reads: "M0 0L-10 4L-6 0L-10 -4Z", follows: "M0 0L-7 3V-3Z",
  mutates: "M0 0A4 4 0 1 0 -8 0A4 4 0 1 0 0 0Z", conflicts: "M-2 -6V6",
};

function card(node, index) {
  const members = node.units.map((unit) => units[unit]);
  const open = () => (members.length === 1 ? showUnit(members[0]) : showGroup(node.title, members));
  node.card = button(node.severe ? "card.severe" : "card", open,
    element("span.engine", node.caption + (members.length > 1 ? ` ×${members.length.toLocaleString("en")}` : "")),
    element("b", element("bdi", node.title)), element("span.muted", node.detail),
    node.faults && element("span.fault", node.faults.join(", ")));
  node.card.title = node.title;
  const highlight = (on) => arrows.forEach((a) => a.drawn?.classList.toggle("faded", on && a.from !== index && a.to !== index));
  node.card.addEventListener("mouseenter", () => highlight(true));
  node.card.addEventListener("mouseleave", () => highlight(false));
  return coloured(node.card, node.engine);
}

function band({ name, cells }) {
  const grid = element("div.cells", cells.map((index) => (index < 0 ? element("span") : card(nodes[index], index))));
  grid.style.setProperty("--columns", columns);
  return element("div.band", button("link", () => showGroup(name, units.filter((unit) => unit.layer === name)), name), grid);
}

function arrowShape(kind, points, faults) {
  const head = (tip, before) => {
    const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
    return svgElement("path", { class: "head", d: heads[kind], transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` });
  };
  const middle = points[points.length >> 1];
  return svgElement("g", { class: `arrow ${kind} ${faults ? "fault" : ""}` },
    svgElement("path", { d: "M" + points.map((p) => `${p.x} ${p.y}`).join("L") }),
    head(points.at(-1), points.at(-2)), kind === "conflicts" && head(points[0], points[1]),
    faults && svgElement("text", { x: middle.x, y: middle.y + 4 }, faults.join(", ")));
}

const inside = (p, box) => p.x > box.left - 2 && p.x < box.right + 2 && p.y > box.top - 2 && p.y < box.bottom + 2;

// curve returns the points of an arc between two cards that lie outside both.
function curve(from, to, bend) {
  const [a, b] = [from, to].map((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }));
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const points = [];
  for (let t = 0; t <= 1; t += 2 / length) {
    const out = (bend * Math.sqrt(Math.sin(Math.PI * t))) / length;
    points.push({ x: a.x + (b.x - a.x) * t - (b.y - a.y) * out, y: a.y + (b.y - a.y) * t + (b.x - a.x) * out });
  }
  return points.filter((p) => !inside(p, from) && !inside(p, to));
}

// drawArrows bends each arrow as little as keeps it clear of the cards, and of its twins.
function drawArrows(canvas) {
  const origin = canvas.getBoundingClientRect();
  const boxes = nodes.map(({ card }) => card.getBoundingClientRect()).map((b) => new DOMRect(b.x - origin.x, b.y - origin.y, b.width, b.height));
  const frame = new DOMRect(0, 0, origin.width, origin.height);
  const taken = new Set();
  canvas.replaceChildren();
  for (const arrow of origin.width ? arrows : []) {
    const key = (bend) => (arrow.from < arrow.to ? [arrow.from, arrow.to, bend] : [arrow.to, arrow.from, -bend]).join();
    const [best] = [0, 18, -18, 36, -36, 54, -54, 80, -80, 115, -115, 150, -150].filter((bend) => !taken.has(key(bend))).map((bend) => {
      const points = curve(boxes[arrow.from], boxes[arrow.to], bend);
      const hidden = points.filter((p) => !inside(p, frame) || boxes.some((box) => inside(p, box))).length;
      return { bend, points, cost: hidden + Math.abs(bend) / 12 };
    }).sort((a, b) => a.cost - b.cost);
    taken.add(key(best.bend));
    if (best.points.length > 1) canvas.append((arrow.drawn = arrowShape(arrow.kind, best.points, arrow.faults)));
  }
}

function legend() {
  const sample = (kind) => svgElement("svg", {}, arrowShape(kind, [{ x: 12, y: 7 }, { x: 54, y: 7 }]));
  return element("p.legend", "Upstream layers come first. ×N counts like units that share a card. Red marks a violation.",
    Object.entries(meanings).flatMap(([kind, meaning]) => [sample(kind), meaning]));
}

function drawMap() {
  if (!bands.length) return;
  const canvas = svgElement("svg", { class: "arrows", "aria-hidden": "true" });
  byId("map").append(...bands.map(band), canvas, legend());
  drawArrows(canvas);
  new ResizeObserver(() => drawArrows(canvas)).observe(byId("map"));
}
