"""The JSON log of a game of Tractor on Botzone."""

from collections.abc import Iterator, Sequence
from typing import Any

from replay.cards import BIG_JOKER, JOKERS, LITTLE_JOKER, NO_TRUMP, RANK_OF, RANKS, Card, Cards, points
from replay.formats.drafts import Answers, Choice, Draft, Question
from replay.formats.entries import Entry, draft_entry, failed_entry
from replay.formats.json.records import hand_from
from replay.formats.logs.botzone_moves import Banking, Move, Setup, moves_in, setup_in
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import Hand
from replay.record.parts import MOST_TRICKS
from replay.referee.judge import Judgement, judge
from replay.rules.order import Order
from replay.rules.seats import SEATS, side_of
from replay.rules.units import read_lead, split
from replay.validation import quoted

# The order in which each year's judge numbers the suits.
SUITS_OF_JUDGE = {"2023": "HDSC", "2024": "SHCD"}
_RANKS = ("A", *RANKS[:-1])
_JOKER_OF_NUMBER = {52: LITTLE_JOKER, 53: BIG_JOKER}
_TRUMP_OF_MAJOR = {"s": "S", "h": "H", "c": "C", "d": "D", "n": NO_TRUMP, "": None}
_DECK = 54


def botzone_entry(data: dict[str, Any], answers: Answers, **place: Any) -> Entry:
    warnings: list[Problem] = []
    try:
        log = _Log(setup_in(data), list(moves_in(data, warnings)))
        stated = str(data.get("judge") or answers.get("judge"))
        years = log.judges_that_fit()
        year = stated if stated in years else years[0]
        judgement = log.judged(year, warnings)
    except RecordError as error:
        return failed_entry(error.problems, **place)
    if len(years) > 1 and stated not in years:
        if judgement.hand.trump not in (None, NO_TRUMP):
            choices = tuple(Choice(year, "text", {"text": year}) for year in years)
            return draft_entry(Draft(None, (Question("judge", Problem("botzone_needs_judge"), choices),)), **place)
        warnings.append(Problem("botzone_suits_assumed"))  # with no trump suit, only their names depend on it
    warnings += _differences(judgement, log.plays)
    return draft_entry(Draft(judgement.hand), **place).warned(warnings)


class _Log:
    def __init__(self, setup: Setup, moves: list[Move]) -> None:
        self._setup, self._moves = setup, moves
        self._calls = [move for move in moves if move.asked.stage == "deal" and move.cards]
        self.plays = [move for move in moves if move.asked.stage == "play"]
        if len(self.plays) > MOST_TRICKS * len(SEATS):
            raise refusal("too_many", path="log", limit=MOST_TRICKS * len(SEATS))

    def judges_that_fit(self) -> list[str]:
        """A called card shows how the suits are numbered. Failing that, the tricks' winners may."""
        for call in self._calls:
            number = call.cards[0] % _DECK
            major = _banking_after(call).major.upper()
            years = [year for year, suits in SUITS_OF_JUDGE.items() if suits[number % 4] == major]
            if years and number not in _JOKER_OF_NUMBER:
                return years
        years = [year for year in SUITS_OF_JUDGE if _has_the_logs_winners(self.judged(year, []))]
        return years or list(SUITS_OF_JUDGE)

    def judged(self, year: str, warnings: list[Problem]) -> Judgement:
        suits = SUITS_OF_JUDGE[year]
        judgement = judge(self._hand(suits, self.plays))
        awaits_the_judge = len(self.plays) % len(SEATS) == 1 and self.plays[-1].after is None
        if awaits_the_judge and self.plays[-1].cards:
            lead = read_lead(judgement.order, _cards(self.plays[-1].cards, suits))
            if lead.kind == "throw":
                warnings.append(Problem("botzone_last_throw", {"cards": lead.cards}))
                return judge(self._hand(suits, self.plays[:-1]))
        return judgement

    def _hand(self, suits: str, plays: list[Move]) -> Hand:
        setup = self._setup
        banking = _banking_after(self._moves[-1]) if self._moves else Banking()
        if banking.major not in _TRUMP_OF_MAJOR:
            raise refusal("not_a_trump", path="banking.major", text=quoted(banking.major))
        banker = banking.banker + 1 or None
        calls = [{"seat": call.seat + 1, "cards": _cards(call.cards, suits)} for call in self._calls]
        burial = next((move for move in self._moves if move.asked.stage == "cover"), None)
        tricks = [plays[start : start + len(SEATS)] for start in range(0, len(plays), len(SEATS))]
        fields = {
            "game": "shengji",
            "rules": {"kitty_multiplier": "one_per_card"},
            "level": "10" if setup.level == "0" else setup.level,
            "deal": {
                "hands": [_cards(dealt, suits) for dealt in setup.allocation],
                "kitty": _cards(setup.publiccard, suits),
            },
            "calls": calls,
            "first_hand": False if calls and calls[-1]["seat"] != banker else None,
            "banker": banker,
            "trump": _TRUMP_OF_MAJOR[banking.major],
            "buried": burial and _cards(burial.cards, suits),
            "tricks": [[_play(move, suits) for move in trick] for trick in tricks],
            "claims": list(_claims(tricks, banking.banker)) or None,
        }
        return hand_from({name: value for name, value in fields.items() if value is not None})


