"""Every option that a game or a table can set, each declared once. docs/architecture.md tells how to add one."""

from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictInt

from replay.cards import ALL_CARDS, JOKERS, RANK_OF, SUITS, Cards, points
from replay.rules.declaration import Example, Option, option

Rank: TypeAlias = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
Side: TypeAlias = Literal["banker", "defenders"]
SIDES: tuple[Side, ...] = ("banker", "defenders")
Amount: TypeAlias = Annotated[StrictInt, Field(ge=0, le=1000)]
# Rows of the defenders' least total, and the levels gained.
LevelTable: TypeAlias = tuple[tuple[Amount, Annotated[StrictInt, Field(ge=0, le=13)]], ...]

_CONTRACT = "wrong_banker wrong_trump"
_CALLS = f"call_not_allowed {_CONTRACT}"
_LEADS = "illegal_lead throw_beatable throw_wrongly_refused"
_SHAPES = "must_follow_tractor must_follow_pair"


def _by_bids(rules: "Rules") -> bool:
    return rules.auction == "bids"


def _by_level_cards(rules: "Rules") -> bool:
    return rules.auction == "level_call"


def _by_pairs_of_level_cards(rules: "Rules") -> bool:
    return _by_level_cards(rules) and rules.decks > 1


def _has_pairs(rules: "Rules") -> bool:
    return rules.pairs != "none"


def _has_throws(rules: "Rules") -> bool:
    return rules.throws != "none"


def _kitty_scores(rules: "Rules") -> bool:
    return rules.dig != "wins_hand"


def _has_line(rules: "Rules") -> bool:
    return rules.contract == "fixed_line"


def _has_partners(rules: "Rules") -> bool:
    return rules.teams == "partners"


def _keeps_levels(rules: "Rules") -> bool:
    return rules.keeps_levels


def _ways_to_dig(rules: "Rules") -> tuple[str, ...]:
    """Only tables with one deck let a dig win outright."""
    return ("points", "points_if_trump", "wins_hand") if rules.decks == 1 else ("points", "points_if_trump")


def _readings_of_a_bid(rules: "Rules") -> tuple[str, ...]:
    """A bid that is stronger for being lower can only be the defenders' target."""
    return ("defenders_reach_bid", "banker_reaches_bid") if list(rules.bids) == sorted(rules.bids) else ()


