"""Which seats a word like 他们, 闲家 or 其他 stands for."""

from collections.abc import Sequence

from replay.formats.drafts import Choice
from replay.formats.messages.events import Said
from replay.formats.messages.seats import Seating
from replay.formats.messages.tokens import ME, Person
from replay.locales import Language, phrase
from replay.rules.options import Rules, Side
from replay.rules.seats import SEATS, other_side, side_of


class Sides:
    """`likely` are all the seatings that fit the message; the first is the one used."""

    def __init__(self, rules: Rules, likely: Sequence[Seating], language: Language) -> None:
        self._rules, self._likely, self._language = rules, likely, language
        self.seating = likely[0]
        self.me = self.seating.seats.get(ME)

    def side_of_seat(self, seat: int) -> Side:
        return side_of(self._rules, self.seating.banker, seat)

    def _side_of_person(self, person: Person) -> Side | None:
        if person.anchor not in self.seating.seats:
            return None
        sides = {side_of(self._rules, seating.banker, seating(person)) for seating in self._likely}
        return sides.pop() if len(sides) == 1 else None

    def side(self, said: Said) -> Side | None:
        """The side of whoever it was said of, if the message shows it."""
        if said.crowd == "defenders":
            return "defenders"
        is_alone = self._rules.teams == "one_against_three"
        if said.crowd in ("we", "they") and is_alone:
            return "defenders"
        if said.crowd in ("we", "they") or said.says("rivals"):
            mine = self._side_of_person(said.clause.speaker)
            return mine and (mine if said.crowd == "we" else other_side(mine))
        return self._side_of_person(said.people[0]) if said.people and not said.says("one_of_many") else None

    def seats_of(self, said: Said) -> list[int]:
        if said.says("one_of_many"):
            return []
        if said.people:
            return [self.seating(person) for person in said.people if person.anchor in self.seating.seats]
        if said.says("all_three") or (said.crowd == "they" and self._rules.teams == "one_against_three"):
            return list(SEATS)
        side = self.side(said)
        return [seat for seat in SEATS if said.crowd == "others" or self.side_of_seat(seat) == side]

    def names(self) -> list[str]:
        return [self.seating.name(seat, self._language) for seat in SEATS]

    def choices(self, seats: Sequence[int]) -> list[Choice]:
        """An answer counts from the banker, so it holds when an edit renumbers the seats."""
        found = []
        for seat in seats:
            place = (seat - self.seating.banker) % len(SEATS)
            name = self.names()[seat - 1] or phrase(f"choice.after_banker_{place}", self._language)
            found.append(Choice(str(place), "text", {"text": name}))
        return found

    def chosen(self, answer: str | None) -> int | None:
        return None if answer is None else (self.seating.banker + int(answer) - 1) % len(SEATS) + 1
