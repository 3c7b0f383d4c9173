"""Whether a broken rule comes from the game's text, a ruling or the table."""

from dataclasses import replace

from replay.referee.facts import Violation
from replay.rules.options import Rules
from replay.rules.presets import Source, source_of

# The option that makes the rule, then the options that can alter it.
_OPTIONS_BEHIND: dict[str, tuple[str | None, ...]] = {
    "bid_out_of_turn": ("auction",),
    "bid_not_allowed": ("bids",),
    "bid_not_better": ("bids",),
    "call_not_allowed": ("auction", "no_trump"),
    "call_not_better": ("auction",),
    "wrong_banker": ("auction", "bids"),
    "wrong_bid": ("auction", "bids"),
    "wrong_trump": ("trump_named", "auction", "no_trump"),
    "wrong_kitty_size": ("kitty",),
    "illegal_lead": ("throws", "pairs", "tractors", "bombs", "trump_ranks"),
    "throw_beatable": ("throws", "pairs", "tractors", "trump_ranks"),
    "throw_wrongly_refused": ("throws", "pairs", "tractors", "trump_ranks"),
    "throw_wrong_remainder": ("failed_throw",),
    "must_follow_suit": (None, "trump_ranks"),
    "must_follow_tractor": ("follow", "pairs", "tractors"),
    "must_follow_pair": ("follow", "pairs"),
    "bomb_not_allowed": ("bombs",),
}


def with_source(violation: Violation, game: str, rules: Rules) -> Violation:
    return replace(violation, source=_source(violation, game, rules))


def _source(violation: Violation, game: str, rules: Rules) -> Source:
    options = _OPTIONS_BEHIND.get(violation.code, (None,))
    altered = any(option and source_of(game, rules, option) == "table" for option in options)
    if altered or (violation.facts.get("is_bomb_shaped") and source_of(game, rules, "bombs") == "table"):
        return "table"
    if violation.facts.get("by_ruling"):
        return "ruling"
    return source_of(game, rules, options[0]) if options[0] else "text"
