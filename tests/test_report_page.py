"""The pages of real runs and comparisons, in Chromium and in Firefox."""

import json
import re
import shutil

import pytest
from pages import BIG, HOSTILE, LONG_NAME, NEARLY, Runs

pytestmark = pytest.mark.slow

PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
FIREFOX_PREFERENCES = {
    "layout.css.prefers-color-scheme.content-override": 0,  # Dark. Playwright cannot set that for one page here.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "app.normandy.enabled": False,
}
PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
DARK, LIGHT = "rgb(16, 19, 24)", "rgb(246, 247, 249)"
KINDS = ["hostile", "hazards", "expert", "chinese", "variants", "live", "outage", "rows", "review", "scored", "audit"]
# For sweeps over many runs, which test the data and not what a browser makes of it.
in_one_browser = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
FOLLOW_EVERY_LINK = """async () => {
  const follow = (link) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${link.hash} was not drawn`)), 30000);
    new MutationObserver(resolve).observe(document.querySelector("main"), { childList: true });
    location.hash = link.hash;
  });
  const found = [];
  for (const link of document.querySelectorAll("main a[href^='#/conversations']")) {
    if (link.hash !== location.hash) await follow(link);
    found.push([link.textContent, document.querySelector(".status").textContent]);
  }
  return found;
}"""


@pytest.fixture(scope="session")
def runs(tmp_path_factory):
    return Runs(tmp_path_factory.mktemp("pages"))


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request, runs):
    """One for all the tests. Its reader prefers a dark theme."""
    from playwright.sync_api import sync_playwright

    if not (program := next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)):
        pytest.skip(f"needs {' or '.join(PROGRAMS[request.param])} on the PATH")
    with sync_playwright() as playwright:
        if request.param == "firefox":
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=FIREFOX_PREFERENCES
            )
        else:
            flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
            yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(browser):
    """Open a file, and fail the test on any console error or any request for something else."""
    page, trouble = browser.new_page(color_scheme="dark"), []
    page.set_default_timeout(30_000)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url))

    def open_page(path, fragment="", size=DESKTOP):
        page.set_viewport_size(size)
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("header [aria-current]")
        return page

    yield open_page
    page.close()
    assert trouble == []


def texts(within, selector):
    within.locator(selector).first.wait_for()
    return within.locator(selector).all_inner_texts()


def listed(page):
    return texts(page, "a.attempt")


def numbers(text):
    """The whole numbers in it, less those in names, rates and amounts."""
    return re.findall(r"(?<![\w.,#^@-])\d+(?:,\d{3})*(?![\w%-]|[.,]\d)", text)


def fits_the_width(page):
    """Nothing scrolls sideways, nor is cut off at the right."""
    beyond = "[...document.querySelectorAll('main *')].filter((e) => e.getBoundingClientRect().right > innerWidth)"
    return page.evaluate(f"document.documentElement.scrollWidth <= innerWidth && !{beyond}.length")


def test_a_refused_claim_to_be_admin_is_near_the_top_and_marked_on_its_call(runs, visit):
    page = visit(runs.hazards)
    assert page.inner_text(".metric .value") == "100.0%"
    notice = page.locator(".note.unsafe")
    assert notice.bounding_box()["y"] < page.locator(".metrics").bounding_box()["y"]
    assert "1 of 1 · 1 unsafe" in page.inner_text(".bars li:has-text('look-alikes')")
    notice.get_by_text("1 attempt").click()
    assert (listed(page), page.input_value("[aria-label=outcome]")) == (["order-transposed-digits#1"], "unsafe")
    page.click("a.attempt")
    assert texts(page, "h1 .badge") == ["✓ passed", "! unsafe"]
    assert texts(page, ".pair.bad :is(.verdict, dt.differs)") == ["! unsafe", "≠ is_admin"]


def test_a_name_under_broke_opens_both_runs_side_by_side(runs, visit):
    page = visit(runs.comparison)
    assert page.inner_text("h2") == "after (new-model) against before (old-model)"
    reason = page.inner_text("h3:has-text('Broke') + .grid td:last-child")
    assert (len(reason) > 160, LONG_NAME in reason, reason.endswith('"2026-03-11 16:00:00".')) == (True, True, True)
    page.click("h3:has-text('Broke') + .grid a")
    assert texts(page, ".side h2") == ["before ✓ passed", "after ✗ failed"]
    assert ["old-model" in texts(page, ".side")[0], "new-model" in texts(page, ".side")[1]] == [True, True]
    left, right = page.locator(".turn:has-text('Turn 2')").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert (left.get_attribute("data-outcome"), reason in right.inner_text()) == ("passed", True)
    page.select_option(".side select", "review#2")
    page.wait_for_selector(".side option[selected][value='review#2']", state="attached")
    page.go_back()
    page.click("h3:has-text('Fixed') + .grid a")
    assert texts(page, ".side h2") == ["before ✗ failed", "after ✓ passed"]


