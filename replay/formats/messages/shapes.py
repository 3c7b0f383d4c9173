"""What won a last trick whose plays are not told: 单抠, 用一对主抠的, 五个J炸的."""

from collections.abc import Sequence

from replay.cards import JOKERS
from replay.formats.messages.events import Remark
from replay.record.parts import Shape
from replay.rules.options import Rules
from replay.rules.units import SMALLEST_BOMB

_LONGEST_TRACTOR = 12


def shape_told(remarks: Sequence[Remark], rules: Rules) -> Shape | None:
    """None unless the remarks give one shape in full; the referee then asks for it if it matters."""
    if any(remark.says("doubted", "throws") for remark in remarks):
        return None
    shapes = [shape for remark in remarks if (shape := _shape_in(remark, rules))]
    is_larger = any(remark.says("bomb", "tractor") for remark in remarks)
    if not shapes or any(shape != shapes[0] for shape in shapes):
        return None
    return None if is_larger and not shapes[0].bomb and shapes[0].pairs < 2 else shapes[0]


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
