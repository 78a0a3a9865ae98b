// Names are users' text. They reach the page only as text nodes, through the functions in this file.

const byId = (id) => document.getElementById(id);

// element builds "tag.class.class" around children, and leaves out those that are empty or false.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.className = classes.join(" ");
  made.append(...children.flat().filter(Boolean));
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

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// pagedList draws a page of items at a time, which keeps the document small on any graph.
function pagedList(items, draw, pageSize = 50) {
  const list = element("ul");
  let shown = 0;
  const showMore = () => {
    list.querySelector(":scope > .more")?.remove();
    list.append(...items.slice(shown, shown + pageSize).map((item) => element("li", draw(item))));
    shown += pageSize;
    pageSize *= 2;
    const left = items.length - shown;
    if (left > 0) list.append(element("li.more", button("link", showMore, `Show more (${left.toLocaleString("en")} left)`)));
  };
  showMore();
  return list;
}

// folder draws its content when it is first opened.
function folder(classes, heading, drawContent, open) {
  const made = element("details." + classes, element("summary", heading));
  const fill = () => made.children.length === 1 && made.append(drawContent());
  made.firstChild.addEventListener("click", fill);
  if (open) {
    made.open = true;
    fill();
  }
  return made;
}
