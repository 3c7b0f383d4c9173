"""What the editor's script shows after each batch of taps."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from replay.cards import ANY_CARD, DISCARD, SMALL_CARD, SUITS, TRUMP, VAGUE_CARDS, Card, Cards, all_named, without
from replay.editing.placing import takes_vague_cards, undealt_cards
from replay.editing.questions import Answer, Question, Questions
from replay.editing.slots import NO_CARDS, Slot, cards_in, hands_of, layout_of, played_by, plays_in
from replay.editing.standing import Standing, Tone, cards_wanting, plain_problem, standing
from replay.editing.work import Work
from replay.locales import section
from replay.problems import Problem
from replay.record.numbering import trick_name, trick_numbers
from replay.record.parts import Forgotten, MissedTrick
from replay.recorder.view import pad_rows
from replay.rules.seats import SEATS, SEATS_AFTER
from replay.rules.vague import choices_for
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


class Row(TypedDict):
    """One slot and its cards. `marks` are a few short words about it."""

    slot: str
    name: str
    marks: str
    cards: list[Card]
    current: bool
    picked: NotRequired[Card]


class Pad(TypedDict):
    """`rows` has the keys of each suit. Vague ones can be pressed only with `takes_vague`."""

    rows: list[list[Card]]
    unused: dict[Card, int]
    held: list[Card]
    takes_vague: bool


class Action(TypedDict):
    """`name` stays the same while the tap and the label change."""

    name: str
    tap: str
    label: str
    enabled: bool
    primary: bool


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


class Circumstances(NamedTuple):
    """What the editor shows that does not follow from the hand."""

    can_undo: bool = False
    can_redo: bool = False
    refused: Problem | None = None
    is_being_recorded: bool = False


def editor_view(work: Work, circumstances: Circumstances, words: Words) -> EditorView:
    questions, said = Questions(work, words), _status(work, circumstances, words)
    pad = None if questions.form else _pad(work)
    folded = questions.folded | {"referee": Question(text=said.text, note=said.detail, answers=list(said.answers))}
    if pad and pad["takes_vague"]:
        folded["vague"] = _other_vague_cards(work, pad, words)
    # The pad always has vague cards, so it is drawn as the table of a hand from memory is.
    table = table_view(replace(work.judgement, hand=work.hand.changed(held=NO_CARDS)), words, {})
    return {
        "labels": table["labels"] | section("keys", words.language),
        "trumps": table["trumps"],
        "tabs": _tabs(work, words),
        "prompt": _prompt(work, words),
        "rows": _rows(work, words),
        "status": said.text,
        "tone": said.tone,
        "pad": pad,
        "form": questions.form,
        "folded": folded,
        "actions": [_keys(work, circumstances, folded, words), _ways_on(work, circumstances, words)],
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
    return "buried" if slot.kind == "kitty" else slot.kind, 0


def _tabs(work: Work, words: Words) -> list[Tab]:
    hand, judgement = work.hand, work.judgement
    pages = [(Slot("setup"), "setup"), (Slot("auction", SEATS[0]), work.rules.auction)]
    pages += [(Slot("hand", SEATS[0]), "hand"), (Slot("buried"), "buried")]
    pages = [(slot, name) for slot, name in pages if slot.kind != "auction" or _has_auction(work)]
    # Without a seat, the pointer finds a trick's lead, or its first missing play.
    labelled = [
        *((slot, words(f"tab.{name}")) for slot, name in pages),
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


def _has_auction(work: Work) -> bool:
    return not work.hand.position or bool(work.hand.bids or work.hand.calls) or work.at.kind == "auction"


def _trick_label(work: Work, entry: int, words: Words) -> str:
    trick, number = work.hand.tricks[entry], trick_numbers(work.hand)[entry]
    if isinstance(trick, Forgotten):
        return words("tab.forgotten_counted", count=trick.count) if trick.count else words("tab.forgotten")
    name = trick_name(work.hand, number)
    label = str(number) if name.counted == "from_start" else words.trick(name)
    return words("tab.missed", text=label) if isinstance(trick, MissedTrick) else label


def _prompt(work: Work, words: Words) -> str:
    hand, at, picked = work.hand, work.at, work.pointer.picked
    if picked:
        return words("prompt.picked", card=picked[1])
    if at.kind == "hand":
        return words(f"prompt.{layout_of(hand)}", seat=at.seat, count=work.hand_size)
    if not at.in_trick:
        return words(f"prompt.{at.kind}", seat=at.seat, count=work.rules.kitty) if _slots(work) else ""
    when = verdict.when(hand, trick_numbers(hand)[at.entry], words)
    if not at.seat:
        return words.labelled(when, words("prompt.who_leads"))
    leads = at.kind == "play" and at.seat == work.leader_of(at.entry)
    return words.labelled(when, words("prompt.lead" if leads else f"prompt.{at.kind}", seat=at.seat))


def _slots(work: Work) -> list[Slot]:
    """Those of the page that is open."""
    at = work.at
    if at.kind in ("hand", "auction"):
        return [Slot(at.kind, seat) for seat in SEATS]
    if at.kind in ("buried", "kitty"):
        return [Slot("kitty"), Slot("buried")] if work.hand.deal else [Slot("buried")]
    return _slots_of_trick(work) if at.in_trick else []


def _slots_of_trick(work: Work) -> list[Slot]:
    """In the order of play. A seat whose play is missing stands where its turn came."""
    entry = work.at.entry
    seats = [play.seat for play in plays_in(work.hand, entry)]
    leader = work.leader_of(entry) or SEATS[0]
    for turn, seat in enumerate((leader, *SEATS_AFTER[leader])):
        if seat not in seats:
            seats.insert(turn, seat)
    slots = []
    for place, seat in enumerate(seats):
        again = seats[:place].count(seat)
        of_play = (Slot(kind, seat, entry, again) for kind in ("attempt", "play", "kept"))
        slots += [slot for slot in of_play if slot.kind == "play" or slot == work.at or cards_in(work.hand, slot)]
    return slots


def _rows(work: Work, words: Words) -> list[Row]:
    rows = []
    for slot in _slots(work):
        cards = cards_in(work.hand, slot)
        row = Row(
            slot=str(slot),
            name=words.seat(slot.seat) if slot.seat else words(f"row.{slot.kind}"),
            marks=" ".join(_marks(work, slot, cards, words)),
            cards=list(work.judgement.order.sorted(cards)),
            current=slot == work.at,
        )
        if work.pointer.picked and work.pointer.picked[0] == slot:
            row["picked"] = work.pointer.picked[1]
        rows.append(row)
    return rows


def _marks(work: Work, slot: Slot, cards: Cards, words: Words) -> list[str]:
    hand, judgement = work.hand, work.judgement
    if slot.kind in ("attempt", "kept"):
        return [words(f"row.{slot.kind}")]
    marks = [words("row.banker")] if slot.seat == judgement.contract.banker else []
    if slot.kind == "hand":
        marks.append(f"{len(cards)}/{work.hand_size}")
    elif slot.kind == "auction":
        spoken = [turn.bid for turn in hand.bids or () if turn.seat == slot.seat]
        marks += [words("word.pass") if bid == "pass" else str(bid) for bid in spoken]
        earlier_calls = [call.cards for call in hand.calls or () if call.seat == slot.seat][:-1]
        marks += map(words.cards, earlier_calls)
    elif slot.kind == "play":
        number = trick_numbers(hand)[slot.entry]
        if slot.seat == work.leader_of(slot.entry):
            marks.append(words("row.leads"))
        if judgement.winners[number - 1 : number] == (slot.seat,):
            marks.append(words("row.wins"))
    return marks


def _pad(work: Work) -> Pad:
    """Each suit's row ends with its vague cards, and with one card that has no suit."""
    *suits, jokers = pad_rows(work.rules.deck)
    suitless = [*jokers, DISCARD + ANY_CARD, ANY_CARD]
    if not jokers:
        suitless = [SMALL_CARD, DISCARD + SMALL_CARD, *suitless]
    letters = [TRUMP if suit == work.judgement.contract.trump else suit for suit in SUITS]
    rows = [
        [*row, suit + SMALL_CARD, suit + ANY_CARD, last]
        for suit, row, last in zip(letters, suits, suitless, strict=True)
    ]
    takes_vague = takes_vague_cards(work.hand, work.pointer.picked[0] if work.pointer.picked else work.at)
    return Pad(rows=rows, unused=dict(Counter(_unused(work))), held=_held(work), takes_vague=takes_vague)


