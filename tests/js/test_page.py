"""The page for players, in Chromium."""

import re
from urllib.parse import parse_qs

import pytest
from selenium.webdriver import ActionChains, Keys

import razz
from browser import chromium, serving_files
from paths import ROOT

SITE = ROOT / "js" / "site"
RULES = razz.Rules(small_bet=400, ante=60, bring_in=120)
QUEEN = "#spot?stakes=4&players=3&hole=Ac-4c&steps=Qc-9c-6c-c-f-r"
PHONE, DESK = (360, 740), (1280, 860)


class Page:
    def __init__(self, browser, address, asked):
        self.browser, self.address, self.asked = browser, address, asked

    def open(self, place, size=DESK):
        driver = self.browser.driver
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen | {"mobile": False})
        driver.get("about:blank")
        driver.get(self.address + place)
        self.browser.wait(lambda: self.count("#loading") == 0)

    def script(self, code, *arguments):
        return self.browser.driver.execute_script(code, *arguments)

    def texts(self, selector):
        code = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.script(code, selector)

    def count(self, selector):
        return len(self.texts(selector))

    def wait_for(self, selector, text=""):
        self.browser.wait(lambda: any(text in each for each in self.texts(selector)))

    def click(self, *names):
        for name in names:
            self.browser.one(f'main:not([hidden]) [name="{name}"]').click()

    def choose(self, name, text):
        """With the arrows, which leave the focus on the list."""
        place = f'main:not([hidden]) [name="{name}"]'
        wanted = next(n for n, each in enumerate(self.texts(f"{place} option")) if text in each)
        while steps := wanted - self.browser.one(place).get_property("selectedIndex"):
            self.browser.one(place).send_keys(Keys.DOWN if steps > 0 else Keys.UP)

    def press(self, *keys):
        ActionChains(self.browser.driver).send_keys(*keys).perform()

    def figures(self):
        shown = "main:not([hidden])"
        return dict(zip(self.texts(f"{shown} dt"), self.texts(f"{shown} dd"), strict=True))

    def spot(self):
        fields = parse_qs(self.browser.driver.current_url.partition("?")[2])
        return {name: values[0] for name, values in fields.items()}

    def values(self, within):
        self.wait_for(f"{within} .values")
        return [cents(row[1]) for row in self.browser.table(f"{within} .values")[1:]]

    def fits(self):
        return self.script(
            "const { clientWidth } = document.documentElement;"
            "return [...document.querySelectorAll('body *')].every("
            "each => each.getBoundingClientRect().right <= clientWidth)"
        )


def cents(text):
    return round(100 * float(re.sub("[$,]", "", text)))


def spot_of(hole, others="(xx)9c (xx)6c", line="c f r"):
    hands = [hole, *others.split()]
    return razz.spot(hands, line, rules=RULES, stacks=[20_000] * len(hands))


@pytest.fixture(scope="module")
def served():
    with serving_files(SITE.parent) as (address, asked), chromium() as browser:
        yield Page(browser, address + "site/", asked)


@pytest.fixture
def page(served):
    """Whatever a test does, the page logs no error and asks only for its own files."""
    yield served
    assert served.browser.complaints() == []
    files = {f"GET /site/{name} HTTP/1.1" for name in ("", *(p.name for p in SITE.iterdir()))}
    assert set(served.asked) <= files


def test_a_spot_is_built_by_clicking_and_has_the_engines_answers(page):
    page.open("#spot")
    page.click("rank Q", "rank 9", "rank 6", "call", "fold", "raise", "rank A", "rank 4")
    assert page.browser.driver.current_url.endswith(QUEEN)
    view = spot_of("(Ac4c)Qc")
    advice, chart = razz.advise(view, seed=1), razz.advise_range(view, seed=1)
    assert page.values("#spot") == [round(value) for value in advice.values]
    assert page.texts("[aria-label*=range] b") == [
        f"{100 * chance:.1f}" if chance >= 0.0005 else "–" for chance in advice.ranges[2]
    ]
    page.wait_for(".chart button")
    assert page.texts(".chart button b") == [
        "FCR"[best] + "?" * any(close) for best, close in zip(chart.best, chart.close, strict=True)
    ]
    assert [text[:2] for text in page.texts(".chart [aria-pressed=true]")] == ["A4"]


