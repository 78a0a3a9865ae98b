// The arrows of the map follow the cards, wherever the browser has put them.

const meanings = {
  deploys: "deploys", reads: "reads", follows: "waits for", mutates: "mutates", conflicts: "conflicts with",
};
const heads = {
  deploys: "M0 0L-10 4V-4Z", reads: "M0 0L-10 4L-6 0L-10 -4Z", follows: "M0 0L-7 3V-3Z",
  mutates: "M0 0A4 4 0 1 0 -8 0A4 4 0 1 0 0 0Z", conflicts: "M-2 -6V6",
};

function arrowShape({ kind, conflict, faults }, points) {
  const head = (shape, tip, before) => {
    const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
    const transform = `translate(${tip.x} ${tip.y}) rotate(${degrees})`;
    return svgElement("path", { class: "head", d: shape, transform });
  };
  return svgElement("g", { class: `arrow ${kind} ${faults ? "fault" : ""}` },
    svgElement("path", { d: "M" + points.map((p) => `${p.x} ${p.y}`).join("L") }),
    head(heads[kind], points.at(-1), points.at(-2)), conflict && head(heads.conflicts, points[0], points[1]));
}

const touches = (a, b, margin) =>
  a.left < b.right + margin && b.left < a.right + margin && a.top < b.bottom + margin && b.top < a.bottom + margin;
const inside = (p, box) => p.x > box.left - 2 && p.x < box.right + 2 && p.y > box.top - 2 && p.y < box.bottom + 2;

// curve returns the points of an arc between two cards that lie outside both.
function curve(from, to, bend) {
  const [a, b] = [from, to].map((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }));
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const points = [];
  for (let t = 0; t <= 1; t += 2 / length) {
    // tanh flattens the middle, so that a long arc keeps to the gap between two columns.
    const out = (bend * Math.tanh(Math.sin(Math.PI * t) * Math.max(1.5, length / 130))) / length;
    points.push({ x: a.x + (b.x - a.x) * t - (b.y - a.y) * out, y: a.y + (b.y - a.y) * t + (b.x - a.x) * out });
  }
  return points.filter((p) => !inside(p, from) && !inside(p, to));
}

const bends = [0, ...Array.from({ length: 16 }, (_, i) => [12 * (i + 1), -12 * (i + 1)]).flat()];

// route bends an arrow as little as keeps it clear of the cards, and of the arrow that comes back.
function route(arrow, boxes, frame, taken) {
  const key = (bend) => (arrow.from < arrow.to ? [arrow.from, arrow.to, bend] : [arrow.to, arrow.from, -bend]).join();
  const [best] = bends.filter((bend) => !taken.has(key(bend))).map((bend) => {
    const points = curve(boxes[arrow.from], boxes[arrow.to], bend);
    const hidden = points.filter((p) => !inside(p, frame) || boxes.some((box) => inside(p, box))).length;
    return { bend, points, cost: hidden + Math.abs(bend) / 12 };
  }).sort((a, b) => a.cost - b.cost);
  taken.add(key(best.bend));
  return best.points;
}

// placeLabel tries places along the line, from its middle outwards. With none free, the card alone names the rule.
function placeLabel(label, points, obstacles, frame) {
  const { offsetWidth: width, offsetHeight: height } = label;
  const middle = points.length / 2;
  const spots = points.map((p, i) => ({ p, distance: Math.abs(i - middle) })).sort((a, b) => a.distance - b.distance);
  for (const shift of [0, width / 2 + 8, -width / 2 - 8]) {
    for (const { p } of spots) {
      const box = new DOMRect(p.x + shift - width / 2, p.y - height / 2, width, height);
      const hidesEnd = [points[0], points.at(-1)].some((end) => touches(box, new DOMRect(end.x, end.y), 7));
      const isOutside = box.left < 0 || box.right > frame.right;
      if (hidesEnd || isOutside || obstacles.some((each) => touches(box, each, 2))) continue;
      Object.assign(label.style, { left: box.left + "px", top: box.top + "px" });
      obstacles.push(box);
      return;
    }
  }
  label.remove();
}

// drawArrows fills a layer that covers the map. It returns what it drew for each arrow.
function drawArrows(overlay, cardElements, otherTexts) {
  const origin = overlay.getBoundingClientRect();
  const boxOf = (each) => {
    const box = each.getBoundingClientRect();
    return new DOMRect(box.x - origin.x, box.y - origin.y, box.width, box.height);
  };
  const boxes = cardElements.map(boxOf);
  const obstacles = [...boxes, ...otherTexts.map(boxOf)];
  const frame = new DOMRect(0, 0, origin.width, origin.height);
  const taken = new Set();
  const canvas = svgElement("svg", {});
  overlay.replaceChildren(canvas);
  return (data.map.arrows ?? []).flatMap((arrow) => {
    const points = route(arrow, boxes, frame, taken);
    if (points.length < 2) return [];
    const drawn = [canvas.appendChild(arrowShape(arrow, points))];
    if (arrow.faults) {
      drawn.push(overlay.appendChild(element("span.arrow-label", arrow.faults.join("\n"))));
      placeLabel(drawn[1], points, obstacles, frame);
    }
    return [{ arrow, drawn }];
  });
}

function legend() {
  const sample = (kind) =>
    svgElement("svg", {}, arrowShape({ kind, conflict: kind === "conflicts" }, [{ x: 4, y: 7 }, { x: 44, y: 7 }]));
  return element("p.legend", Object.entries(meanings).map(([kind, meaning]) => element("span", sample(kind), meaning)),
    element("span", "Upstream layers come first. ×N counts like units that share a card. Red marks a finding."));
}
