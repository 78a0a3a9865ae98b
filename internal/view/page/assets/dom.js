// Names are users' text. They reach the page only as text nodes, through the functions in this file.

const byId = (id) => document.getElementById(id);

// element builds "tag.class.class" around children, and leaves out those that are empty or false.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.className = classes.join(" ");
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

function button(classes, onClick, ...children) {
  const made = element("button." + classes, ...children);
  made.addEventListener("click", onClick);
  return made;
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

const number = (value) => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

// breakable lets a path wrap after its folders, and a long type between its words. A count stays with its noun.
function breakable(text) {
  const parts = text.replaceAll(" ×", "\u00a0×").split(/(?<=\/)(?!\*)|(?<=[^\s/]{14}_)/);
  return parts.map((part) => [part, element("wbr")]);
}

// pagedList draws a page of items at a time, which keeps the document small on any graph.
function pagedList(items, draw, pageSize = 50) {
  const list = element("ul");
  let shown = 0;
  const showPage = () => {
    const rows = items.slice(shown, shown + pageSize).map((item) => element("li", draw(item)));
    shown += pageSize;
    pageSize *= 2;
    list.append(...rows);
    if (shown < items.length) {
      list.append(element("li.more", button("link", showMore, `Show more (${number(items.length - shown)} left)`)));
    }
    return rows;
  };
  const showMore = () => {
    list.lastChild.remove();
    showPage()[0].querySelector("a, button")?.focus();
  };
  showPage();
  return list;
}

// folder draws its content when it is first opened. A link in its heading opens it too.
function folder(classes, name, heading, drawContent, open) {
  const setOpen = (wanted) => {
    if (wanted && made.children.length === 1) made.append(drawContent());
    toggle.ariaExpanded = wanted;
    made.classList.toggle("open", wanted);
  };
  const toggle = button("toggle", () => setOpen(toggle.ariaExpanded !== "true"));
  toggle.ariaLabel = "Contents of " + name;
  const made = element("div.folder." + classes, element("div.row", toggle, element("div", heading)));
  made.querySelector("a").addEventListener("click", () => setOpen(true));
  setOpen(Boolean(open));
  return made;
}
