"""What a puzzle is about, from how the best play differs from the plain one."""

from collections.abc import Sequence

from replay.analysis.suggestion import Candidate, Suggestion
from replay.cards import TRUMP
from replay.record.puzzle import Theme
from replay.referee.facts import Remark
from replay.rules.units import bomb_strength, read_lead

# How much more often the seat's side must take the last trick, as a share of the deals.
LAST_TRICKS_GAINED = 0.15
_BY_REASON: dict[Theme, tuple[str, ...]] = {
    "bomb": ("broke_bomb", "spent_bomb", "bomb_to_get_out"),
    "throw": ("master_throw",),
    "feed": ("feed", "partner_to_ruff", "lead_to_partner", "foe_to_ruff"),
    "draw": ("long_trumps", "short_trumps", "no_trump_to_draw"),
}


def theme_of(suggestion: Suggestion, worse: Candidate, reasons: Sequence[Remark]) -> Theme | None:
    """None unless a fact that the seat could know, or the fate of the last trick, explains the difference."""
    view, codes = suggestion.view, {reason.code for reason in reasons}
    order, plays = view.order, (suggestion.cards, worse.cards)
    if reasons and any(bomb_strength(order, cards) for cards in plays):
        return "bomb"
    for theme, theme_codes in _BY_REASON.items():
        if codes.intersection(theme_codes):
            return theme
    if worse.behind.last_trick >= LAST_TRICKS_GAINED:
        return "guard" if view.seat in view.bankers else "dig"
    if not reasons:
        return None
    if view.on_table:
        # The points were on offer to a partner, and the question is whether to give them.
        return "feed" if "higher_card_out" in codes else None
    best = read_lead(order, suggestion.cards)
    if best.kind == "throw":
        return "throw"
    return "draw" if best.suit == TRUMP and order.suit[worse.cards[0]] != TRUMP else None
