"""Tables and exports at length, and the example card room in a browser."""

from urllib.parse import urlsplit

from browser import chromium
from card_room import serving
from driven_tables import drive
from exports import check_exports
from shell import IN_FULL


def test_many_hands_read_back_for_every_viewer():
    seeds = range(100, 200 if IN_FULL else 110)
    found = [check_exports(seed, hands=1000) for seed in seeds]
    assert sum(met["texts"] for met in found) > 2 * 1000 * len(seeds) * 4


def test_a_thousand_tables():
    assert len(drive(range(1000, 2000))) == 26


def test_a_hand_in_a_browser_through_a_crash(tmp_path):
    name = "<img src=x>Ann"
    with chromium() as browser:

        def my_row():
            return browser.table("#seats")[2]

        def wait_for_my_turn():
            browser.wait(lambda: browser.all("#choices button"))

        with serving(tmp_path / "room.json", pause=0.02) as address:
            browser.driver.get(address)
            browser.wait(lambda: len(browser.table("#seats")) == 6)
            browser.one("#name").clear(), browser.one("#name").send_keys(name)
            browser.all("#seats button")[2].click()
            wait_for_my_turn()
            before = browser.table("#seats")
            assert (my_row()[0], "··" in my_row()[1]) == (f"{name} (you)", False)
            assert all(row[1].startswith("·· ··") for row in before if row != my_row())
            assert (browser.all("img"), browser.complaints()) == ([], [])

        browser.wait(lambda: not browser.all("#choices button"))
        with serving(tmp_path / "room.json", pause=0.02, port=urlsplit(address).port):
            wait_for_my_turn()
            assert browser.table("#seats") == before
            browser.driver.save_screenshot(tmp_path / "room.png")
            press = "[...document.querySelectorAll('#choices button')].at(-1)?.click()"
            history = browser.one("#history")
            browser.wait(
                lambda: (
                    browser.driver.execute_script(press)
                    or f"{name}: " in history.get_attribute("textContent")
                )
            )
