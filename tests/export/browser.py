"""Headless Chromium with no network, driven through its DevTools pipe."""

import fcntl
import json
import os
import select
import signal

PATIENCE = 120  # seconds, on a busy machine

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",  # which root cannot have; it opens only the tests' own pages
    "--disable-gpu",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--disable-component-update",
    "--password-store=basic",
]

KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowDown": 40}

WAIT = """new Promise((done, fail) => {
  const check = () => (%s) ? done(true) : requestAnimationFrame(check);
  setTimeout(() => fail(new Error("it never happened")), 60000);
  check();
})"""

READ_PIXELS = """(async (address, points) => {
  const picture = Object.assign(new Image(), { src: address });
  await picture.decode();
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d"), scale = devicePixelRatio;
  context.drawImage(picture, 0, 0);
  return points.map(([x, y]) => [...context.getImageData(x * scale, y * scale, 1, 1).data].slice(0, 3));
})(%s, %s)"""


class Browser:
    def __init__(self, program, home):
        their_input, self.commands = os.pipe()
        self.replies, their_output = os.pipe()
        # Chromium reads descriptor 3 and writes 4.
        theirs = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (their_input, their_output)]
        actions = [(os.POSIX_SPAWN_DUP2, end, number) for number, end in enumerate(theirs, 3)]
        actions.append((os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0))
        environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
        environment |= {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")}
        arguments = [program, *FLAGS, f"--user-data-dir={home}/profile", "about:blank"]
        self.process = os.posix_spawn(program, arguments, environment, file_actions=actions, setpgroup=0)
        for end in (their_input, their_output, *theirs):
            os.close(end)
        self.unread, self.number, self.events, self.session = b"", 0, [], {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        os.killpg(self.process, signal.SIGKILL)
        os.waitpid(self.process, 0)

    def receive(self):
        while b"\0" not in self.unread:
            more = select.select([self.replies], [], [], PATIENCE)[0] and os.read(self.replies, 1 << 20)
            if not more:
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **parameters):
        self.number += 1
        command = {"id": self.number, "method": method, "params": parameters, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.number:
            pass
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script[:200]}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def wait_for(self, condition):
        self.evaluate(WAIT % condition)

    def resize(self, width, height, density=1):
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=False
        )

    def open(self, path, language="en", motion="reduce"):
        self.call("Emulation.setUserAgentOverride", userAgent="", acceptLanguage=language)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": motion}])
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def mouse(self, kind, x, y, **details):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **details)

    def drag(self, start, *path):
        self.mouse("mouseMoved", *start)
        self.mouse("mousePressed", *start, button="left", buttons=1, clickCount=1)
        for point in path:
            self.mouse("mouseMoved", *point, button="left", buttons=1)
        self.mouse("mouseReleased", *(start, *path)[-1], button="left", clickCount=1)

    def click(self, x, y):
        self.drag((x, y))

    def scroll(self, x, y, down):
        self.mouse("mouseWheel", x, y, deltaX=0, deltaY=down)

    def type(self, text):
        for character in text:
            self.press(character)

    def press(self, key):
        """A character, or a name from KEY_CODES. As with a keyboard, a cancelled keydown types nothing."""
        text = {"Enter": "\r"}.get(key, "" if key in KEY_CODES else key)
        details = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
        self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **details)
        self.call("Input.dispatchKeyEvent", type="keyUp", **details)

    def compose(self, text):
        """Begins a word with an input method."""
        self.call("Input.imeSetComposition", text=text, selectionStart=len(text), selectionEnd=len(text))

    def screenshot(self):
        """A PNG, in base 64."""
        return self.call("Page.captureScreenshot")["data"]

    def colours_at(self, points):
        address = "data:image/png;base64," + self.screenshot()
        return self.evaluate(READ_PIXELS % (json.dumps(address), json.dumps(points)))

    def complaints(self):
        """Uncaught exceptions, failed loads and requests for anything but a file, since the last call."""
        addresses = [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]
        found = [
            *self.seen("Runtime.exceptionThrown"),
            *(event["entry"] for event in self.seen("Log.entryAdded") if event["entry"]["level"] == "error"),
            *(address for address in addresses if not address.startswith(("file:", "data:"))),
        ]
        self.events.clear()
        return found
