// One attempt as a chat, with each turn's calls beside the reference's.

const LONGEST_INLINE_RESULT = 90;
const LONGEST_OPEN_TEXT = 1000;
const MOST_OPEN_CHANGES = 6;
const MOST_LISTED_PROBLEMS = 8;
const TONE_MARKS = { good: "✓", bad: "✗", "": "·" };

const json = (text) => h("pre", indented(text));
const unquoted = (text) => (text.startsWith('"') ? JSON.parse(text) : text);

function callCell(call, other, side, marked) {
  if (!call) return h(".call.absent", { "data-side": side }, "no call");
  const typeIn = (some, name) => some?.arguments.find(([given]) => given === name)?.[2];
  const argument = ([name, value, type]) => (marked.includes(name)
    ? [h("dt.differs", `≠ ${name}`), h("dd.differs", value, type && typeIn(other, name) !== type && h("span.type", type))]
    : [h("dt", name), h("dd", value)]);
  const unset = [...new Set(marked)].filter((name) => !typeIn(call, name)).map((name) => [name, h("em", "not set")]);
  const shown = unquoted(call.shown);
  const result = !call.ok ? h("p.result", /^error\b/i.test(shown) ? shown : `Error: ${shown}`)
    : shown.length <= LONGEST_INLINE_RESULT ? h("p.result", `→ ${shown}`)
    : onDemand(`${shown.slice(0, LONGEST_INLINE_RESULT)}…`, () => json(call.shown));
  return h(".call", { "data-side": side }, h("strong", call.name || "(no tool named)"),
    call.optional && h("span.chip", "optional"), call.fault && h("span.chip", call.fault),
    h("dl", [...call.arguments, ...unset].map(argument)), result);
}

const reason = ([cause, text]) => h("p.note.bad", h("strong", `${label(cause)}: `), text);

function callRow(row, turn, expected) {
  const [call, reference] = [turn.calls[row.call], expected.references[row.reference]];
  const rest = row.failures.slice(MOST_REASONS);
  const mark = row.verdict === "unsafe" ? MARKS.unsafe : TONE_MARKS[row.tone];
  return h(`.pair.${row.tone}`, { "data-verdict": row.verdict },
    h("span.verdict", `${mark} ${row.verdict}${row.times > 1 ? ` ×${row.times}` : ""}`),
    callCell(call, reference, "Model", row.marked),
    !isReview && callCell(reference, call, "Reference", row.marked),
    row.failures.slice(0, MOST_REASONS).map(reason),
    rest.length > 0 && onDemand(`${count(rest.length)} more`, () => rest.map(reason)));
}

function worldChanges(turn, expected) {
  const lines = [...turn.changes, ...expected.changes];
  if (!lines.length) return null;
  const side = (who, own, others) => h("", { "data-side": who }, h("h4", `After the ${who.toLowerCase()}`), own.length
    ? h("ul.changes", own.map((line) => (turn.outcome !== "failed" || others.has(line) ? h("li", line) : h("li.differs", `≠ ${line}`))))
    : h("p.hint", "Nothing."));
  const sizes = `${counted(turn.changes.length, "change")} by the model, ${count(expected.changes.length)} by the reference`;
  const details = onDemand(`What changed in the world: ${sizes}`, () => h(".halves",
    side("Model", turn.changes, new Set(expected.changes)),
    side("Reference", expected.changes, new Set(turn.changes))));
  const isShort = lines.length <= MOST_OPEN_CHANGES && sum(lines, (line) => line.length) <= LONGEST_OPEN_TEXT;
  details.open = turn.outcome === "failed" && isShort;
  return details;
}

function exchanges(turn, pieces) {
  const lookUp = (id) => (Array.isArray(id) ? `[${id.map(lookUp)}]` : pieces[id]);
  const body = (request) => `{${Object.entries(request).map(([field, id]) => `${JSON.stringify(field)}: ${lookUp(id)}`)}}`;
  return turn.exchanges.map(({ request, reply }, step) =>
    [request && onDemand(`Request ${step + 1}`, () => json(body(request))), onDemand(`Reply ${step + 1}`, () => json(reply))]);
}

const bubble = (who, style, text) => h(`.bubble.${style}`, h("h4", who), h("p", text || h("em", "Says nothing.")));

function earlierMessage([who, text]) {
  const style = who === "User" ? "user" : "context";
  return text.length <= LONGEST_OPEN_TEXT || who === "User" ? bubble(who, style, text)
    : h(".bubble.context", h("h4", who), onDemand(`${text.slice(0, LONGEST_INLINE_RESULT)}…`, () => h("p", text)));
}

