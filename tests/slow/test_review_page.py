"""A review's page, clicked through in a real browser."""

import pytest
from selenium.webdriver import Keys

import razz
from browser import chromium
from reviewed import session, text_of, with_a_blunder
from shell import run

NAME = "<img src=x onerror=alert(1)></script>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened
        assert opened.complaints() == []


def opened(browser, folder, player, *flags):
    output = run("razz", "review", folder, "--player", player, "--html", folder / "a.html", *flags)
    browser.open(folder / "a.html")
    return output


def cards(browser):
    rows = browser.all("#seats .row")
    return [[card.text for card in row.find_elements("css selector", ".card")] for row in rows]


def test_the_figures_and_a_blunder_step_by_step(browser, tmp_path):
    hands = [*session("loose", 30), with_a_blunder()]
    (tmp_path / "a.txt").write_text("".join(map(text_of, hands, range(31))))
    output = opened(browser, tmp_path, "Hero", "--grade", "--seed", 1)
    lines = [line.split() for line in output.splitlines()]
    for place in ("#overview", "#breakdowns"):
        for table in range(1, len(browser.all(f"{place} table")) + 1):
            for row in browser.table(f"{place} > :nth-child({table}) table"):
                assert " ".join(row).split() in lines
    assert len(browser.one("polyline.won").get_attribute("points").split()) == 32

    assert browser.one("#about").text.startswith("Hand 30: 10/20, 2024-01-02")
    assert browser.one("#mistake").text.startswith("Better: raise, by ")
    assert browser.one("#steps [aria-pressed=true]").text == "Hero folds"
    assert browser.one("#pot").text == f"Pot {with_a_blunder().pot + 20}"
    assert cards(browser) == [
        ["As", "2s", "3s", "4h", "5h", "Kh", "Kd"],
        ["", "", "8d", "2c", "3c", "Qc", ""],
    ]
    browser.go("#hand", "Back")
    assert (browser.one("#steps [aria-pressed=true]").text, browser.one("#mistake").text) == (
        "Ann bets 20",
        "",
    )
    browser.go("#steps", "Third street")
    assert cards(browser) == [["As", "2s", "3s"], ["", "", "8d"]]
    assert not browser.button("#hand", "Back").is_enabled()
    browser.one("body").send_keys(Keys.ARROW_RIGHT)
    assert (browser.shown(), browser.one("#pot").text) == ("0:1", "Pot 9")
    browser.all("#list button")[1].click()
    assert browser.shown().startswith("1:")
    assert browser.one("#mistake").text.startswith("Better: ")


def test_without_grades_it_has_the_biggest_losses_and_names_stay_text(browser, tmp_path):
    hands, names = session("caller", 40, ["caller"] * 6 + ["loose"]), [NAME, "<b>x" * 60, *"abcdef"]
    for number, hand in enumerate(hands):
        text = text_of(hand, format="phh", players=names, id=f"<i>{number}")
        (tmp_path / f"{number:02}.phh").write_text(text + 'currency = "<u>"\n')
    opened(browser, tmp_path, NAME)
    assert browser.one("#title").text == f"Razz review of {NAME}"
    assert browser.all("img, b, i, u") == []
    losses = [int(button.text.split()[0]) for button in browser.all("#list button")]
    assert losses == sorted(hand.payoffs[0] for hand in hands)[:20]
    browser.all("#steps button")[-1].click()
    assert browser.one("#pot").text == "Pot 0"
    assert browser.all("#seats .name")[-1].text == "Community card"

    metrics = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    try:
        browser.open(tmp_path / "a.html")
        assert browser.driver.execute_script("return document.documentElement.scrollWidth") == 375
    finally:
        browser.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_single_hand_with_no_loss(browser, tmp_path):
    hand = next(hand for hand in session("tight", 50) if hand.payoffs[0] > 0)
    razz.write_hands(tmp_path / "a.phh", [hand])
    opened(browser, tmp_path, "p1")
    assert browser.one("#headline").text.startswith("1 hand, +")
    assert not browser.one("#worst").is_displayed()