def _unused(work: Work) -> list[Card]:
    """The copies that the record has not yet put in any place like this one."""
    hand, deck = work.hand, work.rules.deck
    played = [card for seat in SEATS for card in played_by(hand, seat)]
    if work.at.kind == "auction":
        return list(deck)
    if work.at.in_trick or (work.at.kind == "buried" and hand.deal):
        return without(sum(hands_of(hand), ()) if hand.position else deck, [*played, *(hand.buried or ())])
    if hand.deal or hand.position:
        return undealt_cards(work)
    others = [seat for seat in SEATS if seat != work.at.seat]
    seen_only_in_play = [card for seat in others for card in without(played_by(hand, seat), hands_of(hand)[seat - 1])]
    return without(undealt_cards(work), seen_only_in_play)


def _held(work: Work) -> list[Card]:
    """What the seat that is being edited is known to have left."""
    hand, at, banker = work.hand, work.at, work.judgement.contract.banker
    seat = banker if at.kind == "buried" and hand.deal else at.seat if at.in_trick else None
    if not seat:
        return []
    cards = list(hands_of(hand)[seat - 1])
    if hand.deal and seat == banker and not cards_wanting(work):
        cards = without([*cards, *hand.deal.kitty_in(work.rules.deck)], hand.buried or ())
    return [card for card in without(cards, played_by(hand, seat)) if card not in VAGUE_CARDS]


