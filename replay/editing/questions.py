"""What the editor asks, each answer being a tap. The script opens `ask:NAME` by itself, over the pad."""

from collections.abc import Callable, Iterable
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from replay.cards import NO_TRUMP, RANKS, SUITS
from replay.editing.facts import UNSAID, loses_with_layout, lost_with_game
from replay.editing.slots import LAYOUTS, Slot, layout_of, place_of, plays_in
from replay.editing.work import Work
from replay.record.numbering import trick_numbers
from replay.record.omissions import said_about
from replay.record.parts import Forgotten, MissedTrick, Shape, trick_span
from replay.recorder.taps import SHAPES
from replay.referee.next_hand import asks_about_a_jack
from replay.rules.options import SIDES
from replay.rules.presets import GAMES
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.words import Words

Value = TypeVar("Value")
_ENDING_SIZES_SHOWN = 6


class Answer(TypedDict):
    """`chosen` is there only if it is one of several values that a fact can have."""

    tap: str
    label: str
    chosen: NotRequired[bool]


class Question(TypedDict):
    text: str
    answers: list[Answer]
    note: NotRequired[str]


class Questions:
    """`form` has those that the page shows, and `folded` those that wait behind a tap."""

    def __init__(self, work: Work, words: Words) -> None:
        self._work, self._words = work, words
        self._hand, self._rules = work.hand, work.rules
        self.form: list[Question] = []
        self.folded: dict[str, Question] = {}
        kind = work.at.kind
        if kind == "setup":
            self._setup()
        elif kind == "auction" and self._rules.auction == "bids":
            self._bidding()
        elif kind == "totals":
            self._totals()
        elif kind == "gap":
            self._gap()
        elif work.at.in_trick:
            self._trick_menu()
        elif kind == "buried":
            self._fold_points("kitty_points", self._hand.kitty_points)
        if work.may_have_ended:
            ways = {"finish:ended": "asks.finished_yes", "finish:table": "asks.finished_no"}
            answers = [Answer(tap=tap, label=words(label)) for tap, label in ways.items()]
            self.folded["leaving"] = Question(text=words("asks.leaving"), answers=answers)

    def _one_of(
        self, name: str, values: Iterable[Value], chosen: Value | None, label: Callable[[Value], str] = str
    ) -> Question:
        answers = [Answer(tap=f"set:{name}:{value}", label=label(value), chosen=value == chosen) for value in values]
        return Question(text=self._words(f"asks.{name}"), answers=answers)

    def _or_unsaid(self, name: str, question: Question) -> Question:
        is_unsaid = not any(answer.get("chosen") for answer in question["answers"])
        unsaid = Answer(tap=f"set:{name}:{UNSAID}", label=self._words("asks.unsaid"), chosen=is_unsaid)
        return Question(text=question["text"], answers=[unsaid, *question["answers"]])

    def _fold_points(self, name: str, chosen: int | None, *, optional: bool = True) -> Question:
        """Returns the one button that stands for them all."""
        figures = sorted({*range(0, self._rules.deck_points + 1, 5), chosen or 0})
        question = self._one_of(name, figures, chosen)
        self.folded[name] = self._or_unsaid(name, question) if optional else question
        label = self._words("asks.unsaid") if chosen is None else self._words("asks.so_many_points", count=chosen)
        return Question(text=question["text"], answers=[Answer(tap=f"ask:{name}", label=f"{label} ▾")])

    def _with_others(self, name: str, question: Question, others: Question) -> Question:
        """The rarer values wait behind one more button, unless one of them is chosen."""
        self.folded[name] = others
        usual = {answer["tap"] for answer in question["answers"]}
        rare = [answer for answer in others["answers"] if answer.get("chosen") and answer["tap"] not in usual]
        question["answers"] += [*rare, Answer(tap=f"ask:{name}", label=self._words("asks.other"))]
        return question

    def _ask_first(self, answer: Answer, loss: str) -> None:
        """The answer waits behind a question that says what it would drop."""
        name, choice = answer["tap"].replace(":", "_"), answer["label"]
        agree = Answer(tap=answer["tap"], label=self._words("asks.change_anyway", text=choice))
        self.folded[name] = Question(text=self._words("asks.change_to", text=choice), note=loss, answers=[agree])
        answer["tap"] = f"ask:{name}"

    def _game(self) -> Question:
        hand, words = self._hand, self._words
        question = self._one_of("game", GAMES, hand.game, lambda name: words(f"game.{name}"))
        question["note"] = words(f"about.{hand.game}")
        for game, answer in zip(GAMES, question["answers"], strict=True):
            if lost := lost_with_game(hand, game):
                names = words.listed(words(f"lost.{name}") for name in lost)
                self._ask_first(answer, words("lost.with_game", text=names))
        return question

    def _layout(self) -> Question:
        hand, words = self._hand, self._words
        question = self._one_of("layout", LAYOUTS, layout_of(hand), lambda name: words(f"layout.{name}"))
        for layout, answer in zip(LAYOUTS, question["answers"], strict=True):
            if loses_with_layout(hand, layout):
                self._ask_first(answer, words(f"lost.{layout_of(hand)}"))
        return question

    def _setup(self) -> None:
        hand, rules, words = self._hand, self._rules, self._words
        contract = self._work.judgement.contract
        # A record may name no-trump against the rules, and the referee then says so.
        trumps = [*SUITS, NO_TRUMP] if rules.no_trump or hand.tricks else list(SUITS)
        self.form += [
            self._game(),
            self._one_of("banker", SEATS, contract.banker, words.seat),
            self._one_of("trump", trumps, contract.trump, lambda trump: trump_label(trump, words)),
        ]
        if rules.auction == "bids":
            any_bid = self._one_of(
                "bid", sorted({*range(0, rules.deck_points + 1, 5), contract.bid or 0}), contract.bid
            )
            self.form.append(self._with_others("bid", self._one_of("bid", rules.bids, contract.bid), any_bid))
        if rules.has_level:
            ranks = [rank for rank in RANKS if rank not in rules.removed_ranks]
            self.form.append(self._one_of("level", ranks, contract.level))
            if hand.defenders_level or rules.must_play:
                theirs = self._one_of("defenders_level", ranks, hand.defenders_level)
                self.form.append(self._or_unsaid("defenders_level", theirs))
        if hand.position:
            size, sizes = self._work.hand_size, range(1, rules.hand_size + 1)
            usual = self._one_of("size", sizes[:_ENDING_SIZES_SHOWN], size)
            self.form += [
                self._with_others("size", usual, self._one_of("size", sizes, size)),
                self._one_of("first_leader", SEATS, hand.position.leader, words.seat),
                self._fold_points("earlier_points", hand.position.defender_points, optional=False),
            ]
            if hand.last_buried is None:
                self.form.append(self._fold_points("kitty_points", hand.kitty_points))
        self.form.append(self._layout())

    def _bidding(self) -> None:
        words = self._words
        answers = [Answer(tap=f"set:spoken:{bid}", label=str(bid)) for bid in self._rules.bids]
        answers.append(Answer(tap="set:spoken:pass", label=words("word.pass")))
        if self._hand.bids:
            answers.append(Answer(tap=f"set:spoken:{UNSAID}", label=words("asks.take_bid_back")))
        self.form.append(Question(text=words("asks.spoken", seat=self._work.at.seat), answers=answers))

    def _totals(self) -> None:
        hand, words = self._hand, self._words
        self.form += [
            self._fold_points("table_points", hand.table_points),
            self._fold_points("kitty_points", hand.kitty_points),
            self._finished(),
        ]
        if hand.won_with_jack is not None or asks_about_a_jack(self._work.judgement):
            labels = {"yes": words("asks.with_jack"), "no": words("asks.no_jack")}
            said = {True: "yes", False: "no", None: None}[hand.won_with_jack]
            self.form.append(
                self._or_unsaid("won_with_jack", self._one_of("won_with_jack", labels, said, labels.__getitem__))
            )
        order = hand.finish_order or ()
        if self._rules.finish != "none" or order:
            answers = []
            for seat in SEATS:
                label = words("asks.placed_as", seat=seat, count=order.index(seat) + 1) if seat in order else None
                answers.append(Answer(tap=f"set:placed:{seat}", label=label or words.seat(seat), chosen=seat in order))
            self.form.append(Question(text=words("asks.placed"), answers=answers))

    def _gap(self) -> None:
        gap, words = self._hand.tricks[self._work.at.entry], self._words
        if isinstance(gap, MissedTrick):
            self.form += [
                self._one_of("winner", SEATS, gap.winner, words.seat),
                self._fold_points("points", gap.points, optional=False),
            ]
        elif isinstance(gap, Forgotten):
            counts = sorted({*range(1, self._rules.hand_size + 1), gap.count or 1})
            last_side = self._one_of("last_trick", SIDES, gap.last_trick, lambda side: words(f"side.{side}"))
            self.form += [
                self._or_unsaid("forgotten", self._one_of("forgotten", counts, gap.count)),
                self._fold_points("defender_points", gap.defender_points),
                self._or_unsaid("last_trick", last_side),
            ]
        assert not isinstance(gap, tuple)
        if self._work.at.entry == len(self._hand.tricks) - 1:
            self.form.append(self._finished())
        if gap.won_with or (self._hand.finished and self._work.at.entry == len(self._hand.tricks) - 1):
            self.form.append(self._shape(gap.won_with))
        other_gap = "become:forgotten" if isinstance(gap, MissedTrick) else "become:missed"
        self._menu(["become:plays", other_gap, "insert:plays", "insert:forgotten", "remove_trick"])

    def _finished(self) -> Question:
        chosen = "yes" if self._hand.finished or self._work.judgement.complete else "no"
        return self._one_of("finished", ("yes", "no"), chosen, lambda answer: self._words(f"asks.finished_{answer}"))

    def _shape(self, chosen: Shape | None) -> Question:
        names = [name for name, shape in SHAPES.items() if self._rules.bombs != "none" or not shape.bomb]
        current = next((name for name in names if SHAPES[name] == chosen), None)
        question = self._one_of("won_with", names, current, lambda name: verdict.shape_text(SHAPES[name], self._words))
        return self._or_unsaid("won_with", question)

    def _trick_menu(self) -> None:
        work, words = self._work, self._words
        at, plays = work.at, plays_in(self._hand, work.at.entry)
        place = place_of(plays, at)
        leader, said = work.leader_of(at.entry), next((play.seat for play in plays if play.won), None)
        self._fold_seats("leader", leader)
        taps = ["ask:leader"]
        if plays:
            self._fold_seats("won", said)
            self.folded["won"]["answers"].append(
                Answer(tap=f"won:{UNSAID}", label=words("asks.by_the_cards"), chosen=said is None)
            )
            taps.append("ask:won")
        taps += ["become:forgotten", "become:missed"]
        if plays:
            taps += ["sent_back", "insert:plays", "insert:forgotten", "remove_trick"]
        answers = self._menu(taps)
        if work.may_have_ended and at.entry >= len(self._hand.tricks) - 1:
            answers.insert(0, last_trick_answer(words))
        if place is not None:
            self._fold_seats("played_by", at.seat)
            of_play = {"kept": f"page:{Slot('kept', *at[1:])}", "played_by": "ask:played_by"}
            of_play |= {"earlier": "earlier"} if place > 1 else {}
            of_play |= {"remove_play": "remove_play"}
            answers += [Answer(tap=tap, label=words(f"menu.{name}", seat=at.seat)) for name, tap in of_play.items()]

    def _fold_seats(self, action: str, chosen: int | None) -> None:
        answers = [
            Answer(tap=f"{action}:{seat}", label=self._words.seat(seat), chosen=seat == chosen) for seat in SEATS
        ]
        self.folded[action] = Question(text=self._words(f"asks.{action}"), answers=answers)

    def _menu(self, taps: list[str]) -> list[Answer]:
        answers = [Answer(tap=tap, label=self._words(f"menu.{tap.replace(':', '_')}")) for tap in taps]
        self.folded["menu"] = Question(text=self._words("editor.menu"), answers=answers)
        if "remove_trick" in taps and self._is_remarked_on():
            removal = answers[taps.index("remove_trick")]
            text, loss = self._words("asks.remove_trick"), self._words("lost.with_trick")
            self.folded["remove_trick"] = Question(text=text, note=loss, answers=[removal.copy()])
            removal["tap"] = "ask:remove_trick"
        return answers

    def _is_remarked_on(self) -> bool:
        index = self._work.at.entry
        first = trick_numbers(self._hand)[index]
        return bool(said_about(self._hand, range(first, first + trick_span(self._hand.tricks[index]))))


def last_trick_answer(words: Words) -> Answer:
    return Answer(tap="set:finished:yes", label=words("keys.finished"))


def trump_label(trump: str, words: Words) -> str:
    return words.trump(trump) + (words(f"suit.{trump}") if trump in SUITS else "")
