"""Chromium as a phone, worked through the WebDriver protocol."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager

from tests.xvfb import running

_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


def eventually(look, seconds=60):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, f"It never happened: {look}"
        time.sleep(0.05)
    return seen


class Browser:
    def __init__(self, port):
        self._port, self._path = port, "/session"
        options = {
            "binary": shutil.which("chromium"),
            "args": _FLAGS,
            "mobileEmulation": {"deviceMetrics": {"width": 390, "height": 800, "pixelRatio": 2}},
        }
        wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self._path += "/" + self.call("", capabilities={"alwaysMatch": wishes})["sessionId"]

    def call(self, path, method="POST", **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)) as driver:
            driver.request(
                method, self._path + path, json.dumps(body) if method == "POST" else None
            )
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value["message"]
        return value

    def open(self, url):
        self.call("/url", url=url)

    def run(self, script, *arguments):
        return self.call("/execute/sync", script=script, args=arguments)

    def text(self, selector="body"):
        """Only what can be seen."""
        return self.call(f"{self._element(selector)}/text", "GET")

    def click(self, selector):
        self.call(f"{self._element(selector)}/click")

    def type(self, selector, text):
        self.call(f"{self._element(selector)}/value", text=text)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("/screenshot", "GET")))

    def complaints(self):
        """Scripts' errors, and breaches of the page's security policy."""
        lines = self.call("/se/log", type="browser")
        return [each["message"] for each in lines if each["source"] in ("javascript", "security")]

    def _element(self, selector):
        (name,) = self.call("/element", using="css selector", value=selector).values()
        return f"/element/{name}"


@contextmanager
def chromium():
    with running(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
        browser = Browser(int(next(filter(None, ports))[1]))
        try:
            yield browser
        finally:
            browser.call("", "DELETE")