def _usual_level_tables(rules: "Rules") -> tuple[LevelTable, ...]:
    """A level for each quarter of the line over it; and one for each half, with one more for taking the bank."""
    line = max(20, rules.line)
    half, quarter = line // 10 * 5, line // 20 * 5
    holding = ((0, 3), (5, 2), (half, 1))
    by_quarters = tuple((line + quarter * gain, gain) for gain in range(7))
    by_halves = tuple((line + half * gain, gain + 1) for gain in range(4))
    return (holding + by_quarters, holding + by_halves)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A value for every option."""

    dig: Literal["points", "points_if_trump", "wins_hand"] = option("kitty", Example("SA"), disputed=_ways_to_dig)
    kitty_multiplier: Literal[
        "doubling", "doubling_tractors", "two_per_card", "power_of_cards", "one_per_card", "always_1", "always_2"
    ] = option(
        "kitty",
        Example("HA HA", when=_has_pairs),
        Example("HA SA", "same_rank", lambda rules: rules.pairs == "same_rank"),
        Example("HA", "single"),
        when=_kitty_scores,
    )
    kitty_multiplier_cap: Amount = option("kitty", Example(), default=0, when=_kitty_scores, tried=(0, 4, 8, 16))
    kitty_throw: Literal["largest_unit", "all_cards"] = option(
        "kitty", Example("HA HK HQ"), when=lambda rules: _has_throws(rules) and _kitty_scores(rules)
    )
    banker_digs: StrictBool = option("kitty", Example("S10 DK"), when=_kitty_scores, disputed=())

    contract: Literal["defenders_reach_bid", "banker_reaches_bid", "defenders_break_bid", "fixed_line"] = option(
        "winning",
        Example(when=_by_bids),
        Example(name="line"),
        disputed=_readings_of_a_bid,
    )
    line: Amount = option("winning", Example(), when=_has_line, tried=(60, 80, 90, 100), disputed=(80, 90))
    exactly_on_line: Literal["defenders", "banker"] = option("winning", Example("C5"), when=_has_line)

    levels: Literal["none", "one_step", "forty_bands", "table"] = option(
        "levels",
        Example(),
        when=lambda rules: _has_partners(rules) or rules.levels != "none",
        tried=("none", "one_step", "forty_bands"),
        disputed=("one_step", "forty_bands"),
    )
    level_table: Annotated[LevelTable, Field(max_length=50)] = option(
        "levels", Example(), default=(), when=_keeps_levels, tried=_usual_level_tables, needs={"levels": "table"}
    )
    must_play: tuple[Rank, ...] = option(
        "levels",
        Example("S5 S10 SK"),
        default=(),
        when=_keeps_levels,
        tried=((), ("5", "10", "K"), ("2", "5", "10", "K"), ("2", "J")),
        disputed=((), ("5", "10", "K")),
    )
    hook: Literal["none", "to_two", "to_two_if_lost"] = option(
        "levels", Example("SJ"), default="none", when=_keeps_levels
    )
    past_ace: Literal["stops", "wins"] = option(
        "levels", Example(), default="stops", when=lambda rules: _keeps_levels(rules) and rules.levels != "one_step"
    )
    next_banker: Literal["same", "partner"] = option(
        "levels", Example(), when=lambda rules: not _by_bids(rules), disputed=()
    )

    stakes: Literal["flat", "by_bid", "tiers", "finish", "none"] = option(
        "stakes",
        Example("S10 HK", when=_by_bids),
        Example(name="line"),
        disputed=lambda rules: ("flat", rules.stakes) if rules.needs_bid else (),
    )
    banker_wins_times: Annotated[StrictInt, Field(ge=1, le=10)] = option(
        "stakes", Example(), default=1, when=lambda rules: rules.stakes != "none", tried=(1, 2, 3), disputed=()
    )
    finish: Literal["none", "as_played", "winner_first"] = option(
        "stakes", Example("S5 S6 SA S8"), when=_has_partners, disputed=("as_played", "winner_first")
    )

    trump_ranks: tuple[Literal[Rank, "level"], ...] = option(
        "play",
        Example("H2 S2 HA", when=lambda rules: "2" in rules.trump_ranks),
        Example("H6 S6 HA", "level", lambda rules: "level" in rules.trump_ranks),
        Example(name="other"),
        tried=(("2",), ("level",), ("level", "2"), ("7", "2")),
        disputed=(("level",), ("level", "2")),
        alters=f"{_LEADS} must_follow_suit",
    )
    pairs: Literal["same_rank", "identical", "none"] = option(
        "play", Example("SK CK"), disputed=("same_rank", "identical"), alters=f"{_LEADS} {_SHAPES}"
    )
    tractors: Literal["three_to_king", "three_to_ace", "ladder"] = option(
        "play",
        Example("SK SK SA SA"),
        Example("SK CK SA CA", "same_rank"),
        when=_has_pairs,
        alters=f"{_LEADS} must_follow_tractor",
    )
    follow: Literal["pairs_and_tractors", "pairs_and_full_tractors", "suit_only"] = option(
        "play", Example("S9 S9 S6"), Example("S9 C9 S6", "same_rank"), when=_has_pairs, alters=_SHAPES
    )
    protect_tractors: StrictBool = option(
        "play",
        Example("CQ CQ CJ CJ C8 C6"),
        Example("CQ SQ CJ SJ C8 C6", "same_rank"),
        default=False,
        when=lambda rules: _has_pairs(rules) and rules.follow != "suit_only",
    )
    bombs: Literal["none", "any_time", "when_void"] = option(
        "play", Example("S8 H8 C8 D8"), alters="illegal_lead bomb_not_allowed"
    )

    throws: Literal["any_suit", "trump_only", "side_suits", "none"] = option(
        "throws", Example("SA SK SQ"), alters=_LEADS
    )
    failed_throw: Literal["lowest_card", "beaten_unit", "lowest_unit"] = option(
        "throws",
        Example("H9 H8 H8 H5 H5", when=_has_pairs),
        Example("HA HQ H9", "singles"),
        when=_has_throws,
        alters="throw_wrong_remainder",
    )
    throw_fine: Amount = option("throws", Example("HA HQ"), when=_has_throws, tried=(0, 5, 10, 15, 20))
    throw_fine_per: Literal["throw", "card_taken_back"] = option(
        "throws", Example("HQ HJ H9"), default="throw", when=lambda rules: _has_throws(rules) and rules.throw_fine
    )
    throw_compare: Literal["largest_unit", "highest_card", "every_unit"] = option(
        "throws",
        Example("H9 H9 H5 H6 H6 HA", when=_has_pairs),
        Example("HK HQ HA H5", "singles"),
        when=lambda rules: rules.may_throw(in_trumps=False),
    )

    auction: Literal["bids", "joker_call", "level_call"] = option(
        "calling", Example(), tried=(), alters=f"bid_out_of_turn wrong_bid call_not_better {_CALLS}"
    )
    bids: Annotated[tuple[Amount, ...], Field(max_length=100)] = option(
        "calling", Example(), when=_by_bids, tried=(), alters="bid_not_allowed bid_not_better wrong_banker wrong_bid"
    )
    all_pass: Literal["void", "dealer_banks"] = option(
        "calling", Example(), default="void", when=_by_bids, alters="wrong_banker wrong_bid"
    )
    kitty_exchange: StrictBool = option(
        "calling", Example("S6 S6"), default=False, when=_by_pairs_of_level_cards, alters="call_not_allowed"
    )
    first_banker: Literal["last_caller", "first_caller"] = option(
        "calling", Example("C2 H2 H2"), default="last_caller", when=_by_pairs_of_level_cards, alters="wrong_banker"
    )
    own_call: Literal["any", "only_reinforce"] = option(
        "calling", Example("C6 H6 H6"), default="any", when=_by_pairs_of_level_cards, alters=_CALLS
    )
    call_suits: tuple[Literal["S", "H", "C", "D"], ...] = option(
        "calling",
        Example("D6 D6 S6 S6"),
        default=(),
        when=_by_pairs_of_level_cards,
        tried=((), SUITS),
        alters=_CONTRACT,
    )
    call_joker: Literal["none", "any", "same_colour"] = option(
        "calling",
        Example("BJ H6"),
        default="none",
        when=lambda rules: _by_level_cards(rules) and rules.jokers,
        alters=_CALLS,
    )
    trump_named: Literal["before_kitty", "after_kitty"] = option(
        "calling", Example("H9"), when=lambda rules: not _by_level_cards(rules), alters="wrong_trump"
    )
    no_trump: StrictBool = option("calling", Example(), alters="call_not_allowed wrong_trump")

    penalty: Literal["none", "lose_hand", "points"] = option("penalties", Example("H6 S9"), default="none", disputed=())
    penalty_points: Amount = option(
        "penalties", Example("SK D10"), default=20, when=lambda rules: rules.penalty == "points", tried=(10, 20, 40)
    )

    # Another value of one of these makes a deck or sides that the record does not fit, so none is tried.
    decks: Annotated[StrictInt, Field(ge=1, le=2)] = option("deck", Example(), tried=())
    jokers: StrictBool = option("deck", Example(), tried=())
    removed_ranks: tuple[Rank, ...] = option("deck", Example(), tried=())
    kitty: Annotated[StrictInt, Field(ge=0, le=24)] = option("deck", Example(), tried=(), alters="wrong_kitty_size")
    teams: Literal["one_against_three", "partners"] = option("deck", Example("DK"), tried=())

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Rules key several caches on the referee's hot path.
        return hash(tuple(self.values.values()))

    @cached_property
    def values(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in OPTIONS}

    @cached_property
    def deck(self) -> Cards:
        kept = (
            card for card in ALL_CARDS if (self.jokers if card in JOKERS else RANK_OF[card] not in self.removed_ranks)
        )
        return tuple(sorted(tuple(kept) * self.decks))

    @cached_property
    def deck_points(self) -> int:
        return points(self.deck)

    @cached_property
    def hand_size(self) -> int:
        return (len(self.deck) - self.kitty) // 4

    @property
    def needs_bid(self) -> bool:
        return self.contract != "fixed_line" or self.stakes in ("by_bid", "tiers")

    @property
    def has_level(self) -> bool:
        return "level" in self.trump_ranks or self.auction == "level_call"

    @property
    def keeps_levels(self) -> bool:
        """Whether each side carries a level from hand to hand."""
        return self.levels != "none" and self.teams == "partners"

    @property
    def bends_levels(self) -> bool:
        """Whether a side may end up elsewhere than its gain says."""
        return bool(self.must_play) or self.hook != "none" or self.past_ace != "stops"

    def may_throw(self, in_trumps: bool) -> bool:
        return self.throws in ("any_suit", "trump_only" if in_trumps else "side_suits")

    def conflicts(self) -> list[str]:
        """The reasons why these options cannot work together."""
        dealt = len(self.deck) - self.kitty
        lists = [value for value in self.values.values() if isinstance(value, tuple)]
        checks = {
            "deck_does_not_divide": dealt <= 0 or dealt % 4 != 0,
            "stakes_need_finish": self.stakes == "finish" and self.finish == "none",
            "finish_needs_partners": self.finish != "none" and self.teams != "partners",
            "next_banker_needs_partners": self.next_banker == "partner" and self.teams != "partners",
            "auction_needs_bids": self.auction == "bids" and not self.bids,
            "bid_needs_auction": self.needs_bid and self.auction != "bids",
            "call_needs_jokers": not self.jokers and (self.auction == "joker_call" or self.call_joker != "none"),
            "trump_rank_removed": any(rank in self.removed_ranks for rank in self.trump_ranks),
            "repeated_value": any(len(set(values)) < len(values) for values in lists),
            "levels_need_table": self.levels == "table" and not self.level_table,
            "level_table_order": any(row[0] >= following[0] for row, following in pairwise(self.level_table)),
        }
        return [code for code, broken in checks.items() if broken]


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)}