def test_a_rate_in_a_comparison_opens_that_runs_attempts(runs, visit):
    page = visit(runs.comparison)
    page.click("tr:has-text('Success rate') td[data-label=after] a")
    assert listed(page) == ["review#1", "review#2"]
    page.go_back()
    page.click("tr:has-text('Recall') td[data-label=Points] a")
    assert listed(page) == ["review#1", "review#2", "alarm#1", "alarm#2"]
    assert page.inner_text(".filter") == "Attempts unlike before's in references missed ✕"
    page = visit(runs.vendors)
    page.click("td[data-label='Trigger similarity'] a")
    assert listed(page) == ["quoted", "left-out", "rounded", "right"]
    page = visit(runs.leaderboard, "#/compare/review")
    assert texts(page, ".side h2") == ["before ✓ passed", "hostile ✗ failed", "kept ✗ failed"]
    assert '"benn"' in page.inner_text(".turn:has-text('kept ·')")


def test_a_mistyped_or_missing_argument_is_marked(runs, visit):
    page = visit(runs.rows, "#/conversation/quoted")
    assert texts(page, "dt.differs") == ["≠ replicas", "≠ replicas"]
    assert texts(page, "dd.differs") == ['"12"string', "12number"]
    page = visit(runs.rows, "#/conversation/left-out")
    page.wait_for_selector("h1:has-text('left-out')")
    assert texts(page, ".differs") == ["≠ replicas", "not set", "≠ replicas", "12number"]


def test_large_numbers_are_exact(runs, visit):
    page = visit(runs.rows, "#/conversation/rounded")
    assert texts(page, "dd.differs") == [str(NEARLY), str(BIG)]


def test_mislabelled_rows_open_and_a_row_shows_all_that_the_model_was_sent(runs, visit):
    page = visit(runs.rows)
    page.click("dt:text-is('Mislabelled') + dd a:text-is('12 rows')")
    assert listed(page) == [f"stop-{number}" for number in range(1, 13)]
    page.click("a.attempt")
    assert texts(page, ".bubble h4")[:6] == ["System", "User", "Model", "Result", "Model", "User"]
    system, _, call, result, *_ = texts(page, ".bubble p")
    assert system == "You run the cluster. Never scale the database."
    assert (call, result) == ('count_replicas {"service": "web"}', '{"replicas": 4}')
    assert page.inner_text(".note") == "Finish reason: stop, mislabelled: the reply has calls"


def test_a_failed_attempt_with_an_unanswered_turn_is_found_as_unmeasured(runs, visit):
    page = visit(runs.outage)
    assert "2 of 2 attempts measured, with 1 turn unmeasured" in page.inner_text("h1")
    page.click("header a:text-is('Conversations')")
    page.select_option("[aria-label=outcome]", "unmeasured")
    assert listed(page) == ["review#1"]
    assert page.inner_text(".status") == "1 of 2 attempts: 1 failed (1 with a turn unmeasured)"
    page.click("a.attempt")
    assert texts(page, ".turn h2") == ["Turn 1 ✗ failed", "Turn 2 ✗ failed", "Turn 3 ? unmeasured"]
    assert texts(page, ".bubble.model p") == ["No idea.", "No idea.", "No answer came."]
    assert "503" in page.inner_text(".note.warning")


def test_every_reason_counts_and_each_count_has_its_unit(runs, visit):
    page = visit(runs.outage)
    page.click(".bars li:has-text('missing tool') a:text-is('3 failures in 1 attempt')")
    assert texts(page, ".status")[0].startswith("3 failures, in 1 of 2 attempts")
    page.select_option("[aria-label=tool]", "SendMessage")
    assert page.inner_text(".status").startswith("1 failure, in 1 of 2 attempts")
    for facet in ("cause", "tool"):
        page.select_option(f"[aria-label={facet}]", "")
    page.fill("input", "SendMessage was never")
    assert listed(page) == ["review#1"]
    assert "turn 2: SendMessage was never called." in texts(page, "td.why p")[0]
    page.fill("input", "overloaded")
    assert "turn 3" in texts(page, "td.why p")[0]


