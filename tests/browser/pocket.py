"""The pocket referee on loopback, and ways to drive it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# The site must work wherever a club puts it.
SUB_PATH = "club/referee/"
_IS_AT_REST = """async () => {
  const isAtRest = () => !document.querySelector(".starting") && !window.pauses?.size
    && document.body.dataset.unanswered === "0";
  for (const begun = Date.now(); Date.now() - begun < 90000; await new Promise(requestAnimationFrame)) {
    const trouble = document.querySelector(".trouble");
    if (trouble) return trouble.textContent;
    if (isAtRest()) return "";
  }
  return "the page never came to rest";
}"""


class Host(ThreadingHTTPServer):
    """As plain a web host as there is. `asked` has every path, and while `open` is clear Python itself waits."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}/{SUB_PATH}"
        self.asked, self.open = [], threading.Event()
        self.open.set()

    def stop(self):
        self.open.set()
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if "/python-" in self.path:
            self.server.open.wait()
        super().do_GET()

    def end_headers(self):
        # Otherwise the browser's own cache could pass for the site's.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(root):
    host = Host(root)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


def rested(page):
    """Waits until Python has started and has answered every tap."""
    assert page.evaluate(_IS_AT_REST) == ""
    return page


def control(page, name):
    button, radio = (page.get_by_role(role, name=name, exact=True) for role in ("button", "radio"))
    return button.or_(radio).last


def press(page, *names):
    for name in names:
        control(page, name).click()
        rested(page)


def go_to(page, screen):
    if not page.locator(".st-key-page_home").count():
        page.locator(".st-key-go_home button").click()
    if screen != "home":
        page.locator(f".st-key-go_{screen} > button, .st-key-tile_{screen} button").locator("visible=true").click()
    return rested(page)


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()
    rested(page)


def tap_cards(page, cards):
    for card in cards.split():
        page.locator(f".pad [data-card='{card}']").click()


def reload(page):
    page.reload()
    return rested(page)
