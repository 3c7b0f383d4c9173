"""Whether a broken rule comes from the game's text, a ruling, a preset's choice or the table."""

from dataclasses import replace
from functools import lru_cache

from replay.referee.facts import Violation
from replay.rules.options import OPTIONS, Rules
from replay.rules.presets import Source, source_of

# The option that makes the rule. Those that can alter it say so where they are declared.
_OPTION_BEHIND = {
    **dict.fromkeys(("bid_out_of_turn", "call_not_allowed", "call_not_better", "wrong_banker", "wrong_bid"), "auction"),
    **dict.fromkeys(("bid_not_allowed", "bid_not_better"), "bids"),
    **dict.fromkeys(("illegal_lead", "throw_beatable", "throw_wrongly_refused"), "throws"),
    **dict.fromkeys(("must_follow_tractor", "must_follow_pair"), "follow"),
    "wrong_trump": "trump_named",
    "wrong_kitty_size": "kitty",
    "throw_wrong_remainder": "failed_throw",
    "bomb_not_allowed": "bombs",
}


def with_source(violation: Violation, game: str, rules: Rules) -> Violation:
    facts = violation.facts
    source = _source(violation.code, bool(facts.get("by_ruling")), bool(facts.get("is_bomb_shaped")), game, rules)
    return violation if source == violation.source else replace(violation, source=source)


@lru_cache(maxsize=1024)
def _source(code: str, by_ruling: bool, is_bomb_shaped: bool, game: str, rules: Rules) -> Source:
    altering = [name for name, option in OPTIONS.items() if code in option.alters]
    if is_bomb_shaped:
        altering.append("bombs")
    if any(source_of(game, rules, option) == "table" for option in altering):
        return "table"
    if by_ruling:
        return "ruling"
    return source_of(game, rules, _OPTION_BEHIND[code]) if code in _OPTION_BEHIND else "text"
