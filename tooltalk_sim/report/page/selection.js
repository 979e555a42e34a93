// Which attempts an address selects, and how much of a figure each of them holds.

const NO_CAUSES = ["unmeasured", "unsafe"];
const failuresOf = (row) => row.problems.filter((problem) => !NO_CAUSES.includes(problem.cause));
const needsALook = (row) => row.outcome !== "passed" || row.outcomes.includes("unsafe");
const bySource = groups(rows, (row) => [row.source]);

for (const trials of groups(rows, (row) => [`${row.run} ${row.conversation}`]).values()) {
  const [passed, failed] = ["passed", "failed"].map((outcome) => sum(trials, (row) => row.outcome === outcome));
  const kinds = failed ? ["not all pass", passed ? "some pass" : "none pass"] : passed === trials.length ? ["all pass"] : [];
  for (const row of trials) Object.assign(row, { trials: trials.length > 1 ? kinds : [], tried: passed + failed });
}

/** `a-b` is a less b. `of` names a part of the attempt, such as `tool:SendEmail`. */
function amountIn(row, name, of = "") {
  const counts = Object.hasOwn(row.counts, of) ? row.counts[of] : {};
  const [whole, less = 0] = name.split("-").map((key) => (Object.hasOwn(counts, key) ? counts[key] : 0));
  return whole - less;
}

/** In a comparison: whether it has more or less of a count than the first run has for this conversation, on average. */
function differsFromBase(row, name) {
  const base = bySource.get(row.source).filter((other) => other.run === 0 && other.paired);
  return sum(base, (other) => amountIn(other, name)) !== base.length * amountIn(row, name);
}

const described = (name) => (Object.hasOwn(page.counts, name) ? page.counts[name] : ["", label(name)]);

const FACETS = {
  run: (row) => (isComparison ? [page.runs[row.run].name] : []),
  pairing: (row) => (isComparison ? [row.paired ? "paired" : "left out"] : []),
  outcome: (row) => row.outcomes,
  cause: (row) => failuresOf(row).map((failure) => failure.cause),
  tool: (row) => row.tools,
  tag: (row) => row.tags,
  trials: (row) => row.trials,
};

const collator = new Intl.Collator("en", { numeric: true });
const recall = (row) => (amountIn(row, "references") ? amountIn(row, "matches") / amountIn(row, "references") : 1);
const rank = (row) => (needsALook(row) ? ["failed", "unmeasured", "passed"].indexOf(row.outcome) : 3);
const ORDERS = {
  outcome: (a, b) => rank(a) - rank(b),
  name: (a, b) => collator.compare(a.id, b.id),
  matched: (a, b) => recall(a) - recall(b),
  incorrect: (a, b) => amountIn(b, "incorrect_actions") - amountIn(a, "incorrect_actions"),
};

const wordsIn = (query) => (query.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);

/** Whether a problem is one of those that the address asks about. A cause and a tool must be those of one failure. */
const isAskedAbout = (problem, query) =>
  ["cause", "like", "tool"].every((name) => !query.get(name) || problem[name] === query.get(name));

/** What the address counts, if anything: {unit, words, amount(row)}. With no unit, it only selects attempts. */
function measureOf(query) {
  const [name, of, like] = ["count", "of", "like"].map((key) => query.get(key) ?? "");
  if (name) {
    const [unit, words] = described(name);
    const [grouping, group] = of.split(/:(.*)/s);
    const part = of && (unit === "fault" ? `(${label(`${grouping} ${group}`).trim()})` : `for ${group}`);
    return { unit, words: `${words} ${part}`.trim(), amount: (row) => amountIn(row, name, of) };
  }
  const unlike = query.get("unlike");
  if (unlike) {
    const [unit, words] = described(unlike);
    const what = `${unit || NOUN}s ${words}`.trim();
    return { unit: "", words: `unlike ${page.runs[0].name}'s in ${what}`, amount: (row) => +differsFromBase(row, unlike) };
  }
  const tried = Number(query.get("tried"));
  if (tried) return { unit: "", words: `of conversations with ${counted(tried, "measured trial")}`, amount: (row) => +(row.tried >= tried) };
  if (!like && !query.get("cause")) return null;
  const amount = (row) => row.problems.filter((problem) => isAskedAbout(problem, query)).length;
  const isGap = like && rows.some((row) => row.problems.some((p) => p.like === like && p.cause === "unmeasured"));
  return { unit: isGap ? described("turns")[0] : isReview ? "finding" : "failure", words: like && "of one kind", amount };
}

const sortOf = (query) => query.get("sort") ?? (measureOf(query)?.unit ? "amount" : "outcome");

function selectedRows(query) {
  const [words, measure] = [wordsIn(query), measureOf(query)];
  const searched = (row) => (row.searched ??= [row.id, row.conversation, ...row.tools, ...row.tags,
    ...row.problems.flatMap(({ cause, reason }) => [cause, label(cause), reason])].join(" ").toLowerCase());
  const facets = Object.entries(FACETS).filter(([facet]) => query.get(facet));
  const selected = rows.filter((row) => facets.every(([facet, of]) => of(row).includes(query.get(facet))) &&
    (!measure || measure.amount(row) > 0) && words.every((word) => searched(row).includes(word)));
  const amounts = new Map(selected.map((row) => [row, measure?.amount(row) ?? 0]));
  const sort = sortOf(query);
  const order = Object.hasOwn(ORDERS, sort) ? ORDERS[sort] : (a, b) => amounts.get(b) - amounts.get(a) || rank(a) - rank(b);
  return selected.sort((a, b) => (query.has("reverse") ? order(b, a) : order(a, b)));
}
