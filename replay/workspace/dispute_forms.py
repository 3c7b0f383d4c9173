"""The forms for what people say about a hand. What is typed gets the same care as a hand-written file."""

from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from replay.formats.json.records import validated
from replay.problems import refusal
from replay.record.dispute import CLAIMABLE, Claim, Decision, Ending, Incident
from replay.record.hand import Hand
from replay.rules.options import Rules, Side
from replay.wording.words import Words, signed
from replay.workspace.drafts import reworded

EndingKind: TypeAlias = Literal["concede", "claim", "redeal"]


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value not in (None, "")}


def claimable_under(rules: Rules) -> list[str]:
    lacking = {"next_level": not rules.keeps_levels, "next_banker": rules.auction == "bids"}
    return [name for name in CLAIMABLE if not lacking.get(name)]


@dataclass
class ClaimForm:
    """`about` is one of `CLAIMABLE`, and decides which of the fields after it count."""

    seat: int | None = None
    about: str = CLAIMABLE[0]
    typed: str = ""
    side: Side | None = None
    trick: int = 1
    trick_winner: int | None = None
    next_banker: int | None = None
    next_level: str | None = None
    defenders_level: str | None = None  # before this hand, where no sheet gives it

    def applied(self, hand: Hand, words: Words) -> Hand:
        chosen: dict[str, object] = {"winner": self.side, "trick_winner": self.trick_winner}
        chosen |= {"next_banker": self.next_banker, "next_level": self.next_level}
        said = chosen.get(self.about, self.typed.strip())
        if not said:
            raise refusal("fill_in", text=words("dispute.says"))
        trick = self.trick if self.about == "trick_winner" else None
        side = self.side if self.about == "next_level" else None
        claim = validated(Claim, _given(seat=self.seat, trick=trick, side=side, **{self.about: said}))
        if self.about == "next_level" and self.defenders_level:
            hand = hand.changed(defenders_level=self.defenders_level)
        return hand if claim in hand.claims else hand.changed(claims=[*hand.claims, claim])


@dataclass
class IncidentForm:
    text: str = ""
    seat: int | None = None
    trick: int | None = None

    def applied(self, hand: Hand, words: Words) -> Hand:
        if not self.text.strip():
            raise refusal("fill_in", text=words("dispute.incident"))
        incident = validated(Incident, _given(text=self.text, seat=self.seat, trick=self.trick))
        return hand if incident in hand.incidents else hand.changed(incidents=[*hand.incidents, incident])


@dataclass
class DecisionForm:
    winner: Side | None = None
    payments: str = ""
    reason: str = ""
    by: str = ""

    @classmethod
    def of(cls, hand: Hand, words: Words) -> Self:
        decision = hand.decision
        if decision is None:
            return cls()
        payments = " ".join(map(signed, decision.payments or ()))
        return cls(decision.winner, payments, words.prose(decision.reason), decision.by or "")

    def applied(self, hand: Hand, words: Words) -> Hand:
        if not self.reason.strip():
            raise refusal("fill_in", text=words("dispute.reason"))
        earlier = hand.decision
        reason = reworded(earlier.reason if earlier else None, self.reason, words)
        typed = _given(winner=self.winner, payments=self.payments.strip(), reason=self.reason, by=self.by.strip())
        decision = validated(Hand, {"game": hand.game, "decision": typed}).decision
        assert decision is not None
        users_own = earlier.model_extra if earlier and earlier.model_extra else {}
        return hand.changed(decision=decision.changed(reason=reason, **users_own))


@dataclass
class EndingForm:
    kind: EndingKind = "concede"
    seat: int | None = None
    stake: int | None = None

    @classmethod
    def of(cls, hand: Hand) -> Self:
        return cls(hand.ending.kind, hand.ending.seat, hand.ending.stake) if hand.ending else cls()

    def applied(self, hand: Hand, words: Words) -> Hand:
        seat = None if self.kind == "redeal" else self.seat
        stake = self.stake if self.kind == "concede" else None
        if hand.ending and hand.ending.kind == self.kind:
            return hand.changed(ending=hand.ending.changed(seat=seat, stake=stake, accepted=None))
        return hand.changed(ending=_given(kind=self.kind, seat=seat, stake=stake))


def without_entry(entry: Claim | Incident | Decision | Ending, hand: Hand) -> Hand:
    return hand.changed(
        claims=[claim for claim in hand.claims if claim != entry] or None,
        incidents=[incident for incident in hand.incidents if incident != entry] or None,
        decision=None if hand.decision == entry else hand.decision,
        ending=None if hand.ending == entry else hand.ending,
    )