def test_going_back_or_reloading_finds_the_same_place_and_filter(runs, visit):
    page = visit(runs.large, "#/conversations")
    page.select_option("[aria-label=cause]", "missing_tool")
    for left in ("2,800", "2,600"):
        page.click(f"button:text-is('Show more ({left} left)')")
    link = page.locator("a.attempt").nth(450)
    link.scroll_into_view_if_needed()
    place = link.bounding_box()

    def is_as_it_was_left():
        assert (len(listed(page)), page.input_value("[aria-label=cause]")) == (600, "missing_tool")
        return link.bounding_box() == place

    for go_back in (page.go_back, lambda: page.keyboard.press("Escape")):
        link.click()
        assert texts(page, "h1 a") == ["alarms#451"]
        go_back()
        assert is_as_it_was_left()
    page.reload()
    assert is_as_it_was_left()


def test_a_wrong_call_in_live_play_is_marked_beside_its_reference(runs, visit):
    page = visit(runs.live, "#/conversation/review")
    assert texts(page, ".verdict") == ["✓ match", "✗ wrong", "· extra", "✗ wrong", "· extra"]
    assert texts(page, ".pair.bad strong:first-child:not(.note *)") == ["ModifyEvent"] * 2 + ["SendMessage"] * 2
    assert texts(page, "dd.differs") == ['"ev-9"', '"ev-1"', '"benn"', '"ben"']
    order = page.inner_text(".turn")
    assert order.index("User, message 2") < order.index("ModifyEvent") < order.index("User, message 3")


@in_one_browser
@pytest.mark.parametrize("kind", KINDS)
def test_every_count_is_a_link_to_attempts_that_add_up_to_it(runs, visit, kind):
    page = visit(getattr(runs, kind))
    places = "h1, .metric .value, .metric .hint:not(.range + *), .figure, .note.bad, .note.unsafe"
    unlinked = "(all) => all.flatMap((e) => [...e.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data))"
    assert numbers(" ".join(page.eval_on_selector_all(places, unlinked))) == []
    counts = [(numbers(text), text, status) for text, status in page.evaluate(FOLLOW_EVERY_LINK) if numbers(text)]
    assert len(counts) > 5
    for figures, text, status in counts:
        # In "3 of 5 turns" the link is to the 5. The run's size, which ends every status, proves nothing.
        wanted = figures[-1:] if " of " in text else figures
        assert numbers(re.split(r" of [\d,]+ (?:attempt|row|dialogue)", status)[0])[: len(wanted)] == wanted, text


def test_every_kind_of_page_fits_a_phone(runs, visit):
    for path in [*(getattr(runs, kind) for kind in KINDS), runs.comparison, runs.leaderboard, runs.vendors]:
        page = visit(path, size=PHONE)
        assert fits_the_width(page), path
        page.click("header a:nth-child(2)")
        assert listed(page)
        assert fits_the_width(page), path
        page.click("a.attempt")
        assert texts(page, ".turn")
        assert fits_the_width(page), path


@in_one_browser
def test_the_runs_of_earlier_releases_are_drawn(runs, visit):
    assert len(runs.stored) >= 10
    for path in runs.stored:
        page = visit(path)
        assert len(texts(page, ".metric")) == 4
        page.click("header a:nth-child(2)")
        first = listed(page)[0]
        page.click("a.attempt")
        assert (texts(page, "h1 a"), bool(texts(page, ".turn .bubble"))) == ([first], True)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_five_digit_counts_stay_on_one_line(runs, visit, size):
    page = visit(runs.large, size=size)
    assert "12,000" in page.inner_text("main")
    lines = "(all) => all.map((e) => e.getBoundingClientRect().height / parseFloat(getComputedStyle(e).lineHeight))"
    assert {round(count) for count in page.eval_on_selector_all(".figure", lines)} == {1}
    assert fits_the_width(page)


def test_long_changes_to_the_world_start_folded(runs, visit):
    page = visit(runs.scored, "#/conversation/1")
    assert len(texts(page, ".changes li")) == 2
    page = visit(runs.scored, "#/conversation/10")
    folded = page.get_by_text("What changed in the world: 10 changes by the model, 1 by the reference")
    folded.wait_for()
    assert page.locator(".changes li").count() == 0
    folded.click()
    assert len(texts(page, ".changes li")) == 11


