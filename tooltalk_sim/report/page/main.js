// Routing, the keyboard and the theme.

const MOST_KEPT_VIEWS = 10;
const THEME_KEY = "tooltalk-sim theme";
const PLACES_KEY = `tooltalk-sim places ${location.pathname}`;

const main = document.querySelector("main");
const pageTitle = document.title;
const written = main.querySelector(".document");
const tabs = { overview: h("a", { href: "#/" }, isComparison ? "Comparison" : "Overview"), list: h("a", { href: listLink() }, LIST_NAME) };

/** The overview and the latest lists, by address, so that going back finds each as it was left. */
const kept = new Map();
let current = null;
/** Where the reader was in each of them before a reload. */
const places = new Map(withStorage(() => JSON.parse(sessionStorage.getItem(PLACES_KEY))));

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readdress(address) {
  if (address !== location.hash) history.replaceState(null, "", address);
  if (current.address) current.address = address;
  document.title = printable([current.title?.(), pageTitle].filter(Boolean).join(" - "));
}

async function viewAt(address) {
  const [, kind, name, search] = address.match(/^#\/(\w+)(?:\/([^?]*))?(?:\?(.*))?/) ?? [];
  const query = new URLSearchParams(search);
  if (name && kind === "conversation") return { tab: "list", ...await attempt(decoded(name)) };
  if (name && kind === "compare") return { tab: "list", ...await sideBySide(decoded(name), query) };
  const canonical = kind === "conversations" ? listLink(query) : "#/";
  if (kept.has(canonical)) return kept.get(canonical);
  const { scroll, length } = places.get(canonical) ?? {};
  if (kind === "conversations") return { tab: "list", address: canonical, scroll, ...list(query, length) };
  return { tab: "overview", address: canonical, scroll, ...(isComparison ? { content: written } : overview()) };
}

function leave() {
  if (!current?.address) return;
  kept.delete(current.address);
  kept.set(current.address, Object.assign(current, { scroll: scrollY, focus: document.activeElement }));
  if (kept.size > MOST_KEPT_VIEWS) kept.delete(kept.keys().next().value);
}

function storePlaces() {
  const views = [...kept.values(), { ...current, scroll: scrollY }].filter((view) => view.address);
  const left = views.map(({ address, scroll, length }) => [address, { scroll, length: length?.() }]);
  withStorage(() => sessionStorage.setItem(PLACES_KEY, JSON.stringify([...places, ...left].slice(-MOST_KEPT_VIEWS))));
}

async function route() {
  const address = location.hash;
  leave();
  const view = await viewAt(address);
  if (location.hash !== address) return;
  kept.delete(view.address); // Its filters may change while it is shown.
  current = view;
  lastQuery = view.query ?? lastQuery;
  main.replaceChildren(view.element ??= h("", view.content));
  for (const [name, tab] of Object.entries(tabs)) tab.ariaCurrent = name === view.tab ? "page" : null;
  readdress(view.query ? view.address : address || "#/");
  scrollTo(0, view.scroll ?? 0);
  if (main.contains(view.focus ?? null)) view.focus.focus({ preventScroll: true });
}

function focusFailure(direction) {
  const links = [...main.querySelectorAll("a.attempt")];
  const position = links.indexOf(document.activeElement);
  const ahead = direction > 0 ? links.slice(position + 1) : links.slice(0, Math.max(position, 0)).reverse();
  ahead.find((link) => link.dataset.look)?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) return event.key === "Escape" ? event.target.blur() : undefined;
  const link = [...main.querySelectorAll("a[data-key]")].find((a) => a.dataset.key === event.key);
  const search = main.querySelector("input");
  if (link) link.click();
  else if (search && event.key === "/") search.focus();
  else if (search && ["j", "k"].includes(event.key)) focusFailure(event.key === "j" ? 1 : -1);
  else if (event.key === "j" && tabs.overview.ariaCurrent) {
    const first = selectedRows(lastQuery).find(needsALook);
    if (first) location.hash = attemptLink(first);
  } else return;
  event.preventDefault();
}

/** A browser may refuse storage to a file. What would be stored then lasts until the page is closed. */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Switching back to the system's theme forgets the choice, so the page follows the system again. */
function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "" : next;
  withStorage(() => localStorage.setItem(THEME_KEY, dataset.theme));
}

document.documentElement.dataset.theme = withStorage(() => localStorage.getItem(THEME_KEY)) ?? "";
const themeButton = h("button.plain", { onclick: toggleTheme, "aria-label": "Switch between light and dark" }, "◐");
main.before(h("header", h("strong", "tooltalk-sim"), h("nav", Object.values(tabs)), themeButton));
history.scrollRestoration = "manual";
addEventListener("hashchange", route);
addEventListener("pagehide", storePlaces);
addEventListener("keydown", onKey);
route();
