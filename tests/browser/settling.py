"""Knows when a page has nothing left to do, from its own timers and from what it and the server say to each other."""

import time
from weakref import WeakKeyDictionary

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE_SECONDS = 90
# The components wait for a pause of less than half a second before they report.
_COUNT_PAUSES = """(() => {
  const [set, clear] = [setTimeout, clearTimeout];
  window.pauses = new Set();
  window.setTimeout = (callback, delay, ...rest) => {
    if (typeof callback !== "function" || delay >= 500) return set(callback, delay, ...rest);
    const id = set(() => (pauses.delete(id), callback(...rest)), delay);
    pauses.add(id);
    return id;
  };
  window.clearTimeout = (id) => (pauses.delete(id), clear(id));
})()"""
# The round trip lets a run that the server has just begun announce itself.
_IS_AT_REST = """async () => {
  const isAtRest = () => !pauses.size
    && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSkeleton]");
  if (!isAtRest()) return false;
  await fetch("/_stcore/health", { cache: "no-store" });
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return Boolean(isAtRest());
}"""


class _Conversation:
    """`changes` counts the runs that were asked for, begun and ended."""

    def __init__(self, page):
        self.changes = 0
        self.awaits_run = self.is_running = True
        page.on("websocket", self._listen)

    def _listen(self, socket):
        self.awaits_run = True
        socket.on("framesent", lambda frame: self._sent(BackMsg.FromString(frame)))
        socket.on("framereceived", lambda frame: self._received(ForwardMsg.FromString(frame)))

    def _sent(self, message):
        if message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun:
            self.awaits_run = True
            self.changes += 1

    def _received(self, message):
        if message.HasField("new_session"):
            self.awaits_run, self.is_running = False, True
            self.changes += 1
        elif message.HasField("script_finished"):
            self.is_running = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.changes += 1


_conversations = WeakKeyDictionary()


def watch(context):
    """Before its first page is opened."""
    context.add_init_script(_COUNT_PAUSES)
    context.on("page", lambda page: _conversations.setdefault(page, _Conversation(page)))


def settled(page):
    """Waits until all that was done on the page has been reported, and the answer drawn."""
    conversation, deadline = _conversations[page], time.monotonic() + PATIENCE_SECONDS
    while True:
        changes = conversation.changes
        is_answered = not (conversation.awaits_run or conversation.is_running)
        if is_answered and page.evaluate(_IS_AT_REST) and conversation.changes == changes:
            break
        assert time.monotonic() < deadline, f"the page never came to rest: {vars(conversation)}"
        page.wait_for_timeout(30)
    exceptions = page.locator("[data-testid=stException]").all_inner_texts()
    assert not exceptions, exceptions
    return page