def _other_vague_cards(work: Work, pad: Pad, words: Words) -> Question:
    on_pad = {card for row in pad["rows"] for card in row}
    order = work.judgement.order
    possible = [card for card in VAGUE_CARDS if choices_for(order, card) and not card.startswith(order.trump)]
    others = [card for card in possible if card not in on_pad]
    answers = [Answer(tap=f"card:{card}", label=words.card(card)) for card in others]
    return Question(text=words("asks.vague"), note=words("asks.vague_note"), answers=answers)


def _action(name: str, tap: str, label: str, *, enabled: bool = True, primary: bool = False) -> Action:
    return Action(name=name, tap=tap, label=label, enabled=enabled, primary=primary)


def _keys(work: Work, circumstances: Circumstances, folded: dict[str, Question], words: Words) -> list[Action]:
    keys = [
        _action("undo", "undo", words("keys.undo"), enabled=circumstances.can_undo),
        _action("redo", "redo", words("keys.redo"), enabled=circumstances.can_redo),
    ]
    if "vague" in folded:
        keys.append(_action("vague", "ask:vague", words("editor.vague")))
    if work.pointer.picked:
        drop, out = words("keys.cancel"), words("editor.take_out")
        return [*keys, _action("menu", "drop", drop), _action("next", "out", out, primary=True)]
    if "menu" in folded:
        is_still_to_come = work.at.entry == len(work.hand.tricks)
        keys.append(_action("menu", "ask:menu", words("editor.forgot" if is_still_to_come else "editor.menu")))
    elif work.at.kind == "buried":
        keys.append(_action("menu", "ask:kitty_points", words("editor.only_points")))
    if work.at.kind != "totals":
        label = {"setup": "editor.to_the_cards", "play": "editor.next_seat"}.get(work.at.kind, "editor.next")
        keys.append(_action("next", "next", words(label), primary=not _is_ready(work)))
    return keys


def _is_ready(work: Work) -> bool:
    """Whether there is nothing more that the hand needs."""
    judgement = work.judgement
    if work.lacking or judgement.errors or cards_wanting(work):
        return False
    return judgement.complete or (bool(work.hand.position or work.hand.deal) and not work.hand.tricks)


def _ways_on(work: Work, circumstances: Circumstances, words: Words) -> list[Action]:
    hand, is_ready = work.hand, _is_ready(work)
    has_gaps_to_fill = cards_wanting(work) or not (hand.deal or hand.position) or not all_named(hand.buried or ANY_CARD)
    can_deal = not work.lacking and bool(has_gaps_to_fill or hand.in_full() is None)
    ways = [_action("deal", "deal", words("editor.deal"), enabled=can_deal)]
    if circumstances.is_being_recorded:
        can_record = not work.lacking and not work.judgement.errors
        return [*ways, _action("finish", "finish:record", words("editor.record"), enabled=can_record, primary=is_ready)]
    can_analyse = not (work.lacking or work.judgement.errors or cards_wanting(work))
    return [
        *ways,
        _action("analyse", "finish:analysis", words("editor.analyse"), enabled=can_analyse),
        _action("finish", "finish:table", words("editor.to_the_table"), primary=is_ready),
    ]
