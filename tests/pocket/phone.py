"""The pocket referee's Python, driven as its worker drives it."""

import json
from base64 import b64decode

from replay.pocket.turns import Pocket

CONDITIONS = {"is_persistent": None, "offline": "coming", "has_update": False}


def walk(nodes):
    for node in nodes:
        yield node
        yield from walk(node.get("children", ()))


class Tab:
    """`database` is the list of every row that any tab has written. With a `failure`, this tab can write none."""

    def __init__(self, database, link=None, kept=None, taps=(), pasted=""):
        self.database, self.seen, self.failure, self.pocket = database, 0, None, Pocket()
        start = {"site": "https://club.example/", "link": link or {}, "locale": "en", "tab": kept}
        self.turn(*taps, start=start | {"pasted": {"text": pasted, "rest": "{}"}})

    def turn(self, *taps, was_wiped=False, conditions=CONDITIONS, **more):
        asking = {"taps": taps, "conditions": conditions, "wants_stand_ins": False, **more}
        turn = {
            "asking": asking,
            "changed": self.database[self.seen :],
            "was_wiped": was_wiped,
            "failure": self.failure,
        }
        taken = json.loads(self.pocket.take_turn(json.dumps(turn)))
        if not self.failure:
            self.database += taken["unsaved"]
            self.pocket.mark_saved()
        self.seen, self.reply = len(self.database), taken["answer"]
        return self

    @property
    def nodes(self):
        return list(walk(self.reply["screen"]["nodes"]))

    @property
    def text(self):
        return " ".join(node["value"] for node in self.nodes if node["kind"] == "html")

    def data(self, component):
        return next(node["value"] for node in self.nodes if node["key"] == component)

    @property
    def link(self):
        return self.data("address")["link"]

    def tap_on(self, label, value=True):
        """For a choice, `value` is the text of what is chosen."""
        node = next(node for node in self.nodes if node.get("label", [None])[0] == label)
        if "options" not in node:
            return {"key": node["key"], "value": value}
        return {"key": node["key"], "value": [node["options"].index(value)], "options": node["options"]}

    def do(self, label, value=True):
        return self.turn(self.tap_on(label, value))

    def go_to(self, page):
        return self.turn({"key": "", "value": page})

    def figures(self, points):
        """The banker has bid 75 and wins the last trick."""
        typed = {"Bid": "75", "Defenders' points": str(points), "Kitty points": "0"}
        taps = [self.tap_on(label, text) for label, text in typed.items()]
        return [*taps, self.tap_on("Who won the last trick", "the banker's side")]

    def score(self, points):
        self.go_to("calculator")
        return self.turn(*self.figures(points)).do("Next hand")

    def download(self, label):
        (file,) = self.do(label).reply["downloads"]
        return b64decode(file["base64"])

    def reloaded(self, taps=()):
        return Tab(self.database, self.link, self.reply["tab"], taps)

    def early(self, *taps):
        """As taps on this screen are sent when it is only a stand-in."""
        return [tap | {"unborn": self.reply["screen"]["unborn"]} for tap in taps]