def _card(card_id: int, suits: str) -> Card:
    number = card_id % _DECK
    return _JOKER_OF_NUMBER.get(number) or suits[number % 4] + _RANKS[number // 4]


def _cards(card_ids: Sequence[int], suits: str) -> Cards:
    return tuple(_card(card_id, suits) for card_id in card_ids)


def _banking_after(move: Move) -> Banking:
    request = move.after.request if move.after and move.after.request else move.asked
    return request.standing.banking


def _was_sent_back(move: Move) -> bool:
    return move.after is not None and 0 < len(move.after.stayed) < len(move.cards)


def _play(move: Move, suits: str) -> dict[str, object]:
    if move.after and _was_sent_back(move):
        return {"seat": move.seat + 1, "cards": _cards(move.after.stayed, suits), "attempt": _cards(move.cards, suits)}
    return {"seat": move.seat + 1, "cards": _cards(move.cards, suits)}


def _claims(tricks: list[list[Move]], banker: int) -> Iterator[dict[str, object]]:
    """The judge asks a trick's winner to lead next, and at the end gives the winning side a score."""
    for number, trick in enumerate(tricks, 1):
        word = trick[-1].after
        if word is None or len(trick) < len(SEATS):
            continue
        if word.seat is not None:
            yield {"trick": number, "trick_winner": word.seat + 1}
        elif word.scores:
            ours, theirs = (word.scores.get(str(seat % len(SEATS))) for seat in (banker, banker + 1))
            if isinstance(ours, int | float) and isinstance(theirs, int | float) and ours != theirs:
                yield {"winner": "banker" if ours > theirs else "defenders"}


def _has_the_logs_winners(judgement: Judgement) -> bool:
    winners = dict(enumerate(judgement.winners, 1))
    return all(winners.get(claim.trick) == claim.trick_winner for claim in judgement.hand.claims if claim.trick)


def _differences(judgement: Judgement, plays: list[Move]) -> Iterator[Problem]:
    """Where this hand meets a rule of Botzone's that no option matches, or Botzone's count is not ours."""
    order = judgement.order
    tricks = [trick for trick in judgement.hand.tricks if isinstance(trick, tuple)]
    for number, trick in enumerate(tricks, 1):
        lead = trick[0]
        if lead.attempt:
            yield Problem("botzone_fine", trick=number, seat=lead.seat)
        if read_lead(order, lead.attempt or lead.cards).tractors:
            proofs = [violation.proof for violation in judgement.violations if violation.trick == number]
            for cards in (lead.attempt or (), *(play.cards for play in trick), *proofs):
                if tractor := _tractor_unknown_to_botzone(order, cards):
                    yield Problem("botzone_tractor", {"cards": tractor}, trick=number)
                    break
    if not judgement.errors and not any(map(_was_sent_back, plays)):
        yield from _first_miscount(judgement, plays)


def _tractor_unknown_to_botzone(order: Order, cards: Cards) -> Cards | None:
    """Its tractors hold no level card, and jokers only if they are all four."""
    for unit in split(order, cards):
        ranks = {RANK_OF[card] for card in unit.cards}
        if unit.pairs > 1 and ranks & {order.level, *JOKERS} and ranks != set(JOKERS):
            return unit.cards
    return None


def _first_miscount(judgement: Judgement, plays: list[Move]) -> Iterator[Problem]:
    """A claim has no place for a running total, so a difference in it is told as a warning."""
    counted = 0
    for number, (winner, last) in enumerate(
        zip(judgement.winners, plays[len(SEATS) - 1 :: len(SEATS)], strict=False), 1
    ):
        trick = judgement.hand.tricks[number - 1]
        assert isinstance(trick, tuple)
        if winner and side_of(judgement.rules, judgement.contract.banker or 0, winner) == "defenders":
            counted += sum(points(play.cards) for play in trick)
        stated = last.after.request.standing.total_score if last.after and last.after.request else None
        if stated not in (None, counted):
            yield Problem("botzone_total_differs", {"count": stated, "due": counted}, trick=number)
            return
