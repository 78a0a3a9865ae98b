// What the tests ask the page. Each probe returns text, and an empty one when nothing is wrong.

const all = (selector) => [...document.querySelectorAll(selector)];

globalThis.probes = {
  text: (selector) => all(selector).map((each) => each.innerText).join("\n"),

  controls: () => all("input, select").map((each) => each.value).join(),

  choose(id, value) {
    Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("change"));
    return "";
  },

  // find scrolls to the first element with a text, and returns where to click it.
  find(selector, text) {
    const found = all(selector).find((each) => each.innerText.includes(text));
    found.scrollIntoView({ block: "center" });
    const [{ x, y, height }] = found.getClientRects();
    return `${x + 4} ${y + height / 2}`;
  },

  travel: (steps) => new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(""), { once: true });
    history.go(steps);
  }),

  settle: () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve("")))),

  mapFaults() {
    const boxes = all(".card, .arrow-label").map((each) => [each.innerText, each.getBoundingClientRect()]);
    const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [
      ...boxes.filter(([, a], i) => boxes.slice(0, i).some(([, b]) => touch(a, b)))
        .map(([text]) => "overlaps: " + text),
      ...all("main, .card, .card *").filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth)
        .map((each) => "is cut: " + each.innerText),
      ...all(".card").filter((each) => each.offsetWidth < 160).map((each) => "is narrow: " + each.innerText),
    ].join("\n");
  },

  // faintTexts lists what has less contrast than WCAG's 4.5.
  faintTexts() {
    const luminance = (colour) => {
      const [r, g, b] = colour.match(/[\d.]+/g).map((value) => value / 255)
        .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const background = (each) => {
      const colour = getComputedStyle(each).backgroundColor;
      return colour === "rgba(0, 0, 0, 0)" ? background(each.parentElement) : colour;
    };
    const hasText = (each) => [...each.childNodes].some((child) => child.nodeType === Node.TEXT_NODE);
    return all("body *:not(script)").filter(hasText).filter((each) => {
      const [dark, light] = [getComputedStyle(each).color, background(each)].map(luminance).sort((a, b) => a - b);
      return (light + 0.05) / (dark + 0.05) < 4.5;
    }).map((each) => each.textContent).join("\n");
  },
};
