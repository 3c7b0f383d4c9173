"""Who won the last trick, and with what, as remarks tell it: 保底, 单抠, 用一对主抠的, 五个J炸的."""

from collections.abc import Sequence

from replay.cards import JOKERS
from replay.formats.drafts import Choice
from replay.formats.messages.events import Remark
from replay.formats.messages.inquiry import SKIP, Inquiry
from replay.formats.messages.sides import Sides
from replay.formats.messages.tricks import MadeTrick, mark_winner
from replay.record.parts import Shape
from replay.rules.options import Rules, Side
from replay.rules.units import SMALLEST_BOMB

_LONGEST_TRACTOR = 12


class LastTrickTold:
    def __init__(self, remarks: Sequence[Remark], rules: Rules, sides: Sides) -> None:
        self._rules, self._sides = rules, sides
        self.endings = [remark for remark in remarks if _says_who_won_it(remark)]
        self._about_it = self.endings + [each for each in remarks if each.says("last_trick") and each.pile.cards]

    def side(self) -> Side | None:
        """None if the remarks disagree."""
        sides = {self._side_in(remark) for remark in self.endings} - {None}
        return sides.pop() if len(sides) == 1 else None

    def _side_in(self, remark: Remark) -> Side | None:
        side = self._sides.side(remark)
        if remark.says("guards"):
            return "banker"
        if not remark.says("digs"):
            return side
        # 庄家抠了 may mean that he dug the kitty, or that it was dug.
        return None if side == "banker" and self._rules.banker_digs and _is_the_subject(remark) else "defenders"

    def shape(self) -> Shape | None:
        """None unless the remarks give one shape in full; the referee then asks for it if it matters."""
        shapes = [shape for remark in self._about_it if (shape := _shape_in(remark, self._rules))]
        is_unsure = any(remark.says("doubted", "throws") for remark in self._about_it)
        if is_unsure or not shapes or any(shape != shapes[0] for shape in shapes):
            return None
        is_larger = any(remark.says("bomb", "tractor") for remark in self._about_it)
        return None if is_larger and not shapes[0].bomb and shapes[0].pairs < 2 else shapes[0]

    def settle(self, trick: MadeTrick, inquiry: Inquiry) -> None:
        """Where its plays are told too, the two must agree."""
        side = self.side()
        fitting = [seat for seat in trick.winners if self._sides.side_of_seat(seat) == side]
        if len(fitting) == 1 and len(trick.winners) > 1:
            mark_winner(trick, fitting[0])
        elif side and not fitting:
            inquiry.doubt(self.endings[-1].clause.span, "other_winner", [Choice(SKIP.value, "by_the_cards")])


def _says_who_won_it(remark: Remark) -> bool:
    return remark.says("digs", "guards") or (remark.says("last_trick") and remark.says("wins"))


def _is_the_subject(remark: Remark) -> bool:
    """庄家抠底, but not 庄家被抠 or 抠底你忘啦."""
    first = remark.clause.all("person", "digs", "passive")[:2]
    return len(first) == 2 and first[0].means("person") and first[1].means("digs")


def _shape_in(remark: Remark, rules: Rules) -> Shape | None:
    cards = remark.pile.cards
    ranks = {card.rank for card in cards} - {None}
    if remark.says("bomb") or (len(cards) >= SMALLEST_BOMB and len(ranks) == 1):
        is_possible = rules.bombs != "none" and SMALLEST_BOMB <= len(cards) <= SMALLEST_BOMB * rules.decks
        return Shape(bomb=len(cards)) if is_possible else None
    if remark.says("tractor"):
        shape = Shape(pairs=len(cards) // 2) if 2 <= len(cards) // 2 <= _LONGEST_TRACTOR else None
    elif len(cards) == 2 and (remark.says("pair", "pairs") or len(ranks) == 1):
        shape = Shape(pairs=1)
    else:
        shape = Shape() if len(cards) == 1 or (remark.says("single") and not cards) else None
    if shape is None or rules.dig != "points_if_trump":
        return shape
    if remark.says("trump", "ruffs") or not ranks.isdisjoint(JOKERS):
        return shape
    return shape.changed(trump=False) if remark.says("side") else None
