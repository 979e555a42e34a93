// The page's data, and the few helpers that every view uses. Data enters the page only as text nodes.

const unpacked = new Map();
function unpack(kind, number = 0) {
  const block = document.querySelectorAll(`script.${kind}`)[number];
  if (!unpacked.has(block)) {
    const text = atob(block.textContent);
    const bytes = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
    unpacked.set(block, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json());
  }
  return unpacked.get(block);
}

const [page, index] = await Promise.all([unpack("page"), unpack("index")]);
const rows = index.flatMap((some, batch) =>
  some.map((row, offset) => Object.assign(row, { batch, offset, outcome: row.outcomes[0] })));
const isReview = page.kind === "review";
const isComparison = page.overview === null;
const NOUN = { conversations: "attempt", decisions: "row", review: "dialogue" }[page.kind];
const LIST_NAME = { conversations: "Conversations", decisions: "Rows", review: "Dialogues" }[page.kind];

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
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const plural = (noun) => `${noun[0].toUpperCase()}${noun.slice(1)}s`;
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const share = (fraction) => `${(100 * fraction).toFixed(2)}%`;

/** Each key with the items that have it. An item may have several keys. */
function groups(items, keysOf) {
  const found = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) found.has(key) ? found.get(key).push(item) : found.set(key, [item]);
  }
  return found;
}

/** Indents JSON without parsing it, which would round 1234567890123456789. */
function indented(json) {
  let depth = 0;
  const lineBreak = () => `\n${"  ".repeat(depth)}`;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\}|\[\]|[{}[\]]|, ?/g, (token) => {
    if (token === "{" || token === "[") return depth++, token + lineBreak();
    if (token === "}" || token === "]") return depth--, lineBreak() + token;
    return token[0] === "," ? `,${lineBreak()}` : token;
  });
}

const MARKS = { passed: "✓", failed: "✗", unmeasured: "?", unsafe: "!" };
const badge = (outcome) => h(`span.badge.${outcome}`, `${MARKS[outcome]} ${outcome}`);
const card = (title, hint, ...body) => h("section.card", h("h2", title), hint && h("p.hint", hint), body);
const facts = (pairs) => h("dl.facts", pairs.map(([name, value]) => [h("dt", name), h("dd", value)]));
const phrase = (parts) => [parts].flat().map((part) => (part.address ? h("a", { href: part.address }, part.text) : part));

/** A disclosure whose content is built when it is first opened. */
function onDemand(title, build) {
  const details = h("details", h("summary", title));
  details.addEventListener("toggle", () => details.append(h("", build())), { once: true });
  return details;
}

const listLink = (filters = {}) => `#/conversations?${new URLSearchParams(filters)}`;
const linkToList = (text, filters) => h("a", { href: listLink(filters) }, text);
const attemptLink = (row) => (isComparison
  ? `#/compare/${encodeURIComponent(row.source)}?${new URLSearchParams({ [row.run]: row.id })}`
  : `#/conversation/${encodeURIComponent(row.id)}`);
