"""The hand or its match as chat text, pictures and files, all under one "Without names" switch."""

from collections.abc import Callable
from pathlib import Path

from replay.referee.ledger import ledger
from replay.report import sendable
from replay.screens import inputs, ui
from replay.screens.components import copyable, long_picture
from replay.screens.front_end import Field, front_end
from replay.wording.blocks import Block
from replay.workspace.links import holding
from replay.workspace.sharing import Shared
from replay.workspace.workspace import Workspace

# No chat takes the text of a longer match.
MOST_HANDS_AS_TEXT = 30


def show(workspace: Workspace) -> None:
    ui.styles(Path(__file__).with_suffix(".css"))
    with ui.box(key="share"):
        _choices(workspace)
        offer = _Offer(workspace)
        with ui.slot("share_first"):
            if workspace.sharing.sends_match:
                offer.text("copy_totals", sendable.match_for_chat)
                offer.picture("match_picture", sendable.match_page)
                offer.file("match")
                if not all(hand.figures for hand in workspace.open.record):
                    offer.file("match_replay")
            else:
                offer.text("copy_verdict", sendable.verdict_for_chat)
                offer.picture("verdict_picture", sendable.verdict_page)
                offer.file("verdict" if workspace.open.hand.figures else "replay")
        if workspace.visit.features.is_on_the_phone:
            offer.link(whole=workspace.sharing.sends_match)
        _more(workspace, offer)
        front_end().extra("phones", workspace)


def _choices(workspace: Workspace) -> None:
    sharing, words = workspace.sharing, workspace.words
    with ui.box(horizontal=True, vertical_alignment="center", key="share_choices"):
        inputs.toggle(Field("hides_names", sharing.hides_names, sharing.hide_names), words("share.without_names"))
        if workspace.open.match:
            inputs.tabs(
                inputs.attribute(sharing, "whole_match")._replace(value=sharing.sends_match),
                words("share.what"),
                (False, True),
                lambda whole: words("share.whole_match" if whole else "share.this_hand"),
            )


class _Offer:
    """Draws the buttons. Each takes the key of its label, under [share] in the locales."""

    def __init__(self, workspace: Workspace) -> None:
        self._words = workspace.words
        self._shared = workspace.sharing.shared()
        self._at_the_press = workspace.sharing.for_a_press()
        self._hides_names = workspace.sharing.hides_names

    def _label(self, name: str) -> str:
        """The switch may have scrolled out of sight, so each button says when it is on."""
        label = self._words(f"share.{name}")
        return self._words("share.nameless", text=label) if self._hides_names else label

    def text(self, name: str, write: Callable[[Shared], list[Block]]) -> None:
        lines = [block.text for block in self._shared.page(write)]
        copyable.show("\n".join(lines), self._words, name, self._label(name))

    def link(self, *, whole: bool) -> None:
        packed = holding(self._shared.record if whole else [self._shared.hand])
        if packed is None:
            ui.text(self._words("share.too_long_for_link"), "quiet")
        else:
            copyable.show(front_end().link_to({"hand": packed}), self._words, "copy_link", self._label("copy_link"))

    def picture(self, name: str, write: Callable[[Shared], list[Block]]) -> None:
        long_picture.show(lambda: self._shared.page(write), self._words, name, self._label(name))

    def file(self, name: str) -> None:
        file = sendable.FILES[name]
        inputs.download(
            self._label(name),
            lambda: file.contents(self._at_the_press()),
            file.name,
            file.mime,
            width="stretch",
        )


def _more(workspace: Workspace, offer: _Offer) -> None:
    open, words = workspace.open, workspace.words
    fold = ui.opened_fold(words("share.more"), "share_more")
    if fold is None:
        return
    with fold:
        if not workspace.sharing.sends_match:
            if not open.hand.figures:
                offer.picture("lesson_picture", sendable.lesson_page)
                offer.file("verdict")
            if ledger(open.judgement):
                offer.file("ledger")
        ui.text(words("share.text"), "heading")
        total = len(open.record)
        as_one_text = workspace.sharing.sends_match and total <= MOST_HANDS_AS_TEXT
        offer.text("copy_record", sendable.record_for_chat if as_one_text else sendable.hand_for_chat)
        if open.match and not as_one_text:
            ui.text(words("share.one_hand_as_text", total=total), "quiet")
        offer.file("txt")
        offer.file("json")
