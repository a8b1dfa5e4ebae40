"""Drives a headless Chromium over the web page."""

import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as Driver
from selenium.webdriver.common.by import By

from service import wait_until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = ["--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu", "--no-proxy-server"]

SHOWN = """
    const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].filter((element) =>
        element.checkVisibility() && !element.closest("[inert], main[aria-busy=true]")
        && element.textContent.includes(text));
"""


class Browser:
    """Elements are named by a CSS selector and some of their text. Only those that are shown and ready count."""

    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in FLAGS:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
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

    def errors(self):
        """What the console has complained of since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]
