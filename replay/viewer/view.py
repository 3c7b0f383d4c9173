"""All that the table's script is given for one hand."""

from replay.cards import ANY_CARD, NO_TRUMP, SMALL_CARD, SUITS, TRUMP, VAGUE_CARDS
from replay.locales import section
from replay.referee.judge import Judgement
from replay.rules.order import Order, order_for
from replay.rules.scoring import least_winning_total
from replay.rules.seats import SEATS, bankers_side
from replay.rules.vague import choices_for, suits_in
from replay.viewer.messages import Line, QuizPlace, SuitRow, TableView
from replay.wording import verdict
from replay.wording.words import Words


def trumps_of(order: Order) -> list[str]:
    return [card for card, suit in order.suit.items() if suit == TRUMP]


def table_view(judgement: Judgement, words: Words, lines: dict[str, Line]) -> TableView:
    contract, rules = judgement.contract, judgement.rules
    remembered = judgement.hand.from_memory
    return {
        "labels": section("table", words.language) | (_vague_labels(words) if remembered else {}),
        "players": [words.seat(seat) for seat in SEATS],
        "facts": verdict.contract_facts(judgement, words),
        "banker": contract.banker,
        "bankers": list(bankers_side(rules, contract.banker)) if contract.banker else [],
        "trumps": trumps_of(judgement.order) + (_vague_trumps(judgement.order) if remembered else []),
        "rows": suit_rows(judgement.order, with_vague=remembered),
        "dealt_rows": suit_rows(order_for(rules, NO_TRUMP, contract.level), with_vague=remembered),
        "target": points_target(judgement),
        "lines": lines,
        "quizzes": _quiz_places(lines),
    }


def _quiz_places(lines: dict[str, Line]) -> list[QuizPlace]:
    """Earlier steps come first, since the plays that lead to a quiz would answer one before it."""
    places = [
        QuizPlace(line=name, step=step, index=index)
        for name, line in lines.items()
        for step, frame in enumerate(line["frames"], line["start"])
        for index in range(len(frame.get("quizzes", ())))
    ]
    return sorted(places, key=lambda place: place["step"])


def suit_rows(order: Order, *, with_vague: bool) -> list[SuitRow]:
    """As a player holds them. A vague card that may be of several suits is in no row."""
    rows: dict[str, list[str]] = {}
    for card in order.sorted(set(order.rules.deck)):
        rows.setdefault(order.suit[card], []).append(card)
    for card in VAGUE_CARDS if with_vague else ():
        suits = suits_in(order, choices_for(order, card))
        if len(suits) == 1:
            rows[next(iter(suits))].append(card)
    return [SuitRow(suit=suit, cards=" ".join(cards)) for suit, cards in rows.items()]


def _vague_labels(words: Words) -> dict[str, str]:
    labels = {card: words.card(card) for card in VAGUE_CARDS}
    for suit in SUITS:
        labels[suit + ANY_CARD] = words(f"spoken.any_{suit}")
        labels[suit + SMALL_CARD] = words(f"spoken.small_{suit}")
    return labels


def _vague_trumps(order: Order) -> list[str]:
    return [card for card in VAGUE_CARDS if suits_in(order, choices_for(order, card)) == {TRUMP}]


def points_target(judgement: Judgement) -> int | None:
    return least_winning_total(judgement.rules, judgement.contract.bid)
