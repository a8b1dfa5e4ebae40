"""Drives a headless Chromium over the web page.

REME_WEB_DIR names a folder to serve in place of the page that is compiled in.
"""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as Driver
from selenium.webdriver.common.by import By

from service import Service, wait_until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = ["--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu", "--no-proxy-server"]

SHOWN = """
    const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].filter((element) =>
        element.checkVisibility() && !element.closest("[inert], main[aria-busy=true]")
        && element.textContent.includes(text));
"""
UNLABELLED = """
    return [...document.querySelectorAll("a, button, input, select, textarea, canvas, progress")]
        .filter((control) => !(control.ariaLabel || control.labels?.length || control.matches("a, button")
            && /\\p{L}|\\d/u.test(control.textContent)))
        .map((control) => control.outerHTML);
"""


class Browser:
    """Elements are named by a CSS selector and some of their text. Only those that are shown and ready count."""

    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in FLAGS:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Driver(DRIVER), options=options)
        self.resize(1280, 800)

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def open(self, service, address):
        """Loads the page afresh, as a bookmark does."""
        self.driver.get("about:blank")
        self.driver.get(f"http://127.0.0.1:{service.port}/#/{address}")

    @property
    def address(self):
        return self.driver.current_url.partition("#/")[2]

    def all(self, selector, text=""):
        return self.script(SHOWN, selector, text)

    def find(self, selector, text=""):
        """Waits for an element."""
        try:
            return wait_until(lambda: self.all(selector, text))[0]
        except AssertionError:
            page = self.driver.find_element(By.TAG_NAME, "body").text
            raise AssertionError(f"no {selector} with {text!r} in:\n{page}\n{self.errors()}") from None

    def wait_until_gone(self, selector, text=""):
        wait_until(lambda: self.all("main") and not self.all(selector, text))

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def drag(self, kind, *files):
        """Files from outside the browser come over the middle of the page ("dragEnter", "dragOver"), or "drop" there."""
        data = {"items": [], "files": [str(file) for file in files], "dragOperationsMask": 1}
        self.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": 640, "y": 400, "data": data})

    def style(self, element, name):
        return self.script("return getComputedStyle(arguments[0]).getPropertyValue(arguments[1])", element, name)

    def is_in_sight(self, element):
        top, bottom, height = self.script(
            "const box = arguments[0].getBoundingClientRect(); return [box.top, box.bottom, innerHeight]", element
        )
        return top >= 0 and bottom <= height

    def requests(self):
        """The addresses that have been asked for since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith(("data:", "about:", "chrome"))]

    def errors(self):
        """What the console has complained of since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]


@pytest.fixture(scope="module")
def chromium():
    assert CHROMIUM and DRIVER, "needs chromium and chromedriver, which 'make test' installs"
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def visit(reme, chromium):
    """Opens an address of the page. The first call starts the service, with its `settings`.

    A test fails if it leaves an error in the console, or if the page asks anything of another host.
    """
    services = []
    folder = os.environ.get("REME_WEB_DIR")

    def open_page(address, *settings):
        if not services:
            services.append(Service(reme, *settings, *([f"service.web_static_dir={folder}"] if folder else [])))
        chromium.open(services[0], address)
        return chromium

    yield open_page
    errors = chromium.errors()
    chromium.script("try { localStorage.clear() } catch {}")
    chromium.driver.get("about:blank")
    chromium.resize(1280, 800)
    requests = chromium.requests()
    for service in services:
        service.stop()
    assert errors == []
    assert [url for url in requests if not url.startswith(f"http://127.0.0.1:{services[0].port}/")] == []
