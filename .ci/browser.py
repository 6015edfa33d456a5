"""Drives headless Chromium over its DevTools pipe, with the standard library alone.

with Browser() as browser:
    browser.open(Path("page.html"))
    title = browser.evaluate("document.title")
    red, green, blue = browser.screenshot().pixel(10, 10)
    assert not browser.errors and not browser.requests

Set CHROMIUM to use a program other than `chromium`.
"""

import base64
import json
import os
import select
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path
from typing import Any, Self

Color = tuple[int, int, int]
Message = dict[str, Any]

TIMEOUT_SECONDS = 120
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--hide-scrollbars",
    "--force-color-profile=srgb",
    "--disable-lcd-text",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class BrowserError(Exception):
    """The browser refused a command, a script threw, or no answer came."""


class Picture:
    """A screenshot: an 8-bit RGB or RGBA PNG, as Chromium writes them."""

    def __init__(self, png: bytes) -> None:
        self.png = png
        self.width: int = int.from_bytes(png[16:20], "big")
        self.height: int = int.from_bytes(png[20:24], "big")
        self._channels = {2: 3, 6: 4}[png[25]]
        self._rows: list[bytearray] = []

    def pixel(self, x: int, y: int) -> Color:
        """The colour at a point. The first call decodes the whole picture."""
        if not self._rows:
            self._decode()
        red, green, blue = self._rows[y][x * self._channels : x * self._channels + 3]
        return red, green, blue

    def _decode(self) -> None:
        packed, offset = b"", 8
        while offset < len(self.png):
            length, kind = struct.unpack_from(">I4s", self.png, offset)
            if kind == b"IDAT":
                packed += self.png[offset + 8 : offset + 8 + length]
            offset += length + 12
        data, step = zlib.decompress(packed), self._channels
        above = bytearray(self.width * step)
        for start in range(0, len(data), len(above) + 1):
            row = bytearray(data[start + 1 : start + 1 + len(above)])
            for i in range(len(row) if data[start] else 0):
                left, corner = (row[i - step], above[i - step]) if i >= step else (0, 0)
                row[i] = (row[i] + _predict(data[start], left, above[i], corner)) % 256
            self._rows.append(row)
            above = row


def _predict(png_filter: int, left: int, up: int, corner: int) -> int:
    if png_filter == 4:
        return min(left, up, corner, key=lambda near: abs(left + up - corner - near))
    return (left, up, (left + up) // 2)[png_filter - 1]


class Browser:
    """One tab.

    `errors` holds the console errors, warnings and uncaught exceptions since the last
    `open`, and `requests` every address asked for but the page's own.
    """

    def __init__(self, width: int = 1100, height: int = 900, scale: int = 1) -> None:
        self.errors: list[str] = []
        self.requests: list[str] = []
        self._address = ""
        self._is_loaded = False
        self._count = 0
        self._unread = b""
        self._session: Message = {}
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            # Chromium reads commands from descriptor 3 and answers on 4.
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh"]
            + [os.environ.get("CHROMIUM", "chromium"), *FLAGS]
            + [f"--user-data-dir={self._profile.name}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(width, height, scale)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            # The browser quits when its pipe closes.
            self._process.communicate(timeout=10)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._profile.cleanup()

    def call(self, method: str, **parameters: object) -> Message:
        """Sends any DevTools command and returns its result."""
        self._count += 1
        command = {"id": self._count, "method": method, "params": parameters}
        assert self._process.stdin
        self._process.stdin.write(json.dumps(command | self._session).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != self._count:
            pass
        if "error" in message:
            raise BrowserError(f"{method}: {message['error']}")
        return dict(message["result"])

    def open(self, path: Path) -> None:
        """Loads a local file and waits for its load event."""
        self._address = path.resolve(strict=True).as_uri()
        self.errors, self.requests, self._is_loaded = [], [], False
        self.call("Page.navigate", url=self._address)
        while not self._is_loaded:
            self._receive()

    def evaluate(self, script: str) -> Any:
        """The value of a script, or of the promise that it returns, as JSON data."""
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise BrowserError(answer["result"].get("description", answer))
        return answer["result"].get("value")

    def resize(self, width: int, height: int, scale: int = 1) -> None:
        """Sets the viewport, in CSS pixels of `scale` device pixels each."""
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=scale,
            mobile=False,
        )

    def emulate(self, feature: str, value: str) -> None:
        """Sets one media feature, such as `prefers-color-scheme`, and clears others."""
        features = [{"name": feature, "value": value}]
        self.call("Emulation.setEmulatedMedia", features=features)

    def press(self, key: str, code: int) -> None:
        """Presses and releases a key, given by its DOM name and its key code."""
        text = key if len(key) == 1 else ""
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                text=text,
                windowsVirtualKeyCode=code,
            )

    def click(self, x: float, y: float) -> None:
        """Clicks a point of the viewport."""
        for kind in ("mousePressed", "mouseReleased"):
            self.call(
                "Input.dispatchMouseEvent",
                type=kind,
                x=x,
                y=y,
                button="left",
                clickCount=1,
            )

    def screenshot(self, box: dict[str, float] | None = None) -> Picture:
        """The viewport, or the page's part at `x`, `y`, `width` and `height`."""
        clip = {"clip": box | {"scale": 1}} if box else {}
        answer = self.call("Page.captureScreenshot", format="png", **clip)
        return Picture(base64.b64decode(answer["data"]))

    def _receive(self) -> Message:
        assert self._process.stdout
        pipe, deadline = self._process.stdout, time.monotonic() + TIMEOUT_SECONDS
        while b"\0" not in self._unread:
            if not select.select([pipe], [], [], max(0, deadline - time.monotonic()))[0]:
                raise BrowserError(f"no answer in {TIMEOUT_SECONDS} s")
            if not (piece := os.read(pipe.fileno(), 1 << 20)):
                raise BrowserError("Chromium quit; is it installed, or set in CHROMIUM?")
            self._unread += piece
        text, _, self._unread = self._unread.partition(b"\0")
        message: Message = json.loads(text)
        self._note(message.get("method", ""), message.get("params", {}))
        return message

    def _note(self, event: str, details: Message) -> None:
        faults = ("error", "warning", "assert")
        if event == "Page.loadEventFired":
            self._is_loaded = True
        elif event == "Runtime.exceptionThrown":
            self.errors.append(json.dumps(details["exceptionDetails"]))
        elif event == "Runtime.consoleAPICalled" and details["type"] in faults:
            self.errors.append(json.dumps(details["args"]))
        elif event == "Log.entryAdded" and details["entry"]["level"] in faults:
            self.errors.append(details["entry"]["text"])
        elif event == "Network.requestWillBeSent":
            address = details["request"]["url"]
            if address != self._address and not address.startswith("data:"):
                self.requests.append(address)