def test_a_spot_is_built_and_changed_by_keyboard(page):
    page.open("#spot")
    page.press("q", "9", "k", "u", "6", "c", "f", "r", "a", "4")
    assert page.browser.driver.current_url.endswith(QUEEN)
    page.wait_for(".chart [aria-pressed=true]")
    for _ in range(40):
        page.press(Keys.TAB)
        if page.script("return document.activeElement.name") == "hole A4":
            break
    page.press(Keys.DOWN, Keys.RIGHT, Keys.ENTER)
    page.wait_for(".chart [aria-pressed=true]", "25")
    assert page.spot()["hole"] == "2c-5c"
    assert page.script("return document.activeElement.name") == "hole 25"


def test_changing_a_card_drops_the_steps_that_no_longer_fit(page):
    page.open(QUEEN)
    page.click("card 2 2")
    page.choose("Suit", "♠")
    page.click("rank 5")
    assert page.spot()["steps"] == "Qc-9c-5s-c-f-r"
    page.click("card 1 2", "rank K")  # who now brings it in
    page.wait_for("#step", "no longer fit")
    assert page.spot()["steps"] == "Qc-Kc-5s"
    page.open("#spot?players=2&steps=Qc-6c-c-c-Kc-2c-f")
    page.wait_for("#step", "no longer fit")
    assert page.spot()["steps"] == "Qc-6c-c-c-Kc-2c"


def test_other_players_start_again_and_back_returns(page):
    page.open(QUEEN)
    page.choose("Players", "4")
    page.press("6")
    assert (page.spot()["players"], page.spot()["steps"]) == ("4", "6c")
    page.browser.driver.back()
    page.wait_for("#spot .values")
    assert page.browser.driver.current_url.endswith(QUEEN)


def test_a_new_street_clears_the_last_ones_actions(page):
    streets = [f"{rank}c-{rank}d-{rank}h-{rank}s" for rank in "A2345678"]
    steps = "-".join(f"{a}-{b}{'-c' * 8}" for a, b in zip(streets[::2], streets[1::2], strict=True))
    page.open(f"#spot?players=8&steps={steps}-9c")
    page.wait_for("#spot .table", "Community card")
    assert page.texts("#spot .last") == [""] * 8


def test_a_browser_without_symbol_dispose(page):
    hide = "{ const real = Symbol; Symbol = Object.assign((name) => real(name), "
    hide += "Object.fromEntries(Object.getOwnPropertyNames(real).filter((name) => "
    hide += "!/^(dispose|name|length)$/.test(name)).map((name) => [name, real[name]]))); }"
    command = page.browser.driver.execute_cdp_cmd
    added = command("Page.addScriptToEvaluateOnNewDocument", {"source": hide})
    try:
        page.open(QUEEN)
        assert page.values("#spot")
        assert page.script("return Symbol.dispose === Symbol.for('Symbol.dispose')")
    finally:
        command("Page.removeScriptToEvaluateOnNewDocument", added)


def test_seventh_street_is_solved(page):
    steps = "5c-6c-c-c-Kc-8c-c-c-7c-Qc-c-c-3c-2d-c-c"
    page.open(f"#spot?players=2&hole=Ac-2c-9c&steps={steps}", PHONE)
    page.click("call")
    view = spot_of("(Ac2c)5cKc7c3c(9c)", "(xx)6c8cQc2d(x)", "cc cc cc cc c")
    values = razz.advise(view, seed=1).values
    assert page.values("#spot") == [round(value) for value in values if value is not None]
    page.wait_for("#spot .note", "solved")
    assert page.fits()


def test_a_drill_scores_each_choice_by_what_it_loses(page):
    page.open(QUEEN, PHONE)
    page.press("d")
    held, loss, right = set(), 0, 0
    for _ in range(6):
        page.wait_for("#step .raise")
        assert page.count("#spot .values") + page.count(".chart") == 0
        names = page.script(
            "return [...document.querySelectorAll('.you .down')].map(c => c.ariaLabel)"
        )
        held.add(hole := "".join(name[0] + name[5] for name in names))
        page.press("r")
        page.wait_for("#spot .verdict")
        advice = razz.advise(spot_of(f"({hole})Qc"), seed=1)
        is_right = razz.Action.RAISE in (advice.best, *advice.close)
        loss += 0 if is_right else advice.values[advice.best] - advice.values[2]
        right += is_right
        assert page.fits()
        page.press("n")
    figures = page.figures()
    assert (figures["Right"], cents(figures["Lost"])) == (f"{right} of 6", round(loss))
    assert len(held) > 2
    page.click("Stop the drill")
    assert page.values("#spot")
    assert page.spot()["hole"] == "Ac-4c"


