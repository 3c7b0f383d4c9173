"""Seats the people of a message: every way that fits what it says is tried, and the order of plays chooses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import NamedTuple

from replay.formats.drafts import Choice
from replay.formats.messages.clauses import PLACINGS, PLAY_VERBS
from replay.formats.messages.events import Event, Holding, Remark, Said, ToldPlay
from replay.formats.messages.grouping import grouped
from replay.formats.messages.inquiry import Inquiry, text_choices
from replay.formats.messages.people import HE, YOU
from replay.formats.messages.tokens import BANKER, ME, Person
from replay.locales import Language, phrase
from replay.problems import Problem
from replay.rules.options import Rules, Side
from replay.rules.seats import COMPASS, SEATS, side_of

Link = tuple[Person, Person]
# Names that suggest their own order.
_PLACE_OF_NAME = {
    name: seat for seat, stem in zip(SEATS, "甲乙丙丁", strict=True) for name in (stem, f"{seat}号", f"Seat {seat}")
}
_OF_THE_END = ("digs", "guards", "last_trick", "gives_up")
_UNNAMED = {ME: "me", HE: "he", YOU: "you", BANKER: "banker"}
# What a seating costs for each sign that it is the wrong one.
_WRONG_SIDE, _EXTRA_TRICK, _OUT_OF_ORDER, _UNLIKELY = 10, 4, 3, 1


@dataclass(frozen=True)
class Seating:
    seats: dict[str, int]

    def __call__(self, person: Person) -> int:
        return (self.seats[person.anchor] + person.offset - 1) % len(SEATS) + 1

    @property
    def banker(self) -> int:
        return self.seats[BANKER]

    def after_banker(self, person: Person) -> int:
        return (self(person) - self.banker) % len(SEATS)

    def name(self, seat: int, language: Language) -> str:
        """A nickname if there is one, or else a compass point, or else where the seat is from the teller's."""
        here = [anchor for anchor, place in self.seats.items() if place == seat and anchor not in _UNNAMED]
        if names := [anchor for anchor in here if anchor not in COMPASS]:
            return names[0]
        if here:
            return phrase(f"person.{here[0]}", language)
        return label(Person(ME, (seat - self.seats[ME]) % len(SEATS)), language) if ME in self.seats else ""


def label(person: Person, language: Language) -> str:
    if person.anchor == ME:
        return phrase(f"person.{('me', 'next', 'opposite', 'previous')[person.offset]}", language)
    is_a_word = person.anchor in _UNNAMED or person.anchor in COMPASS
    name = phrase(f"person.{_UNNAMED.get(person.anchor, person.anchor)}", language) if is_a_word else person.anchor
    return phrase(f"person.after_{person.offset}", language).format(name=name) if person.offset else name


class Clues(NamedTuple):
    """What a message says of seats, apart from its plays."""

    links: Sequence[Link]
    sides: Sequence[tuple[Person, Side]]
    rules: Rules


