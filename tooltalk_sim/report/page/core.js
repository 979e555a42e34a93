"use strict";
// The page's data, and the few helpers that every view uses. Data enters the page only as text nodes.

const blocks = (kind) => [...document.querySelectorAll(`script.${kind}`)];
const run = JSON.parse(blocks("run")[0].textContent);
const isReview = run.summary.kind === "review";
const rows = blocks("rows").flatMap((block, batch) =>
  JSON.parse(block.textContent).map((row, offset) => ({ ...row, batch, offset })),
);

const unpacked = new Map();
function unpack(kind, number) {
  const block = blocks(kind)[number];
  if (!unpacked.has(block)) {
    const bytes = Uint8Array.from(atob(block.textContent), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpacked.set(block, new Response(stream).json());
  }
  return unpacked.get(block);
}

const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const printable = (text) => text.replace(CONTROL, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** h("a.link", {href}, "text", node, [more]) makes an element. Children that are null, false or "" are left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(printable(String(child)));
  }
  return element;
}

const label = (key) => key.replaceAll("_", " ");
const count = (number) => number.toLocaleString("en-US");
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const share = (fraction) => `${(100 * fraction).toFixed(2)}%`;

const MARKS = { passed: "✓", failed: "✗", unmeasured: "?" };
const badge = (outcome) => h(`span.badge.${outcome}`, `${MARKS[outcome]} ${outcome}`);
const card = (title, hint, ...body) => h("section.card", h("h2", title), hint && h("p.hint", hint), body);
const facts = (pairs) => h("dl.facts", pairs.map(([name, value]) => [h("dt", name), h("dd", value)]));

/** A disclosure whose content is built when it is first opened. */
function onDemand(title, build) {
  const details = h("details", h("summary", title));
  details.addEventListener("toggle", () => details.append(h("", build())), { once: true });
  return details;
}

const listLink = (filters = {}) => `#/conversations?${new URLSearchParams(filters)}`;
const attemptLink = (id) => `#/conversation/${encodeURIComponent(id)}`;
