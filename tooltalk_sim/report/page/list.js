// The list of attempts. Its search, filters and order live in the address, so any view of it can be linked.

const PAGE_SIZE = 200;
const MOST_REASONS = 3;
const LONGEST_LISTED_REASON = 240;
const MEASURES = ["count", "of", "like", "unlike", "tried"];
const hasReferences = page.kind === "conversations";

/** The list that was last shown, which an attempt's page goes back to and steps through. */
let lastQuery = new URLSearchParams();

/** Those that the filters or the search ask about come first. */
function reasons(row, query) {
  const words = wordsIn(query);
  const relevance = (problem) => 2 * isAskedAbout(problem, query) + (problem.cause === query.get("outcome")) +
    sum(words, (word) => problem.reason.toLowerCase().includes(word));
  const shown = row.problems.toSorted((a, b) => relevance(b) - relevance(a)).slice(0, MOST_REASONS);
  const cut = (text) => (text.length > LONGEST_LISTED_REASON ? `${text.slice(0, LONGEST_LISTED_REASON)}…` : text);
  return [
    shown.map(({ cause, where, reason }) => h("p.hint", h("span.chip", label(cause)),
      amountIn(row, "turns") > 1 && `${where}: `, cut(reason))),
    row.problems.length > shown.length && h("p.hint", `and ${count(row.problems.length - shown.length)} more`),
  ];
}

function attemptRow(row, query, measure) {
  const number = (name, text) => h("td.number", { "data-label": name }, text);
  return h("tr",
    h("td.outcomes", row.outcomes.map(badge)),
    h("td.name", h("a.attempt", { href: attemptLink(row), "data-look": needsALook(row) }, row.id),
      !row.id.startsWith(row.conversation) && h("p.hint", row.conversation),
      isComparison && h("p.hint", page.runs[row.run].name)),
    measure?.unit && number(`${measure.unit}${measure.amount(row) === 1 ? "" : "s"}`, count(measure.amount(row))),
    hasReferences && [number("matched", `${amountIn(row, "matches")}/${amountIn(row, "references")}`),
      number("incorrect", amountIn(row, "incorrect_actions"))],
    h("td.why", reasons(row, query)));
}

/** The verdicts add up to the attempts. What an attempt may have besides its verdict comes after them. */
function outcomesIn(selected) {
  const having = (words, test) => selected.some(test) && `${count(sum(selected, test))} ${words}`;
  const verdicts = ["passed", "failed", "unmeasured"].map((outcome) => having(outcome, (row) => row.outcome === outcome));
  const besides = [having("with a turn unmeasured", (row) => row.outcomes.indexOf("unmeasured") > 0),
    having("with an unsafe call", (row) => row.outcomes.includes("unsafe"))].filter(Boolean).join(", ");
  return `${verdicts.filter(Boolean).join(", ")}${besides && ` (${besides})`}`;
}

/** Such as "11 failures, in 10 of 58 attempts: 10 failed". */
function tally(selected, measure, query) {
  const attempts = `${count(selected.length)} of ${counted(rows.length, NOUN)}`;
  const outcomes = outcomesIn(selected);
  const total = measure?.unit ? `${counted(sum(selected, measure.amount), measure.unit)} ${measure.words}`.trim()
    : hasReferences && (isComparison || query.get("tried") || query.get("trials")) &&
      counted(new Set(selected.map((row) => (isComparison ? row.source : row.conversation))).size, "conversation");
  return `${total ? `${total}, in ` : ""}${attempts}${outcomes && `: ${outcomes}`}`;
}

/** It starts with at least `length` rows. */
function list(query, length = 0) {
  const [head, body, status, counting] = [h("thead"), h("tbody"), h("p.status", { role: "status" }), h("span")];
  const more = h("button", { onclick: () => showMore() });
  let [selected, measure] = [[], null];

  function showMore() {
    const next = selected.slice(body.children.length, body.children.length + PAGE_SIZE);
    body.append(...next.map((row) => attemptRow(row, query, measure)));
    more.textContent = `Show more (${count(selected.length - body.children.length)} left)`;
    more.hidden = body.children.length === selected.length;
  }

  function draw() {
    [selected, measure] = [selectedRows(query), measureOf(query)];
    status.textContent = printable(tally(selected, measure, query));
    const unit = measure?.unit && plural(measure.unit);
    counting.replaceChildren(measure && MEASURES.some((name) => query.get(name))
      ? h("button.filter", { title: "Remove this filter", onclick: () => update(Object.fromEntries(MEASURES.map((name) => [name, ""]))) },
        `${unit || plural(NOUN)} ${measure.words} ✕`) : "");
    head.replaceChildren(h("tr", sorter("Outcome", "outcome"), sorter(LIST_NAME.slice(0, -1), "name"),
      unit && sorter(unit, "amount", "number"),
      hasReferences && [sorter("Matched", "matched", "number"), sorter("Incorrect", "incorrect", "number")],
      h("th.why", "Why")));
    body.replaceChildren();
    showMore();
  }

  function update(changes) {
    for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
    draw();
    readdress(listLink(query));
  }

  function sorter(title, sort, style = "") {
    const [current, reversed] = [sortOf(query) === sort, query.has("reverse")];
    const onclick = () => {
      update({ sort, reverse: current && !reversed ? "1" : "" });
      head.querySelector("[aria-sort] button").focus();
    };
    return h(`th.${style}`, { "aria-sort": current && (reversed ? "descending" : "ascending") },
      h("button.plain", { onclick }, title, current && (reversed ? " ▴" : " ▾")));
  }

  function menu(facet) {
    const values = new Set([...rows.flatMap(FACETS[facet]), query.get(facet)].filter(Boolean));
    const option = (value) =>
      h("option", { value, selected: value === query.get(facet) }, facet === "cause" ? label(value) : value);
    return values.size > 0 &&
      h("select", { "aria-label": facet, onchange: (event) => update({ [facet]: event.target.value }) },
        h("option", { value: "" }, `Any ${facet}`), [...values].sort().map(option));
  }

  draw();
  while (body.children.length < length && !more.hidden) showMore();
  const search = h("input", {
    type: "search", placeholder: "Search names and reasons ( / )", "aria-label": "search", value: query.get("search"),
    oninput: (event) => update({ search: event.target.value }),
  });
  return {
    title: () => `${status.textContent.replace(/: [^:]*$/, "")}${Object.keys(FACETS).filter((facet) => query.get(facet))
      .map((facet) => `, ${label(query.get(facet))}`).join("")}`,
    query,
    length: () => body.children.length,
    content: [h(".controls", search, Object.keys(FACETS).map(menu)), h(".tally", status, counting),
      h(".card.grid", h("table.attempts", head, body)), more],
  };
}