class Seater:
    """`likely` are the seatings that fit equally well; they agree on everyone who played, held a card or was placed."""

    def __init__(self, events: Sequence[Event], clues: Clues, inquiry: Inquiry, language: Language) -> None:
        self._events, self._links, self._inquiry, self._language = events, list(clues.links), inquiry, language
        self._sides, self._rules = clues.sides, clues.rules
        told = [event for event in events if isinstance(event, Said)]
        with_cards = [event for event in told if isinstance(event, ToldPlay | Holding)]
        placed = [event for event in told if event.says(*PLACINGS) and self._rules.finish != "none"]
        self._players = list(dict.fromkeys(person for event in (*with_cards, *placed) for person in event.people))
        about_the_end = [event for event in told if not isinstance(event, Remark) or event.says(*_OF_THE_END)]
        people = [person for event in (*about_the_end, *placed) for person in event.people]
        people += [*sum(self._links, ()), *(person for person, _ in self._sides)]
        self._anchors = list(dict.fromkeys([BANKER, *(person.anchor for person in people)]))
        self.likely: list[Seating] = []

    def choose(self) -> Seating | None:
        names = [anchor for anchor in self._anchors if anchor not in _UNNAMED and anchor not in COMPASS]
        if len(names) > len(SEATS):
            self._inquiry.refuse(Problem("ask_many_names", {"names": names[:8]}))
            return None
        self.likely = self._best()
        if not self.likely:
            self._links = [link for link in self._links if Person(BANKER) not in link]
            self.likely = self._best()
            if not self.likely:
                self._inquiry.refuse(Problem("ask_seats_clash"))
                return None
            self._ask_for_banker([Person(anchor) for anchor in self._anchors[1:]])
        seats_of_first = {seating.after_banker(person) for seating in self.likely for person in self._players[:1]}
        is_linked = any(BANKER in (one.anchor, other.anchor) for one, other in self._links)
        if len(seats_of_first) > 1 and not is_linked and Person(BANKER) not in self._players:
            self._ask_for_banker(self._players)
        for person in self._players:
            self._ask_for_seat(person)
        return self.likely[0]

    def _ask_for_banker(self, people: Sequence[Person]) -> None:
        by_label = {label(person, self._language): person for person in people}
        choices = text_choices(list(by_label))
        if len(by_label) < len(SEATS):
            choices.append(Choice("@other", "someone_else"))
        answer = self._inquiry.ask("banker", "banker", choices)
        if answer is None:
            self.likely = self.likely[:1]
        elif answer in by_label:
            self._keep([seating for seating in self.likely if seating.after_banker(by_label[answer]) == 0])
        else:
            self._keep([seating for seating in self.likely if all(map(seating.after_banker, people))])

    def _ask_for_seat(self, person: Person) -> None:
        places = sorted({seating.after_banker(person) for seating in self.likely})
        if len(places) > 1:
            name = label(person, self._language)
            choices = [Choice(str(place), f"after_banker_{place}") for place in places]
            answer = self._inquiry.ask(f"seat:{name}", "seat", choices, name=name)
            fitting = [seating for seating in self.likely if str(seating.after_banker(person)) == answer]
            self._keep(fitting or self.likely[:1])

    def _keep(self, seatings: list[Seating]) -> None:
        self.likely = seatings or self.likely

    def _best(self) -> list[Seating]:
        """东南西北 sit in that order, unless the message says otherwise."""
        usual = self._cheapest(fixed_compass=True)
        if not any(anchor in COMPASS for anchor in self._anchors):
            return usual[1]
        if usual[1] and not self._is_out_of_order(usual[1][0]):
            return usual[1]
        free = self._cheapest(fixed_compass=False)
        if not usual[1] or not free[1]:
            return usual[1] or free[1]
        if len(free[1]) > 1 or self._is_out_of_order(free[1][0]):
            return usual[1]
        order = " ".join(free[1][0].name(seat, self._language) for seat in SEATS)
        choices = [Choice("told", "text", {"text": order}), Choice("usual", "usual_order")]
        return usual[1] if self._inquiry.ask("order", "order", choices) == "usual" else free[1]

    def _is_out_of_order(self, seating: Seating) -> bool:
        tricks = grouped(self._events, seating).tricks
        out_of_order = [trick for trick in tricks if trick.is_full and _steps_back(trick.seats)]
        # Prose may well tell one trick in another order.
        is_a_list = any(not any(play.told.says(*PLAY_VERBS) for play in trick.plays) for trick in out_of_order)
        return is_a_list or len(out_of_order) > 1

    def _cheapest(self, fixed_compass: bool) -> tuple[int, list[Seating]]:
        costs = [(self._cost(seating), seating) for seating in self._fitting(fixed_compass)]
        least = min((cost for cost, _ in costs), default=0)
        return least, [seating for cost, seating in costs if cost == least]

    def _fitting(self, fixed_compass: bool) -> Iterator[Seating]:
        points = [anchor for anchor in self._anchors if anchor in COMPASS]
        names = [anchor for anchor in self._anchors if anchor not in _UNNAMED and anchor not in COMPASS]
        unnamed = [anchor for anchor in self._anchors if anchor in _UNNAMED]
        is_fixed = fixed_compass and bool(points)
        points = list(COMPASS) if is_fixed else points
        for point_seats in [SEATS] if is_fixed else permutations(SEATS, len(points)):
            for name_seats in permutations(SEATS, len(names)):
                for others in product(SEATS if is_fixed else SEATS[:1], *[SEATS] * (len(unnamed) - 1)):
                    seats = dict(zip([*points, *names, *unnamed], [*point_seats, *name_seats, *others], strict=True))
                    seating = Seating(seats)
                    if all(seating(one) == seating(other) for one, other in self._links):
                        yield seating

    def _cost(self, seating: Seating) -> int:
        tricks = grouped(self._events, seating).tricks
        cost = _EXTRA_TRICK * len(tricks) + _OUT_OF_ORDER * sum(_steps_back(trick.seats) for trick in tricks)
        if tricks and tricks[0].marker.number == 1 and tricks[0].seats[0] not in (None, seating.banker):
            cost += _UNLIKELY
        # People who are told apart are probably different people.
        cost += _UNLIKELY * (len(self._players) - len({seating(person) for person in self._players}))
        for person, side in self._sides:
            cost += _WRONG_SIDE * (side_of(self._rules, seating.banker, seating(person)) != side)
        stems = [seating.seats[stem] - place for stem, place in _PLACE_OF_NAME.items() if stem in seating.seats]
        return cost + _UNLIKELY * (len({stem % len(SEATS) for stem in stems}) > 1)


def _steps_back(seats: Sequence[int | None]) -> int:
    """How often the plays of a trick are told out of their order round the table."""
    known = [seat for seat in seats if seat]
    places = [(seat - known[0]) % len(SEATS) for seat in known]
    return sum(later < earlier for earlier, later in pairwise(places))
