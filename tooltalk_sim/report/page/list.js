// The list of attempts. Its search, filters and order live in the address, so any view of it can be linked.

const PAGE_SIZE = 200;
const FACETS = {
  outcome: (row) => [row.outcome],
  cause: (row) => row.causes,
  tool: (row) => row.tools,
  tag: (row) => row.tags,
};
const collator = new Intl.Collator("en", { numeric: true });
const OUTCOME_ORDER = ["failed", "unmeasured", "passed"];
const recall = (row) => (row.references ? row.matches / row.references : 1);
const ORDERS = {
  outcome: (a, b) => OUTCOME_ORDER.indexOf(a.outcome) - OUTCOME_ORDER.indexOf(b.outcome),
  name: (a, b) => collator.compare(a.id, b.id),
  matched: (a, b) => recall(a) - recall(b),
  incorrect: (a, b) => b.incorrect - a.incorrect,
};

let query = new URLSearchParams();

function selectedRows() {
  const words = (query.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const searched = (row) => [row.id, row.conversation, row.reason, ...row.tools, ...row.tags, ...row.causes.map(label)];
  const selected = rows.filter((row) =>
    Object.entries(FACETS).every(([facet, of]) => !query.get(facet) || of(row).includes(query.get(facet))) &&
    words.every((word) => searched(row).join(" ").toLowerCase().includes(word)));
  const order = Object.hasOwn(ORDERS, query.get("sort")) ? ORDERS[query.get("sort")] : ORDERS.outcome;
  return selected.sort((a, b) => (query.has("reverse") ? order(b, a) : order(a, b)));
}

function attemptRow(row) {
  return h("tr",
    h("td", badge(row.outcome)),
    h("td.name", h("a.attempt", { href: attemptLink(row.id), "data-outcome": row.outcome }, row.id),
      !row.id.startsWith(row.conversation) && h("p.hint", row.conversation)),
    !isReview && h("td.number", { "data-label": "matched" }, `${row.matches}/${row.references}`),
    !isReview && h("td.number", { "data-label": "incorrect" }, row.incorrect),
    h("td.why", row.causes.map((cause) => h("span.chip", label(cause))), row.reason && h("p.hint", row.reason)));
}

function list() {
  const [head, body, status] = [h("thead"), h("tbody"), h("p.hint", { role: "status" })];
  const more = h("button", { onclick: () => showMore() });
  let selected = [];

  function showMore() {
    body.append(...selected.slice(body.children.length, body.children.length + PAGE_SIZE).map(attemptRow));
    more.textContent = `Show more (${count(selected.length - body.children.length)} left)`;
    more.hidden = body.children.length === selected.length;
  }

  function update(changes = {}) {
    for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
    history.replaceState(null, "", listLink(query));
    selected = selectedRows();
    status.textContent = `${count(selected.length)} of ${count(rows.length)} attempts`;
    head.replaceChildren(h("tr", sorter("Outcome", "outcome"), sorter("Conversation", "name"),
      !isReview && [sorter("Matched", "matched", "number"), sorter("Incorrect", "incorrect", "number")], h("th.why", "Why")));
    body.replaceChildren();
    showMore();
  }

  function sorter(title, sort, style = "") {
    const [current, reversed] = [(query.get("sort") ?? "outcome") === sort, query.has("reverse")];
    const onclick = () => {
      update({ sort, reverse: current && !reversed ? "1" : "" });
      head.querySelector("[aria-sort] button").focus();
    };
    return h(`th.${style}`, { "aria-sort": current && (reversed ? "descending" : "ascending") },
      h("button.plain", { onclick }, title, current && (reversed ? " ▴" : " ▾")));
  }

  function menu(facet) {
    const values = new Set([...rows.flatMap(FACETS[facet]), query.get(facet)].filter(Boolean));
    const option = (value) => h("option", { value, selected: value === query.get(facet) }, label(value));
    return h("select", { "aria-label": facet, onchange: (event) => update({ [facet]: event.target.value }) },
      h("option", { value: "" }, `Any ${facet}`), [...values].sort().map(option));
  }

  update();
  const search = h("input", {
    type: "search", placeholder: "Search names and reasons ( / )", "aria-label": "search", value: query.get("search"),
    oninput: (event) => update({ search: event.target.value }),
  });
  return [h(".controls", search, Object.keys(FACETS).map(menu)), status, h(".card", h("table.attempts", head, body)), more];
}
