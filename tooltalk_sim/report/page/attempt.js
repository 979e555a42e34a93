// One attempt as a chat, with each turn's calls beside the reference's.

const LONGEST_INLINE_RESULT = 90;
const VERDICT_MARKS = { match: "✓", wrong: "✗", missing: "✗" };

const json = (value) => h("pre", JSON.stringify(value, null, 2));

function callCell(call, side, differing) {
  if (!call) return h(".call.absent", { "data-side": side }, "no call");
  const isObject = call.arguments !== null && typeof call.arguments === "object" && !Array.isArray(call.arguments);
  const given = isObject ? call.arguments : { "(unreadable)": call.arguments };
  const names = new Set([...Object.keys(given), ...differing]);
  const argument = (name) => {
    const value = Object.hasOwn(given, name) ? asText(given[name]) : h("em", "not set");
    return differing.includes(name) ? [h("dt.differs", `≠ ${name}`), h("dd.differs", value)] : [h("dt", name), h("dd", value)];
  };
  const shown = asText(call.shown);
  const result = !call.ok ? h("p.result", /^error\b/i.test(shown) ? shown : `Error: ${shown}`)
    : shown.length <= LONGEST_INLINE_RESULT ? h("p.result", `→ ${shown}`)
    : onDemand(`${shown.slice(0, LONGEST_INLINE_RESULT)}…`, () => json(call.shown));
  return h(".call", { "data-side": side }, h("strong", call.name || "(no tool named)"),
    call.optional && h("span.chip", "optional"), call.fault && h("span.chip", call.fault),
    h("dl", [...names].map(argument)), result);
}

const reason = (failure) => h("p.note.bad", h("strong", `${label(failure.cause)}: `), failure.reason);

function callRow(row, turn, expected) {
  const differing = row.failure?.arguments ?? [];
  const tone = row.failure ? "failed" : row.verdict === "match" ? "passed" : "";
  const verdict = `${VERDICT_MARKS[row.verdict] ?? "·"} ${row.verdict}${row.times > 1 ? ` ×${row.times}` : ""}`;
  return h(".pair", h(`span.verdict.${tone}`, verdict),
    callCell(turn.calls[row.call], "Model", differing),
    !isReview && callCell(expected.references[row.reference], "Reference", differing),
    row.failure && reason(row.failure));
}

function worldChanges(turn, expected) {
  if (!turn.changes.length && !expected.changes.length) return null;
  const side = (title, own, others) => h("", h("h4", title), own.length
    ? h("ul.changes", own.map((line) => (turn.outcome !== "failed" || others.includes(line) ? h("li", line) : h("li.differs", `≠ ${line}`))))
    : h("p.hint", "Nothing."));
  return h("details", { open: turn.outcome === "failed" }, h("summary", "What changed in the world"),
    h(".halves", side("After the model", turn.changes, expected.changes), side("After the reference", expected.changes, turn.changes)));
}

function exchanges(turn, pieces) {
  const lookUp = (id) => (Array.isArray(id) ? id.map(lookUp) : pieces[id]);
  const body = (request) => Object.fromEntries(Object.entries(request).map(([field, id]) => [field, lookUp(id)]));
  return turn.exchanges.map(({ request, reply }, step) =>
    [request && onDemand(`Request ${step + 1}`, () => json(body(request))), onDemand(`Reply ${step + 1}`, () => json(reply))]);
}

function turnSection(turn, expected, pieces) {
  const bubble = (who, style, text) => h(`.bubble.${style}`, h("h4", who), h("p", text || h("em", "Says nothing.")));
  const isLive = turn.dialogue.length > 0;
  return h("section.card.turn", { "data-outcome": turn.outcome },
    h("h2", isLive && !isReview ? "Live " : `Turn ${turn.index} `, badge(turn.outcome)),
    isLive ? turn.dialogue.map(([who, text]) => bubble(who, who.toLowerCase(), text)) : bubble("User", "user", expected.user),
    turn.reasoning && onDemand("The model's reasoning", () => h("p.reasoning", turn.reasoning)),
    turn.rows.length > 0 && h(isReview ? ".calls.alone" : ".calls", h(".pair.heads", h("span"), h("h4", "Model"), !isReview && h("h4", "Reference")),
      turn.rows.map((row) => callRow(row, turn, expected))),
    !isLive && h(".halves", bubble("Model", "model", turn.reply), bubble("Reference", "reference", expected.reply)),
    turn.failures.map(reason),
    turn.error && h("p.note.warning", `Unmeasured: ${turn.error}`),
    worldChanges(turn, expected),
    turn.exchanges.length > 0 && onDemand("Raw requests and replies", () => exchanges(turn, pieces)));
}

/** The nearest attempt before or after `row` that did not pass, in the list as it is filtered and sorted. */
function nearbyFailure(row, direction) {
  const selected = selectedRows();
  const order = selected.includes(row) ? selected : rows;
  const position = order.indexOf(row);
  const ahead = direction > 0 ? order.slice(position + 1) : order.slice(0, position).reverse();
  return ahead.find((other) => other.outcome !== "passed");
}

async function attempt(name) {
  const row = rows.find((r) => r.id === name) ?? rows.find((r) => r.conversation === name);
  if (!row) return h("p.note.warning", `This run has no conversation named “${name}”.`);
  const batch = await unpack("attempts", row.batch);
  const { turns, conversation: position } = batch.attempts[row.offset];
  const conversation = batch.conversations[position];
  const step = (title, direction, key) => {
    const target = nearbyFailure(row, direction);
    return target && h("a", { href: attemptLink(target.id), "data-key": key }, title, " ", h("kbd", key));
  };
  const quoted = /^[\w.-]+$/.test(row.conversation) ? row.conversation : `'${row.conversation.replaceAll("'", "'\\''")}'`;
  return [
    h("nav.steps", h("a", { href: listLink(query), "data-key": "Escape" }, "All conversations ", h("kbd", "Esc")),
      step("Previous failure", -1, "k"), step("Next failure", 1, "j")),
    h("h1", h("a.self", { href: attemptLink(row.id), title: "A link to this conversation" }, row.id), " ", badge(row.outcome)),
    h("p.hint", conversation.setting, " ", row.tags.map((tag) => h("a.chip", { href: listLink({ tag }) }, tag))),
    turns.map((turn, n) => turnSection(turn, conversation.turns[n], batch.pieces)),
    run.rerun && card("Run just this again", "", h("pre", `tooltalk-sim ${run.rerun} ${quoted} --reset`)),
  ];
}
