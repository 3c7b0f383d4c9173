"""The quick calculator, for when nothing was recorded. Its verdict and Next hand are of one and the same hand."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Self

from replay.formats import calculator_input
from replay.formats.typed.names import Names
from replay.library.content import new_id, stamped
from replay.problems import refusal
from replay.record.hand import Hand
from replay.record.parts import Shape
from replay.referee.calculator import Calculation, calculate
from replay.referee.judge import Judgement, judge
from replay.referee.match import flags_for, on_sheet
from replay.rules.levels import can_be_hooked
from replay.rules.options import Rules, Side
from replay.rules.seats import SEATS
from replay.wording.words import Words
from replay.workspace.evening import Evening
from replay.workspace.open_hand import OpenHand, Panel
from replay.workspace.places import Place
from replay.workspace.placings import Placings
from replay.workspace.table import change_table, read_table
from replay.workspace.table_form import TableForm
from replay.workspace.visit import Visit

_ENTERED_FIELDS = ("game", "rules", "players", "banker", "level", "bid", "figures", "finish_order")


def shapes_for(rules: Rules) -> list[Shape]:
    """What can win the last trick."""
    shapes = [Shape()]
    if rules.pairs != "none":
        shapes += [Shape(pairs=pairs) for pairs in (1, 2, 3, 4)]
    if rules.bombs != "none":
        shapes += [Shape(bomb=size) for size in range(4, 4 * rules.decks + 1)]
    if rules.kitty_throw == "all_cards":
        shapes += [Shape(cards=size) for size in (2, 3, 4, 5)]
    return shapes


@dataclass
class FiguresForm(Placings):
    """A hand's totals as they are typed or chosen. Each may have several versions."""

    bid: str = ""
    defender_points: str = ""
    kitty_points: str = ""
    last_trick: list[Side] = field(default_factory=list)
    won_with: list[Shape] = field(default_factory=list)
    not_trump: bool = False
    placings: str = ""
    with_jack: bool = False

    @classmethod
    def of(cls, hand: Hand) -> Self:
        if hand.figures is None:
            return cls()
        shape = hand.figures.won_with or Shape()
        return cls(
            bid="" if hand.bid is None else str(hand.bid),
            defender_points=str(hand.figures.defender_points),
            kitty_points=str(hand.figures.kitty_points),
            last_trick=[hand.figures.last_trick],
            won_with=[shape.changed(trump=None)],
            not_trump=not shape.trump,
            placings=" ".join(map(str, hand.finish_order or ())),
            with_jack=bool(hand.won_with_jack),
        )

    def offers_jack(self, rules: Rules, level: str | None) -> bool:
        """Whether it can matter that the last trick was won with a J."""
        return "defenders" in self.last_trick and can_be_hooked(rules, level, "defenders")

    def missing(self, rules: Rules) -> list[str]:
        """The names of the figures without which there is no result."""
        needed = ["bid"] if rules.auction == "bids" and rules.needs_bid else []
        blank = [name for name in (*needed, "defender_points", "kitty_points") if not getattr(self, name).strip()]
        return blank if self.last_trick else [*blank, "last_trick"]

    def calculation(self, hand: Hand, rules: Rules) -> Calculation | None:
        """None while a figure is missing. Raises `RecordError` for one that cannot be read."""
        typed = {"defender_points": self.defender_points, "kitty_points": self.kitty_points}
        if rules.auction == "bids":
            typed["bid"] = self.bid
        if self.missing(rules):
            return None
        shapes = [shape for shape in self.won_with if shape in shapes_for(rules)] or [Shape()]
        if self.not_trump and rules.dig == "points_if_trump":
            shapes = [shape.changed(trump=False) for shape in shapes]
        names = Names(hand.players)
        placings = self.placings if rules.finish != "none" else ""
        orders = calculator_input.versions(placings, lambda text: calculator_input.placings(text, names))
        points = {name: calculator_input.versions(text, calculator_input.point_values) for name, text in typed.items()}
        if self.offers_jack(rules, hand.level):
            hand = hand.changed(won_with_jack=self.with_jack)
        return calculate(hand, {**points, "finish_order": orders, "last_trick": self.last_trick, "won_with": shapes})


