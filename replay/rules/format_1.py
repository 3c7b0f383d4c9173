"""The options that the release of format 1 knows. Rules that use any other, or any other value, are of format 2."""

from collections.abc import Mapping

# With its named values, if it has them. Like the release, this never changes.
_KNOWN = {
    **dict.fromkeys(("decks", "jokers", "removed_ranks", "kitty", "bids", "no_trump", "trump_ranks"), ""),
    **dict.fromkeys(("throw_fine", "banker_digs", "line", "penalty_points"), ""),
    "teams": "one_against_three partners",
    "auction": "bids joker_call level_call",
    "trump_named": "before_kitty after_kitty",
    "pairs": "same_rank identical none",
    "tractors": "three_to_king three_to_ace ladder",
    "follow": "pairs_and_tractors pairs_and_full_tractors suit_only",
    "throws": "any_suit trump_only none",
    "failed_throw": "lowest_card beaten_unit",
    "throw_compare": "largest_unit highest_card every_unit",
    "bombs": "none any_time when_void",
    "dig": "points points_if_trump wins_hand",
    "kitty_multiplier": "doubling doubling_tractors two_per_card power_of_cards one_per_card always_1 always_2",
    "kitty_throw": "largest_unit all_cards",
    "contract": "defenders_reach_bid banker_reaches_bid defenders_break_bid fixed_line",
    "exactly_on_line": "defenders banker",
    "stakes": "flat by_bid tiers finish none",
    "finish": "none as_played winner_first",
    "levels": "none one_step forty_bands",
    "next_banker": "same partner",
    "penalty": "none lose_hand points",
}


def fit_format_1(overrides: Mapping[str, object]) -> bool:
    return all(map(_is_known, overrides, overrides.values()))


def _is_known(name: str, value: object) -> bool:
    if name not in _KNOWN:
        return name.startswith("x_")
    return not _KNOWN[name] or value in _KNOWN[name].split()
