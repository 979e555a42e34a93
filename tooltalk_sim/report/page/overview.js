// The overview: the metrics, why attempts failed, and where the model is weak.

const HEADLINE_METRICS = 4;
const MOST_BARS = 10;

function metricCard(metric) {
  const [low, high] = metric.bounds ?? [];
  const range = h(".range", { "aria-hidden": true }, metric.bounds && [
    h(".band", { style: `left:${share(low)};width:${share(high - low)}` }),
    h(".point", { style: `left:${share(metric.rate)}` }),
  ]);
  const interval = metric.bounds ? `95% interval ${metric.interval}` : "Nothing to measure";
  return h("section.card.metric", h("h2", metric.name), h(".value", metric.value), range,
    h("p.hint", interval), h("p.hint", metric.count));
}

/** Each bar is {name, link, size, figure, detail}. The figure always says in words what the bar shows. */
function barChart(bars, tone) {
  const draw = (bar) => h("li",
    bar.link ? h("a", { href: bar.link }, bar.name) : h("span", bar.name),
    h(".track", { "aria-hidden": true }, h(`.fill.${tone}`, { style: `width:${share(bar.size)}` })),
    h("span.figure", bar.figure),
    bar.detail && h("span.detail", bar.detail));
  const list = (some) => h("ul.bars", some.map(draw));
  if (!bars.length) return h("p.hint", "None.");
  const rest = bars.slice(MOST_BARS);
  return [list(bars.slice(0, MOST_BARS)), rest.length > 0 && onDemand(`${rest.length} more`, () => list(rest))];
}

function causeChart() {
  const causes = Object.entries(run.summary.causes);
  const most = Math.max(...causes.map(([, times]) => times));
  return barChart(causes.map(([cause, times]) => ({
    name: label(cause), link: listLink({ cause }), size: times / most, figure: count(times), detail: run.causes[cause],
  })), "bad");
}

/** Worst first: what did harm, and then what was missed. */
function callChart(slices, linked) {
  const worstFirst = ([, a], [, b]) =>
    b.incorrect_actions - a.incorrect_actions || (a.recall ?? 1) - (b.recall ?? 1) || b.references - a.references;
  return barChart(slices.sort(worstFirst).map(([name, slice]) => ({
    name,
    link: linked && listLink({ tool: name }),
    size: slice.recall ?? 0,
    figure: [
      `${count(slice.matches)}/${count(slice.references)}`,
      slice.incorrect_actions > 0 && h("span.harm", ` · ${count(slice.incorrect_actions)} incorrect`),
    ],
  })), "good");
}

function tagChart(slices) {
  const tags = Object.entries(slices).sort(([, a], [, b]) => (a.success_rate ?? 2) - (b.success_rate ?? 2));
  return barChart(tags.map(([tag, slice]) => ({
    name: tag, link: listLink({ tag }), size: slice.success_rate ?? 0,
    figure: `${count(slice.passed)}/${count(slice.measured)}`,
  })), "good");
}

function findingChart(groups) {
  return barChart(groups.map(({ cause, tool, count: times, examples: [example] }) => ({
    name: label(cause), link: listLink(tool ? { cause, tool } : { cause }),
    size: times / groups[0].count, figure: count(times),
    detail: [h("a", { href: attemptLink(example.id) }, String(example.id)), `: ${example.reason}`,
      tool && !example.reason.includes(tool) && ` (${tool})`],
  })), "bad");
}

function notices() {
  const { stopped, unmeasured, warnings } = run.summary;
  return [
    stopped && `The run stopped early. ${stopped}`,
    ...unmeasured.map((gap) => `Unmeasured, ${count(gap.turns)} ${gap.turns === 1 ? "turn" : "turns"}: ${gap.reason}`),
    ...warnings,
  ].filter(Boolean).map((notice) => h("p.note.warning", notice));
}

function overview() {
  const tools = Object.entries(run.summary.by_tool);
  const ofKind = (isAction) => tools.filter(([name]) => run.actions.includes(name) === isAction);
  const further = run.metrics.slice(HEADLINE_METRICS).map((metric) =>
    [metric.name, `${metric.value} (${metric.bounds ? `${metric.interval}; ` : ""}${metric.count})`]);
  const matched = "Reference calls matched, worst first.";
  return [
    h("h1", run.heading),
    notices(),
    h(".metrics", run.metrics.slice(0, HEADLINE_METRICS).map(metricCard)),
    run.worst && h("p.note.bad", h("strong", "Worst slices: "), run.worst),
    h(".columns",
      Object.keys(run.summary.by_hazard).length > 0 &&
        card("Hazards", "Attempts passed, worst first.", tagChart(run.summary.by_hazard)),
      run.summary.by_family && [
        card("Levels", "Attempts passed, worst first.", tagChart(run.summary.by_level)),
        card("Families", "Attempts passed, worst first.", tagChart(run.summary.by_family)),
      ],
      isReview && card("Findings", "Like ones together, most frequent first.", findingChart(run.summary.findings)),
      card("Why it failed", "An attempt can fail in more than one way.", causeChart()),
      tools.length > 0 && [
        card("Actions", `${matched} An incorrect action ran, and was not wanted.`, callChart(ofKind(true), true)),
        card("Look-ups", matched, callChart(ofKind(false), true)),
        card("Plugins", matched, callChart(Object.entries(run.summary.by_plugin), false)),
      ],
      Object.keys(run.summary.by_tag).length > 0 && !run.summary.by_family &&
        card("Tags", "Attempts passed, worst first.", tagChart(run.summary.by_tag)),
      card("More figures", "", facts([...further, ...run.traffic])),
      card("Settings", "", facts(run.settings))),
  ];
}