def test_a_drill_on_seventh_street_deals_cards_that_fit_its_betting(page):
    """You have bet and raised again. Any third card would leave most of these a queen or worse."""
    steps = "4c-Kc-c-r-c-5d-7d-r-c-6d-8h-r-c-Qh-2s-c-r-c-r-r-r-r"
    page.open(f"#spot?players=2&hole=Ac-2d-3h&steps={steps}")
    page.press("d")
    lows = []
    for _ in range(16):
        page.wait_for("#step .call")
        lows.append(razz.evaluate("".join(text[0] for text in page.texts("#spot .you .card"))))
        page.press("c")
        page.wait_for("#spot .verdict")
        page.press("n")
    assert sum(low < razz.evaluate("QA234") for low in lows) >= 13


@pytest.mark.parametrize(
    "query",
    [
        "players=9",
        "players=x",
        "stakes=__proto__",
        "steps=<img src=x>",
        "hole=Ac-Ac",
        "steps=" + "c-" * 9000,
    ],
    ids=lambda query: query[:12],
)
def test_a_damaged_address_is_named_and_the_page_goes_on(page, query):
    page.open(f"#spot?{query}")
    page.wait_for("#problem", "The spot in the address cannot be read: ")
    page.click("rank K")
    assert (page.spot()["steps"], page.texts("#problem"), page.count("img")) == ("Kc", [""], 0)


def play_a_hand(page, key):
    """Gives what the page says that it won."""
    while True:
        page.wait_for("#controls button")
        assert page.fits()
        (status,) = page.texts("#controls [role=status]")
        if status != "Your turn.":
            amount = re.search(r"\$[\d,.]*\d", status)
            return (cents(amount[0]) if amount else 0) * (-1 if "lost" in status else 1)
        assert page.count("#play .seat:not(.you) .down") == 0
        page.press(key if page.count(f"#controls [aria-keyshortcuts={key}]") else "c")


@pytest.mark.parametrize(
    ("players", "bots", "size"),
    [("2", "Experts that", DESK), ("8", "Beginners", PHONE), ("5", "Experts", PHONE)],
)
def test_hands_are_played_by_keyboard_with_a_running_score(page, players, bots, size):
    page.open("", size)
    for name, text in (("Pace", "Instant"), ("Players", players), ("Bots", bots)):
        page.choose(name, text)
    net = 0
    for hand, key in enumerate("CRFC"):
        net += play_a_hand(page, key)
        figures = page.figures()
        assert (figures["Hands"], cents(figures["Net"])) == (str(hand + 1), net)
        stacks = list(map(cents, page.texts("#play .who span")))
        assert (len(stacks), sum(stacks)) == (int(players), 20_000 * int(players))
        page.press("n")
    page.wait_for("#coach .verdict", "Your ")


def test_the_coach_gives_a_hint_and_leads_to_the_spot(page):
    page.open("")
    page.choose("Pace", "Instant")
    page.wait_for("#controls button")
    while not page.count("#controls [name=Hint]"):
        page.click("Next hand")
        page.wait_for("#controls button")
    page.click("Hint")
    page.wait_for("#coach .values")
    seats = page.texts("#play .seat")
    page.browser.one("#coach a").click()
    page.wait_for("#spot .values")
    assert page.texts("#spot .seat") == seats
    page.browser.driver.back()
    page.wait_for("#play:not([hidden]) [role=status]", "Your turn.")


def test_the_page_answers_while_it_thinks(page):
    """Its workers never answer, so nothing that they would do can have been done elsewhere."""
    page.open("#spot")
    page.script("window.Worker = class { postMessage() {} addEventListener() {} terminate() {} }")
    page.press("q", "9", "6", "c", "f", "r", "a", "4")
    page.wait_for("#spot .note", "Thinking")
    page.click("Undo")
    assert (page.spot()["steps"], page.count("progress, .values")) == ("Qc-9c-6c-c-f", 0)
