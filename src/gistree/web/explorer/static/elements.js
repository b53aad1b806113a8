// Making elements. A string child is always text, never markup.

const byId = (id) => document.getElementById(id);

/** Attributes named `on…` are listeners and `--…` are CSS variables. Absent ones and children are skipped. */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  return fill(element, children.flat(2));
}

/** Replaces the children. The focus passes to the new element with the same `data-key`. */
function fill(element, children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  const content = document.createDocumentFragment();
  for (const child of children) if (child) content.append(child);
  element.replaceChildren(content);
  if (key) withKey(key)?.focus({ preventScroll: true });
  return element;
}

const button = (attributes, ...children) => make("button", { type: "button", ...attributes }, ...children);
const withKey = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);
const isolated = (text) => make("bdi", {}, text);
const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
const figure = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const dotted = (facts) => facts.filter(Boolean).flatMap((fact, at) => [at > 0 && " · ", isolated(fact)]);

/** By most of the letters, since dir="auto" goes wrong on a sentence that opens with a foreign name. */
function direction(text) {
  const count = (letters) => text.slice(0, 2000).match(letters)?.length ?? 0;
  return count(/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g) * 2 > count(/\p{L}/gu) ? "rtl" : "ltr";
}