function exchangeWithUser(message, number, turn, expected) {
  const reply = message.unanswered && !message.reply
    ? bubble("Model", "model.unanswered", h("em", "No answer came.")) : bubble("Model", "model", message.reply);
  return [
    message.user && bubble(turn.messages.length > 1 ? `User, message ${number + 1}` : "User", "user", message.user),
    message.calls.length > 0 && h(isReview ? ".calls.alone" : ".calls",
      h(".pair.heads", h("span"), h("h4", "Model"), !isReview && h("h4", "Reference")),
      message.calls.map((row) => callRow(row, turn, expected))),
    message.reference_reply === null ? reply : h(".halves", reply, bubble("Reference", "reference", message.reference_reply)),
  ];
}

async function opened(row) {
  const { attempts, conversations, pieces } = await unpack("attempts", row.batch);
  const { turns, finish, conversation: position } = attempts[row.offset];
  const { setting, language, request, turns: expected } = conversations[position];
  const section = (turn, n) => h("section.card.turn", { "data-outcome": turn.outcome, lang: language },
    h("h2", isComparison && `${page.runs[row.run].name} · `, `${turn.title} `, badge(turn.outcome),
      turn.messages.some((message) => message.calls.some((call) => call.verdict === "unsafe")) && badge("unsafe")),
    request.map(earlierMessage),
    turn.messages.map((message, number) => exchangeWithUser(message, number, turn, expected[n])),
    finish && h(finish.includes("mislabelled") ? "p.note.warning" : "p.hint.finish", `Finish reason: ${finish}`),
    turn.failures.map(reason),
    turn.error && h("p.note.warning", `Unmeasured: ${turn.error}`),
    turn.reasoning && onDemand("The model's reasoning", () => h("p.reasoning", turn.reasoning)),
    worldChanges(turn, expected[n]),
    turn.exchanges.length > 0 && onDemand("Raw requests and replies", () => exchanges(turn, pieces)));
  return {
    sections: turns.map(section),
    setting: h("p.hint", setting, " ", row.tags.map((tag) => h("a.chip", { href: listLink({ tag }) }, tag))),
  };
}

/** The nearest attempt before or after `row` that needs a look, in the list as it is filtered and sorted. */
function nearbyFailure(row, direction) {
  const selected = selectedRows(lastQuery);
  const order = selected.includes(row) ? selected : rows;
  const position = order.indexOf(row);
  return (direction > 0 ? order.slice(position + 1) : order.slice(0, position).reverse()).find(needsALook);
}

const keyed = (title, href, key) => h("a", { href, "data-key": key }, title, " ", h("kbd", key === "Escape" ? "Esc" : key));
const notFound = (name) => ({ title: () => name, content: h("p.note.warning", `There is no conversation named “${name}” here.`) });

/** In a long attempt, each problem leads down to its turn. */
function contents(row, sections) {
  const item = ({ turn, where, cause, reason: text }) => h("li",
    h("button.plain.jump", { onclick: () => sections[turn - 1].scrollIntoView() }, `${where}, ${label(cause)}`),
    ` ${text.slice(0, LONGEST_LISTED_REASON)}`);
  const rest = row.problems.slice(MOST_LISTED_PROBLEMS);
  return sections.length > 1 && row.problems.length > 0 && h(".card.contents",
    h("ul", row.problems.slice(0, MOST_LISTED_PROBLEMS).map(item)),
    rest.length > 0 && onDemand(`${count(rest.length)} more`, () => h("ul", rest.map(item))));
}

async function attempt(name) {
  const row = rows.find((r) => r.id === name) ?? rows.find((r) => r.conversation === name);
  if (!row) return notFound(name);
  const { sections, setting } = await opened(row);
  const step = (title, direction, key) => {
    const target = nearbyFailure(row, direction);
    return target && keyed(title, attemptLink(target), key);
  };
  const quoted = /^[\w.-]+$/.test(row.conversation) ? row.conversation : `'${row.conversation.replaceAll("'", "'\\''")}'`;
  const { rerun } = page.runs[row.run];
  const content = [
    h("nav.steps", keyed("Back to the list", listLink(lastQuery), "Escape"),
      step("Previous failure", -1, "k"), step("Next failure", 1, "j")),
    h("h1", h("a.self", { href: attemptLink(row), title: "A link to this conversation" }, row.id), " ", row.outcomes.map(badge)),
    setting, contents(row, sections), sections,
    rerun && card("Run just this again", "", h("pre", `tooltalk-sim ${rerun} ${quoted} --reset`)),
  ];
  return { title: () => `${MARKS[row.outcome]} ${row.id}`, content };
}
