// Uses the page as a person would, and leaves what it saw in place of the document.

const one = (selector, text = "") => [...document.querySelectorAll(selector)].find((found) => found.textContent.includes(text));
const textOf = (selector) => one(selector).textContent;
const seen = {};

function set(selector, value, event) {
  one(selector).value = value;
  one(selector).dispatchEvent(new Event(event));
}

try {
  seen.arrows = [...document.querySelectorAll(".arrows text")].map((label) => label.textContent).sort().join();
  one(".card", "services/*").click();
  seen.card = textOf("#details");

  one(".layer > summary", "substrate").click();
  one(".unit > summary", "infra/storage").click();
  seen.unit = textOf("#details");
  one(".resource", "ledger").click();
  seen.resource = textOf("#details");
  one("#details .link", "two lifecycle owners").click();
  seen.finding = textOf("#details");

  set("#search", "configmap", "input");
  seen.many = textOf("#status");
  seen.size = document.querySelectorAll("*").length < 5000 ? "small" : "large";
  set("#search", "1999-part-9", "input");
  seen.one = textOf("#tree");
  set("#engine", "terraform", "change");
  seen.none = textOf("#status");

  set("#engine", "", "change");
  set("#search", "role <b>", "input");
  one(".resource").click();
  seen.markup = textOf("#details h2");
} catch (error) {
  seen.error = String(error.stack);
}
document.documentElement.textContent = "seen:" + encodeURIComponent(JSON.stringify(seen));
