"""What the editor's script shows after each batch of taps."""

from dataclasses import replace

from typing_extensions import TypedDict

from replay.cards import Card
from replay.editing.actions import Action, Circumstances, editing_keys, ways_on
from replay.editing.pad import Pad, other_vague_cards, pad_for
from replay.editing.questions import Question, Questions
from replay.editing.rows import Row, rows_for, slots_on_show
from replay.editing.slots import NO_CARDS, Slot, layout_of
from replay.editing.standing import Standing, Tone, cards_wanting, plain_problem, standing
from replay.editing.work import Work
from replay.locales import section
from replay.record.numbering import trick_name, trick_numbers
from replay.record.parts import Forgotten, MissedTrick
from replay.rules.seats import SEATS
from replay.viewer.view import table_view
from replay.wording import verdict
from replay.wording.words import Words


class Tab(TypedDict):
    """A page of the editor. `name` is its label in full, for a screen reader."""

    tap: str
    label: str
    name: str
    current: bool
    faulty: bool


class EditorView(TypedDict):
    """All that editor.js draws. The question named `referee` opens when the status is tapped."""

    labels: dict[str, str]
    trumps: list[Card]
    tabs: list[Tab]
    prompt: str
    rows: list[Row]
    status: str
    tone: Tone
    pad: Pad | None
    form: list[Question]
    folded: dict[str, Question]
    actions: list[list[Action]]


def editor_view(work: Work, circumstances: Circumstances, words: Words) -> EditorView:
    questions, said = Questions(work, words), _status(work, circumstances, words)
    pad = None if questions.form else pad_for(work)
    folded = questions.folded | {"referee": Question(text=said.text, note=said.detail, answers=list(said.answers))}
    if pad and pad["takes_vague"]:
        folded["vague"] = other_vague_cards(work, pad, words)
    # The pad always has vague cards, so it is drawn as the table of a hand from memory is.
    table = table_view(replace(work.judgement, hand=work.hand.changed(held=NO_CARDS)), words, {})
    return {
        "labels": table["labels"] | section("keys", words.language),
        "trumps": table["trumps"],
        "tabs": _tabs(work, words),
        "prompt": _prompt(work, words),
        "rows": rows_for(work, words),
        "status": said.text,
        "tone": said.tone,
        "pad": pad,
        "form": questions.form,
        "folded": folded,
        "actions": [editing_keys(work, circumstances, folded, words), ways_on(work, circumstances, words)],
    }


def _status(work: Work, circumstances: Circumstances, words: Words) -> Standing:
    if circumstances.refused:
        return Standing(plain_problem(circumstances.refused, words), "refused")
    said = standing(work, words)
    if work.remark:
        return said._replace(text=words.sentences(words(f"edited.{work.remark.code}", **work.remark.facts), said.text))
    return said


def _page_of(slot: Slot) -> tuple[str, int]:
    if slot.in_trick or slot.kind == "gap":
        return "trick", slot.entry
    if slot.in_exchange:
        return "exchange", slot.entry
    return "buried" if slot.kind == "kitty" else slot.kind, 0


def _tabs(work: Work, words: Words) -> list[Tab]:
    hand, judgement = work.hand, work.judgement
    pages = [(Slot("setup"), "setup"), (Slot("auction", SEATS[0]), work.rules.auction)]
    pages += [(Slot("hand", SEATS[0]), "hand"), (Slot("buried"), "buried")]
    pages = [(slot, name) for slot, name in pages if slot.kind != "auction" or _has_auction(work)]
    # Without a seat, the pointer finds a trick's lead, or its first missing play.
    labelled = [
        *((slot, words(f"tab.{name}")) for slot, name in pages),
        *_exchange_pages(work, words),
        *((Slot("play", 0, entry), _trick_label(work, entry, words)) for entry in range(len(hand.tricks))),
        (Slot("play", 0, len(hand.tricks)), words("tab.new_trick")),
        (Slot("totals"), words("tab.totals")),
    ]

    faults = [work.slot_at(violation.trick, None) for violation in judgement.violations if violation.trick]
    at_fault = None if work.lacking or cards_wanting(work) else work.slot_at_fault()
    faulty = {_page_of(slot) for slot in (*faults, at_fault) if slot}
    return [
        Tab(
            tap=f"page:{slot}",
            label=label,
            name=words("place.trick", trick=label) if label.isdigit() else label,
            current=_page_of(slot) == _page_of(work.at),
            faulty=_page_of(slot) in faulty,
        )
        for slot, label in labelled
    ]


def _exchange_pages(work: Work, words: Words) -> list[tuple[Slot, str]]:
    exchanges = work.hand.exchanges
    pages = [(Slot("shown", 0, entry), words("tab.exchange", seat=each.seat)) for entry, each in enumerate(exchanges)]
    if work.rules.kitty_exchange or work.at == Slot("shown", work.at.seat, len(exchanges)):
        pages.append((Slot("shown", 0, len(exchanges)), words("tab.new_exchange")))
    return pages


def _has_auction(work: Work) -> bool:
    return not work.hand.position or bool(work.hand.bids or work.hand.calls) or work.at.kind == "auction"


def _trick_label(work: Work, entry: int, words: Words) -> str:
    trick, number = work.hand.tricks[entry], trick_numbers(work.hand)[entry]
    if isinstance(trick, Forgotten):
        return words("tab.forgotten_counted", count=trick.count) if trick.count else words("tab.forgotten")
    name = trick_name(work.hand, number)
    # The first trick is named in full, to show what the numbers after it are.
    label = str(number) if name.counted == "from_start" and entry else verdict.when(work.hand, number, words)
    return words("tab.missed", text=label) if isinstance(trick, MissedTrick) else label


def _prompt(work: Work, words: Words) -> str:
    hand, at, picked = work.hand, work.at, work.pointer.picked
    if picked:
        return words("prompt.picked", card=picked[1])
    if at.kind == "hand":
        return words(f"prompt.{layout_of(hand)}", seat=at.seat, count=work.hand_size)
    if at.kind == "shown" and at.entry == len(hand.exchanges):
        return words("prompt.new_exchange")
    if not at.in_trick:
        return words(f"prompt.{at.kind}", seat=at.seat, count=work.rules.kitty) if slots_on_show(work) else ""
    when = verdict.when(hand, trick_numbers(hand)[at.entry], words)
    if not at.seat:
        return words.labelled(when, words("prompt.who_leads"))
    leads = at.kind == "play" and at.seat == work.leader_of(at.entry)
    return words.labelled(when, words("prompt.lead" if leads else f"prompt.{at.kind}", seat=at.seat))