class Calculator:
    """`hand_id` is the id that the hand has or will have. `kept` is its stored version, once there is one."""

    def __init__(self, visit: Visit, evening: Evening, open: OpenHand) -> None:
        self._visit = visit
        self._evening = evening
        self._open = open
        self._has_looked = False
        self._takes_versions = False
        self._clear()

    def _clear(self) -> None:
        self.figures = FiguresForm()
        self._let_go()

    def _let_go(self) -> None:
        self.hand_id = new_id()
        self.kept: Hand | None = None
        self._as_kept: tuple[FiguresForm, TableForm] | None = None

    @property
    def is_as_kept(self) -> bool:
        return self._as_kept == (self.figures, self._evening.form)

    @property
    def has_unkept_figures(self) -> bool:
        return self.figures != (self._as_kept[0] if self._as_kept else FiguresForm())

    @property
    def takes_versions(self) -> bool:
        """Whether the form offers to take several versions of a figure."""
        has_several = len(self.figures.last_trick) > 1 or len(self.figures.won_with) > 1
        return self._takes_versions or has_several

    def take_versions(self, is_wanted: bool) -> None:
        self._takes_versions = is_wanted
        if not is_wanted:
            del self.figures.last_trick[1:], self.figures.won_with[1:]

    def calculation(self) -> Calculation | None:
        """None while a figure is missing. Raises `RecordError` for what cannot be used."""
        form = self._evening.form
        return self.figures.calculation(form.hand(banker=form.banker or SEATS[0]), form.rules.for_layout)

    def follow(self) -> None:
        """The kept hand may since have been corrected, deleted, or put on the sheet by another tab."""
        hands, was_as_kept = self._visit.own.hands, self.is_as_kept
        self._evening.follow()
        scoring = read_table(self._visit).scoring
        if not self._has_looked and scoring and self._evening.is_off_sheets(scoring):
            self.hand_id, was_as_kept = scoring, True
        self._has_looked = True
        if self.kept and not self._evening.is_off_sheets(self.hand_id):
            self._move_on()
        elif was_as_kept:
            stored = hands.read(self.hand_id)
            self._evening.form.fill_from(stored)
            if stored != self.kept:
                self.figures = FiguresForm.of(stored)
            self._remember(stored)

    def return_to(self, hand_id: str) -> bool:
        """Take up a kept hand again. False if it has since been scored or deleted."""
        if not self._evening.is_off_sheets(hand_id):
            return False
        stored = self._visit.own.hands.read(hand_id)
        self.hand_id, self.figures = hand_id, FiguresForm.of(stored)
        self._evening.form.fill_from(stored)
        self._remember(stored)
        return True

    def go_by(self, hand_id: str) -> None:
        """Take the id that these figures had before a reload, so that a press from then acts, and acts once."""
        if self.kept is None and not self._visit.own.hands.exists(hand_id):
            self.hand_id = hand_id

    def go_on_with(self, hand_id: str) -> None:
        """From the front door. Figures that this tab has typed since are never replaced."""
        self._visit.go_to("calculator")
        with self._visit.notices.reporting():
            self.follow()
            if not self.has_unkept_figures and self.kept is None:
                self.return_to(hand_id)

    def leave_kept_hand(self) -> None:
        """Begin another, unless the figures have been changed since it was kept."""
        with self._visit.notices.reporting():
            self.follow()
            if self.is_as_kept:
                self.begin_another()

    def begin_another(self) -> None:
        """A kept hand stays in the library."""
        self._clear()
        self._evening.deal_again()

    def _move_on(self) -> None:
        """Figures that were typed over the kept hand's are of the next one."""
        if self.has_unkept_figures:
            self._let_go()
        else:
            self._clear()

    def _remember(self, stored: Hand) -> None:
        self.kept = stored
        self._as_kept = deepcopy((self.figures, self._evening.form))

    def judgement(self, calculation: Calculation) -> Judgement:
        """As it would stand on the sheet."""
        judgement = judge(self.hand_to_score(calculation))
        standing = self._evening.standing_for(judgement.hand.game)
        return on_sheet(judgement, standing) if standing else judgement

    def warnings(self, judgement: Judgement, words: Words) -> list[str]:
        """Where the hand does not follow from the sheet."""
        standing = self._evening.standing_for(judgement.hand.game)
        flags = flags_for(judgement, standing) if standing else ()
        found = [words(f"match.{flag.code}", **flag.facts) for flag in flags]
        if any(flag.code == "wrong_level" for flag in flags):
            found = [words.sentences(*found, words("scoring.by_the_sheet"))]
        if self._evening.departs_from_sheet:
            found.append(words("scoring.other_rules", game=judgement.hand.game))
        return found

    def hand_to_score(self, calculation: Calculation) -> Hand:
        """What Next hand would put on the sheet. A kept hand brings its incidents and its decision along."""
        entered = calculation.cases[0].judgement.hand
        if self.kept is None:
            return entered
        if self.is_as_kept:
            return self.kept
        edited = self.kept.changed(**{name: getattr(entered, name) or None for name in _ENTERED_FIELDS})
        defenders_level = entered.defenders_level or self.kept.defenders_level
        return edited.changed(bid=entered.bid, won_with_jack=entered.won_with_jack, defenders_level=defenders_level)

    def _keep(self) -> None:
        calculation = self.calculation()
        if calculation is None or len(calculation.cases) > 1:
            raise refusal("figures_not_settled")
        hand, hands = self.hand_to_score(calculation), self._visit.own.hands
        if self.kept is None:
            hands.create(self.hand_id, stamped(hand))
        elif not self.is_as_kept:
            saved = hands.merge_in(self.hand_id, self.kept, hand, self._visit.cause("calculator"))
            if saved.collided:
                self._visit.notices.say(self._visit.words("arrived.collided", count=1), "warning")

    def _is_current(self, hand_id: str) -> bool:
        """False for a second press, and for a hand that another tab has dealt with."""
        if hand_id != self.hand_id:
            return False
        if self.kept and not self._evening.is_off_sheets(hand_id):
            self._move_on()
            return self.figures != FiguresForm()
        return True

    def open_verdict(self, hand_id: str, panel: Panel = "score") -> None:
        if not self._is_current(hand_id):
            return
        library = self._visit.own
        with self._visit.notices.action():
            with library.files.transaction():
                self._keep()
                change_table(self._visit, scoring=self.hand_id, latest_hand=self.hand_id)
            self._remember(library.hands.read(self.hand_id))
            self._open.show(Place(library, self.hand_id), panel)

    def next_hand(self, hand_id: str) -> None:
        if not self._is_current(hand_id):
            return
        with self._visit.notices.action():
            with self._visit.own.files.transaction():
                self._keep()
                self._evening.add(self.hand_id)
            self.begin_another()

    def as_another_hand(self, hand_id: str) -> None:
        """The figures are of the next hand, so the kept one goes on the sheet as it is."""
        if hand_id != self.hand_id or self._as_kept is None:
            return
        form, (_, kept_form) = self._evening.form, self._as_kept
        banker, level = form.banker, form.level
        with self._visit.notices.action():
            if self._evening.is_off_sheets(hand_id):
                self._evening.add(hand_id)
            self._let_go()
            self._evening.follow()
            # The sheet suggests a banker and a level, but those that were chosen for this hand stand.
            if banker != kept_form.banker:
                form.give_bank_to(banker)
            if level != kept_form.level:
                form.level = level
