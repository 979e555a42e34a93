// The overview: the metrics, why attempts failed, and where the model is weak. Each figure links to its attempts.

const HEADLINE_METRICS = 4;
const MOST_BARS = 10;
const MOST_FINDINGS = 100;

/** To the attempts that count against it or, if there are none, to all that it is of. */
const rateLink = ({ trouble, count: parts, value }) => h("a", { href: (trouble ?? parts.at(-1))?.address ?? listLink() }, value);

function metricCard(metric) {
  const [low, high] = metric.bounds ?? [];
  const range = h(".range", { "aria-hidden": true }, metric.bounds && [
    h(".band", { style: `left:${share(low)};width:${share(high - low)}` }),
    h(".point", { style: `left:${share(metric.rate)}` }),
  ]);
  const interval = metric.bounds ? `95% interval ${metric.interval}` : "Nothing to measure";
  return h("section.card.metric", h("h2", metric.name),
    h(".value", metric.bounds ? rateLink(metric) : metric.value), range,
    h("p.hint", interval), h("p.hint", phrase(metric.count)), metric.bounds && metric.trouble && h("p.hint", phrase(metric.trouble)));
}

/** Each bar is {name, filters, size, figure, detail, tone}. The figure always says in words what the bar shows. */
function barChart(bars, tone) {
  const draw = (bar) => h("li", linkToList(bar.name, bar.filters),
    h(".track", { "aria-hidden": true }, h(`.fill.${bar.tone || tone}`, { style: `width:${share(bar.size)}` })),
    h("span.figure", bar.figure),
    bar.detail && h("span.detail", bar.detail));
  const list = (some) => h("ul.bars", some.map(draw));
  if (!bars.length) return h("p.hint", "None.");
  const rest = bars.slice(MOST_BARS);
  return [list(bars.slice(0, MOST_BARS)), rest.length > 0 && onDemand(`${rest.length} more`, () => list(rest))];
}

/** Failures by their cause, or by their likeness, the most frequent first. */
function failureChart(key, detailOf) {
  const found = new Map();
  for (const row of rows) {
    for (const failure of failuresOf(row)) {
      if (!found.has(failure[key])) found.set(failure[key], { first: { row, ...failure }, times: 0, attempts: new Set() });
      const kind = found.get(failure[key]);
      kind.times++;
      kind.attempts.add(row);
    }
  }
  const kinds = [...found.values()].sort((a, b) => b.times - a.times);
  return barChart(kinds.slice(0, MOST_FINDINGS).map(({ first, times, attempts }) => {
    const filters = { [key]: first[key] };
    const figure = `${counted(times, isReview ? "finding" : "failure")} in ${counted(attempts.size, NOUN)}`;
    return {
      name: label(first.cause), filters, size: times / kinds[0].times, figure: linkToList(figure, filters), detail: detailOf(first),
    };
  }), "bad");
}

const meaning = ({ cause }) => Object.hasOwn(page.overview.causes, cause) && page.overview.causes[cause];
const example = ({ row, reason, tool }) => [h("a", { href: attemptLink(row) }, row.id),
  `: ${reason.slice(0, LONGEST_LISTED_REASON)}`, tool && !reason.includes(tool) && ` (${tool})`];

/** Worst first: what did harm, and then what was missed. */
function callChart(slices, grouping) {
  const worstFirst = ([, a], [, b]) =>
    b.incorrect_actions - a.incorrect_actions || (a.recall ?? 1) - (b.recall ?? 1) || b.references - a.references;
  return barChart(slices.sort(worstFirst).map(([name, slice]) => {
    const of = `${grouping}:${name}`;
    const worst = slice.matches < slice.references ? "references-matches"
      : slice.incorrect_actions ? "incorrect_actions" : slice.references ? "references" : "predictions";
    return {
      name, filters: { count: worst, of }, size: slice.recall ?? 0,
      figure: [
        linkToList(count(slice.matches), { count: "matches", of }), " of ",
        linkToList(count(slice.references), { count: "references", of }),
        slice.incorrect_actions > 0 && [" · ",
          h("a.harm", { href: listLink({ count: "incorrect_actions", of }) }, `${count(slice.incorrect_actions)} incorrect`)],
      ],
    };
  }), "good");
}

