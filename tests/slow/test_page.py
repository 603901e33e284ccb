"""The solver's page, clicked through in a real browser."""

import re

import numpy as np
import pytest

import razz
from browser import chromium
from oracle import RANKS
from shell import run

SIXTH = ("(xx)5 K 7 2", "(T-x, KK@50%)6 8 Q 3")
FIFTH = ("(xx)5 K 7", "(xx)6 8 Q")


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened
        assert opened.complaints() == []


def written(folder, *arguments):
    run("razz", "solve", *arguments, "--save", folder / "spot", "--html", folder / "page.html")
    assert (folder / "page.html").stat().st_size < 10_000_000
    return razz.Solution.load(folder / "spot"), folder / "page.html"


def check_decision(browser, node, last=None, tolerance=0.051):
    """Every holding's mix and both ranges, and some holdings' values."""
    assert f"hand {node.actor + 1} to act, pot {node.pot:,}" in browser.one("#heading").text
    strategy, values = node.strategy, node.action_values
    ranges = [100 * weights / weights.max() for weights in node.ranges]
    if last is not None:
        browser.button("#lasts", last).click()
        strategy, values, *ranges = (a[:, RANKS.index(last)] for a in (strategy, values, *ranges))
    legal = list(node.legal_actions)

    def titles(grid):
        script = "return [...arguments[0].children].map(cell => cell.title)"
        found = browser.driver.execute_script(script, browser.one(grid))
        return [[*map(int, re.findall(r"\d+", title))] for title in found]

    for shown, mix in zip(titles("#strategy"), strategy, strict=True):
        assert shown == ([] if np.isnan(mix[0]) else pytest.approx(100 * mix[legal], abs=0.501))
    for player, weights in enumerate(ranges):
        np.testing.assert_allclose(np.ravel(titles(f"#range-{player}")), weights, atol=0.501)
    for hole in np.flatnonzero(~np.isnan(values[:, 1]))[::12]:
        browser.one(f"#strategy [data-hole='{razz.HOLES[hole]}']").click()
        assert f"with {razz.HOLES[hole]}" in browser.one("#holding-name").text
        shown = [float(row[2].replace(",", "")) for row in browser.table("#holding-actions")[1:]]
        assert shown == pytest.approx(values[hole, legal], abs=tolerance)


def test_clicking_from_sixth_street_to_the_showdown(browser, tmp_path):
    solution, page = written(tmp_path, *SIXTH, "--pot", "84", "--dead", "K9")
    browser.open(page)
    assert f"{solution.values[0]:.2f}" in browser.one("#hands").text
    check_decision(browser, solution.at())
    assert browser.one("#legend").text.split() == ["check", "bet"]
    assert not browser.one("#rare").is_displayed()
    for action, line in (("bet", "r"), ("raise", "rr")):
        browser.go("#actions", action)
        check_decision(browser, solution.at(line))
    assert browser.one("#legend").text.split() == ["fold", "call", "raise"]

    browser.go("#actions", "call")
    browser.go("#actions", "check")
    for last in "A4K":
        check_decision(browser, solution.at("rrc c"), last)
    browser.one("#strategy [data-hole='A3']").click()
    assert browser.one("#holding-name").text.endswith(razz.describe(razz.evaluate("A35K72K")))
    printed = run("razz", "solve", "--load", tmp_path / "spot", "--line", "rrc c")
    for row in browser.table("#lows")[1:]:
        assert re.search("^" + " +".join(row[:-1]) + "$", printed, re.MULTILINE)

    browser.go("#actions", "check")
    assert browser.one("#notice").text == "The hands go to a showdown."
    browser.driver.back()
    browser.wait(lambda: browser.shown() == ":rrcc")
    browser.go("#line", "2: bet")
    browser.go("#actions", "fold")
    assert browser.one("#notice").text == "Hand 1 folds, and hand 2 wins the pot."


def test_fifth_street_with_full_ranges(browser, tmp_path):
    solution, page = written(tmp_path, *FIFTH, "--pot", "84", "--accuracy", "0.5%", "--cards", "4J")
    browser.open(page)
    assert re.search(
        r"the 1\d\d likeliest, and seventh street for 4J\.", browser.one("#contents").text
    )
    check_decision(browser, solution.at())
    browser.go("#actions", "bet")
    browser.go("#actions", "call")
    assert [cell.text for cell in browser.all("#deals .whole")] == ["4 J"]

    browser.go("#deals", "4 J")
    check_decision(browser, solution.at("rc", "4J"))
    browser.go("#actions", "bet")
    browser.go("#actions", "call")
    check_decision(browser, solution.at("rc rc", "4J"), "3")

    browser.go("#line", "1: call")
    browser.go("#deals", "9 A")
    check_decision(browser, solution.at("rc", "9A"))
    browser.go("#actions", "check")
    browser.go("#actions", "check")
    assert "--cards 9A --line rccc" in browser.one("#notice").text
    browser.go("#line", "dealt")
    assert browser.shown() == "9A:rc"


def test_it_opens_at_the_line_and_copes_with_a_high_cap_and_large_stakes(browser, tmp_path):
    options = ("--pot", "84000", "--small-bet", "10000", "--max-bets", "60", "--accuracy", "5%")
    line = "r" * 60 + "c r"
    solution, page = written(tmp_path, *SIXTH, *options, "--line", line)
    browser.open(page)
    check_decision(browser, solution.at(line), "2", tolerance=501)
    assert browser.one("#rare").is_displayed()
    assert "only some of the betting rounds" in browser.one("#contents").text


def test_a_known_last_card_an_all_in_and_any_address(browser, tmp_path):
    hands = ("(A3)5 K 7 2 (4)", "(xx)6 8 Q 3 (9)")
    solution, page = written(tmp_path, *hands, "--pot", "84", "--stacks", "30/500")
    for address in ("", "zz:cq<b>", ":" + "r" * 500, "::", "%E0"):
        browser.open(page, address)
    assert "last 9" in browser.one("#holding-name").text
    browser.go("#actions", "bet")
    assert "A3 and a last 4: 5-4-3-2-A" in browser.one("#holding-name").text
    check_decision(browser, solution.at("r"), "4")


def test_it_fits_a_phone(browser, tmp_path):
    _, page = written(tmp_path, *SIXTH, "--pot", "84", "--line", "rcr")
    metrics = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    try:
        browser.open(page)
        assert browser.driver.execute_script("return document.documentElement.scrollWidth") == 375
    finally:
        browser.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_networks_page_holds_its_own_street(browser, tmp_path):
    solution, page = written(tmp_path, "(xx)8", "(xx)5", "--pot", "4")
    browser.open(page)
    assert "a network's estimate" in browser.one("#summary").text
    check_decision(browser, solution.at())
    for name, line in (("bring in", "c"), ("complete", "c r")):
        browser.go("#actions", name)
        check_decision(browser, solution.at(line))
    browser.go("#actions", "call")
    assert "The street is over" in browser.one("#notice").text
