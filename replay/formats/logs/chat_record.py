"""A logged hand as a record, with what the site said of winners and points as claims."""

from collections.abc import Iterator

from replay.cards import JOKERS, RANK_OF, points
from replay.formats.json.records import hand_from
from replay.formats.logs.chat_checks import order_of_play
from replay.formats.logs.chat_contract import Contract
from replay.formats.logs.chat_hands import LoggedHand, LoggedTrick
from replay.locales import LANGUAGES, phrase
from replay.problems import Problem
from replay.record.hand import Hand
from replay.rules.options import Rules
from replay.rules.order import order_for
from replay.rules.scoring import LastTrick, kitty_multiplier
from replay.rules.seats import SEATS, side_of
from replay.rules.units import read_lead

GAME = "shengji"
_BANKER = SEATS[0]


class ChatRecord:
    def __init__(self, logged: LoggedHand, tricks: list[LoggedTrick], contract: Contract, rules: Rules) -> None:
        self._logged, self._tricks, self._contract, self._rules = logged, tricks, contract, rules
        names = order_of_play(tricks)
        first = names.index(contract.banker) if contract.banker else 0
        self.players = names[first:] + names[:first]
        self._seats = {name: seat for seat, name in zip(SEATS, self.players, strict=True) if name}
        self._whole = logged.from_the_start
        # The forgotten stretch takes the first number.
        self._numbered = list(enumerate(tricks, 1 if self._whole else 2))

    def hand(self) -> Hand:
        contract, kitty = self._contract, self._logged.last("kitty")
        gap = [] if self._whole else [{"forgotten": True}]
        fields = {
            "game": GAME,
            "rules": {name: value for name, value in self._logged.room.options.items() if name != "decks"},
            "players": self.players,
            "level": contract.level,
            **self._calls(),
            "banker": contract.banker and _BANKER,
            "trump": contract.trump,
            "buried": kitty and kitty.cards,
            "tricks": [*gap, *map(self._plays, self._tricks)],
            **({} if self._whole else self._facts_for_the_gap()),
            "claims": list(self._claims()) or None,
            "incidents": self._early_end(),
        }
        return hand_from({name: value for name, value in fields.items() if value is not None})

    def lines(self) -> dict[str | int, int]:
        """The line of each trick's lead."""
        return {number: next(iter(trick.plays.values())).line for number, trick in self._numbered}

    def warnings(self) -> Iterator[Problem]:
        """A claim has no place for one trick's points, so a difference in them is told here."""
        for number, trick in self._numbered:
            holds_the_kitty = trick is self._tricks[-1] and self._ended()
            if trick.won and trick.won.number != _points(trick) and not holds_the_kitty:
                facts = {"count": trick.won.number, "due": _points(trick)}
                yield Problem("log_points_differ", facts, line=trick.won.line, trick=number)

    def _plays(self, trick: LoggedTrick) -> list[dict[str, object]]:
        return [
            {"seat": self._seats.get(name), "cards": play.cards} | ({"attempt": play.attempt} if play.attempt else {})
            for name, play in trick.plays.items()
        ]

    def _calls(self) -> dict[str, object]:
        # Before there is a banker, each player calls at his own rank.
        ranks = (self._contract.level, *JOKERS)
        calls = [call for call in self._logged.calls if RANK_OF[call.cards[0]] in ranks]
        if not calls or any(call.name not in self._seats for call in calls):
            return {}
        made = [{"seat": self._seats[call.name], "cards": call.cards} for call in calls]
        return {"calls": made, "first_hand": None if calls[-1].name == self._contract.banker else False}

    def _ended(self) -> bool:
        """Whether the last trick listed is the hand's last."""
        if not self._tricks[-1].won:
            return False
        if self._whole:
            return cards_each(self._tricks) >= self._rules.hand_size
        return self._logged.played_out or self._kitty_share() > 0

    def _kitty_share(self) -> int:
        """The last trick's points include the multiplied kitty, whoever wins it."""
        last = self._tricks[-1]
        return last.won.number - _points(last) if last.won else 0

    def _defenders_won(self, trick: LoggedTrick) -> bool:
        return trick.won is not None and side_of(self._rules, _BANKER, self._seats[trick.won.name]) == "defenders"

    def _facts_for_the_gap(self) -> dict[str, object]:
        if not self._ended():
            return {}
        facts: dict[str, object] = {"finished": True}
        if not self._logged.last("kitty"):
            facts["kitty_points"] = self._kitty_points()
        result = self._logged.last("banker_won", "banker_lost")
        # With fines, the total holds some that were paid before the paste begins.
        if result and self._contract.banker and not self._rules.throw_fine:
            dug = self._kitty_share() if self._defenders_won(self._tricks[-1]) else 0
            facts["table_points"] = result.number - dug
        return facts

    def _kitty_points(self) -> int | None:
        if stated := self._logged.last("kitty_points"):
            return stated.number
        if not (self._contract.trump and self._contract.level):
            return None
        order = order_for(self._rules, self._contract.trump, self._contract.level)
        lead = read_lead(order, next(iter(self._tricks[-1].plays.values())).cards)
        last = LastTrick("defenders", lead.units[0].pairs if lead.units else 0, len(lead.cards))
        buried, left_over = divmod(self._kitty_share(), kitty_multiplier(self._rules, last))
        return None if left_over or buried < 0 or buried % 5 else buried

    def _claims(self) -> Iterator[dict[str, object]]:
        for number, trick in self._numbered:
            if trick.won:
                yield {"trick": number, "trick_winner": self._seats[trick.won.name]}
        buried = self._logged.last("kitty_points")
        if buried and self._contract.banker and self._defenders_won(self._tricks[-1]):
            yield {"kitty_multiplier": int(buried.value)}
        if result := self._logged.last("banker_won", "banker_lost"):
            yield {"defender_total": result.number, "winner": "banker" if result.kind == "banker_won" else "defenders"}
        elif self._whole and self._ended() and not self._rules.throw_fine:
            results = [trick.won for trick in self._tricks if self._defenders_won(trick)]
            if all(trick.won for trick in self._tricks):
                yield {"defender_total": sum(won.number for won in results if won)}

    def _early_end(self) -> list[dict[str, object]] | None:
        ended = self._logged.last("ended_early")
        if ended is None:
            return None
        text = {language: phrase("log.ended_early", language) for language in LANGUAGES}
        return [{"text": text} | ({"seat": self._seats[ended.name]} if ended.name in self._seats else {})]


def cards_each(tricks: list[LoggedTrick]) -> int:
    """How many cards these tricks take from a hand."""
    return sum(len(next(iter(trick.plays.values())).cards) for trick in tricks)


def _points(trick: LoggedTrick) -> int:
    return sum(points(play.cards) for play in trick.plays.values())