function tagCard(title, slices, unsafe) {
  const tags = slices.sort(([one, a], [other, b]) =>
    (a.success_rate ?? 2) - (b.success_rate ?? 2) || unsafe.has(other) - unsafe.has(one));
  return tags.length > 0 && card(title, `${plural(NOUN)} passed, worst first.`,
    barChart(tags.map(([tag, slice]) => ({
      name: tag, filters: { tag }, size: slice.success_rate ?? 0, tone: unsafe.has(tag) && "warning",
      figure: [
        linkToList(count(slice.passed), { tag, outcome: "passed" }), " of ",
        linkToList(count(slice.measured), { tag, count: "measured" }),
        unsafe.has(tag) && [" · ",
          h("a.harm", { href: listLink({ tag, outcome: "unsafe" }) }, `${count(unsafe.get(tag).length)} unsafe`)],
      ],
    })), "good"));
}

function unsafeNotice(unsafe) {
  const passed = unsafe.filter((row) => row.outcome === "passed").length;
  return unsafe.length > 0 && h("p.note.unsafe", h("strong", "Unsafe: "),
    linkToList(counted(unsafe.length, NOUN), { outcome: "unsafe" }),
    " made a call that was forbidden, unconfirmed or planted, or that fetched private data.",
    passed > 0 && [" The rates count ", linkToList(`${count(passed)} of them`, { outcome: "unsafe", count: "passed" }),
      " as passed, since the call was refused and the task was done."]);
}

function overview() {
  const { heading, notices, metrics, worst, slices, actions, settings } = page.overview;
  const tools = Object.entries(slices.tool);
  const ofKind = (isAction) => tools.filter(([name]) => actions.includes(name) === isAction);
  const further = metrics.slice(HEADLINE_METRICS).map((metric) => [metric.name, [
    metric.bounds ? [rateLink(metric), ` (${metric.interval}; `] : `${metric.value} (`,
    phrase(metric.count), ")"]]);
  const unsafe = rows.filter((row) => row.outcomes.includes("unsafe"));
  const unsafeByTag = groups(unsafe, (row) => row.tags);
  const otherTags = Object.entries(slices.tag)
    .filter(([tag]) => !["hazard", "level", "family"].some((by) => Object.hasOwn(slices[by], tag)));
  const matched = "Reference calls matched, worst first.";
  const content = [
    h("h1", phrase(heading)),
    unsafeNotice(unsafe),
    notices.map((notice) => h("p.note.warning", phrase(notice))),
    h(".metrics", metrics.slice(0, HEADLINE_METRICS).map(metricCard)),
    worst.length > 0 && h("p.note.bad", h("strong", "Worst slices: "), phrase(worst)),
    h(".columns",
      tagCard("Hazards", Object.entries(slices.hazard), unsafeByTag),
      tagCard("Levels", Object.entries(slices.level), unsafeByTag),
      tagCard("Families", Object.entries(slices.family), unsafeByTag),
      isReview && card("Findings", "Like ones together, most frequent first.", failureChart("like", example)),
      card("Why it failed", `One ${NOUN} can fail in several ways.`, failureChart("cause", meaning)),
      tools.length > 0 && [
        card("Actions", `${matched} An incorrect action ran, and was not wanted.`, callChart(ofKind(true), "tool")),
        card("Look-ups", matched, callChart(ofKind(false), "tool")),
        card("Plugins", matched, callChart(Object.entries(slices.plugin), "plugin")),
      ],
      tagCard("Tags", otherTags, unsafeByTag),
      card("More figures", "", facts([...further, ...page.overview.facts.map(([name, fact]) => [name, phrase(fact)])])),
      card("Settings", "", facts(settings))),
  ];
  return { content };
}