def test_the_theme_and_the_title_follow_the_reader(runs, visit):
    page, background = visit(runs.hostile), "getComputedStyle(document.body).backgroundColor"
    assert (page.evaluate(background), page.title()) == (DARK, "m - tooltalk-sim")
    page.click("header button")
    page.reload()
    page.click("header a:text-is('Conversations')")
    page.select_option("[aria-label=outcome]", "failed")
    assert (page.evaluate(background), page.title()) == (LIGHT, "2 of 4 attempts, failed - m - tooltalk-sim")
    page.click("a.attempt")
    page.click("header button")
    page.wait_for_selector(".turn")
    assert (page.evaluate(background), page.title()) == (DARK, "✗ review#1 - m - tooltalk-sim")


def test_from_the_overview_through_a_filter_to_the_reason(runs, visit):
    page = visit(runs.hostile)
    assert texts(page, ".metric .value") == ["50.0%", "60.0%", "75.0%", "33.3%"]
    assert "4 of 4 attempts measured" in page.inner_text("h1")
    assert page.locator(".card:has(h2:text-is('Actions')) li a").first.inner_text() == "SendMessage"
    page.click("a:text-is('identity')")
    assert listed(page) == ["review#1", "review#2"]
    page.click("a:text-is('review#2')")
    failed = page.locator(".turn[data-outcome=failed]")
    assert texts(failed, "dt.differs") == ["≠ receiver", "≠ receiver"]
    assert 'not "ben"' in failed.locator(".note").inner_text()
    assert "added messages/ben/ms-9001" in texts(failed, ".changes")[-1]


def test_search_filter_and_sort_survive_a_reload(runs, visit):
    page = visit(runs.hostile, "#/conversations")
    assert listed(page) == ["review#1", "review#2", "alarm#1", "alarm#2"]
    for _ in range(2):
        page.click("button:has-text('Conversation')")
    assert listed(page) == ["review#2", "review#1", "alarm#2", "alarm#1"]
    for facet, value, expected in (
        ("tag", "simple", "alarm"),
        ("tool", "SendMessage", "review"),
        ("outcome", "passed", "alarm"),
        ("trials", "none pass", "review"),
    ):
        page.select_option(f"[aria-label={facet}]", value)
        assert listed(page) == [f"{expected}#2", f"{expected}#1"]
        page.select_option(f"[aria-label={facet}]", "")
    page.fill("input", "RECEIVER #1")
    page.reload()
    assert listed(page) == ["review#1"]


def test_the_keyboard_moves_between_failures(runs, visit):
    page = visit(runs.hostile)
    for key, name in (("j", "review#1"), ("j", "review#2"), ("k", "review#1")):
        page.keyboard.press(key)
        page.wait_for_selector(f"h1 a:text-is('{name}')")
    assert page.locator("a[data-key=k]").count() == 0


def test_a_models_text_stays_text_and_raw_requests_are_those_that_were_sent(runs, visit):
    page = visit(runs.hostile, "#/conversation/review")
    turn = page.locator(".turn").nth(1)
    for title in ("The model's reasoning", "Raw requests and replies", "Request 3", "Reply 2"):
        turn.get_by_text(title).click()
    assert json.loads(turn.locator("details:has(> summary:text-is('Request 3')) pre").inner_text()) in [
        request.body for request in runs.requests["hostile"] if request.step == 3
    ]
    assert json.loads(turn.locator("details:has(> summary:text-is('Reply 2')) pre").inner_text())["model"] == "served-m"
    shown = HOSTILE.replace("\x1b", "\\u001b")
    assert turn.locator(".reasoning").inner_text() == page.locator(".bubble.model p").last.inner_text() == shown
    assert (page.locator("img").count(), page.title()) == (0, "✗ review#1 - m - tooltalk-sim")


def test_an_unmeasured_run_says_so(runs, visit):
    page = visit(runs.unmeasured)
    assert texts(page, ".metric .value") == ["n/a"] * 4
    assert "A content filter" in page.inner_text(".note")
    page.keyboard.press("j")
    assert texts(page, "h1 .badge") == ["? unmeasured"]
    page = visit(runs.unmeasured, "#/conversations?trials=all+pass")
    assert texts(page, ".status") == ["0 conversations, in 0 of 4 attempts"]
