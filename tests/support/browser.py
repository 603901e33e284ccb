"""Debian's Chromium, with no way to anything but loopback."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from shell import need


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, place=""):
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + (f"#{place}" if place else ""))
        self.wait(lambda: self.shown() is not None)

    def wait(self, condition):
        WebDriverWait(self.driver, 20, 0.02).until(lambda _: condition())

    def shown(self):
        return self.one("body").get_attribute("data-shown")

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def button(self, within, text):
        return next(each for each in self.all(f"{within} button") if each.text.startswith(text))

    def go(self, within, text):
        before = self.shown()
        self.button(within, text).click()
        self.wait(lambda: self.shown() != before)

    def table(self, selector):
        script = "return [...arguments[0].rows].map(row => [...row.cells].map(c => c.textContent))"
        return self.driver.execute_script(script, self.one(selector))

    def complaints(self):
        return self.driver.get_log("browser")


@contextmanager
def chromium():
    need("chromedriver", "chromium chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in (
        "--headless=new",
        "--no-sandbox",  # which it cannot have as root
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--window-size=1220,1100",
    ):
        options.add_argument(flag)
    # Given the driver's path, Selenium does not go looking for one.
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield Browser(driver)


@contextmanager
def serving_files(folder):
    """Gives the address of a plain file server, and a list of all that it has been asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012

        def log_message(self, *_):
            asked.append(self.requestline)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()
