// One conversation in two or more runs, turn beside turn.

/** The address may name the runs, as `runs=0,2`, and the attempt to show of any of them, as `2=NAME#3`. */
async function sideBySide(name, query) {
  const byRun = groups(bySource.get(name) ?? [], (row) => [row.run]);
  const named = (query.get("runs") ?? "").split(",").filter(Boolean).map(Number).filter((run) => byRun.has(run));
  const runs = named.length ? named : [...byRun.keys()];
  if (!runs.length) return notFound(name);
  const measured = (run) => byRun.get(run).filter((row) => !row.outcomes.includes("unmeasured"));
  const passes = (run) => measured(run).filter((row) => row.outcome === "passed").length;
  const rates = runs.map((run) => passes(run) / (measured(run).length || 1));
  // Of several trials, the pair that shows the change: a pass of the better run, and a failure of the others.
  const chosen = runs.map((run, n) => {
    const telling = rates[n] === Math.max(...rates) && rates[n] > Math.min(...rates) ? "passed" : "failed";
    const attempts = byRun.get(run);
    return attempts.find((row) => row.id === query.get(run)) ?? measured(run).find((row) => row.outcome === telling) ?? attempts[0];
  });
  const sides = await Promise.all(chosen.map(opened));

  function heading(row) {
    const attempts = byRun.get(row.run);
    const onchange = (event) => {
      query.set(row.run, event.target.value);
      location.replace(`#/compare/${encodeURIComponent(name)}?${query}`);
    };
    const option = (other) => h("option", { value: other.id, selected: other === row },
      `${MARKS[other.outcome]} ${other.id}`, !other.paired && " (left out)");
    const { name: run, model } = page.runs[row.run];
    return h(".card.side", h("h2", run, " ", row.outcomes.map(badge)),
      h("p.hint", `Model: ${model}. Passed ${count(passes(row.run))} of ${counted(measured(row.run).length, `measured ${NOUN}`)}.`),
      attempts.length > 1 && h("select", { "aria-label": `attempt of ${run}`, onchange }, attempts.map(option)));
  }

  const turns = Array.from({ length: Math.max(...sides.map((side) => side.sections.length)) },
    (_, n) => sides.map((side) => side.sections[n] ?? h("")));
  const content = [
    h("nav.steps", keyed("Back", [...kept.keys()].at(-1) ?? "#/", "Escape")),
    h("h1", name), sides[0].setting,
    [chosen.map(heading), ...turns].map((cells) => h(".sides", cells)),
  ];
  return { title: () => name, content };
}
