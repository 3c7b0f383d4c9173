"""Every option that a game or a table can set."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictInt

from replay.cards import ALL_CARDS, JOKERS, RANK_OF, Cards, points

Rank: TypeAlias = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
Side: TypeAlias = Literal["banker", "defenders"]
SIDES: tuple[Side, ...] = ("banker", "defenders")
Amount: TypeAlias = Annotated[StrictInt, Field(ge=0, le=1000)]


@dataclass(frozen=True)
class Rules:
    """A value for every option. A new option needs a default that keeps the old behaviour."""

    decks: Annotated[StrictInt, Field(ge=1, le=2)]
    jokers: StrictBool
    removed_ranks: tuple[Rank, ...]
    kitty: Annotated[StrictInt, Field(ge=0, le=24)]
    teams: Literal["one_against_three", "partners"]
    auction: Literal["bids", "joker_call", "level_call"]
    bids: Annotated[tuple[Amount, ...], Field(max_length=100)]
    trump_named: Literal["before_kitty", "after_kitty"]
    no_trump: StrictBool
    trump_ranks: tuple[Literal[Rank, "level"], ...]
    pairs: Literal["same_rank", "identical", "none"]
    tractors: Literal["three_to_king", "three_to_ace", "ladder"]
    follow: Literal["pairs_and_tractors", "pairs_and_full_tractors", "suit_only"]
    throws: Literal["any_suit", "trump_only", "none"]
    failed_throw: Literal["lowest_card", "beaten_unit"]
    throw_fine: Amount
    throw_compare: Literal["largest_unit", "highest_card", "every_unit"]
    bombs: Literal["none", "any_time", "when_void"]
    dig: Literal["points", "points_if_trump", "wins_hand"]
    kitty_multiplier: Literal[
        "doubling", "doubling_tractors", "two_per_card", "power_of_cards", "one_per_card", "always_1", "always_2"
    ]
    kitty_throw: Literal["largest_unit", "all_cards"]
    banker_digs: StrictBool
    contract: Literal["defenders_reach_bid", "banker_reaches_bid", "defenders_break_bid", "fixed_line"]
    line: Amount
    exactly_on_line: Literal["defenders", "banker"]
    stakes: Literal["flat", "by_bid", "tiers", "finish", "none"]
    finish: Literal["none", "as_played", "winner_first"]
    levels: Literal["none", "one_step", "forty_bands"]
    next_banker: Literal["same", "partner"]
    penalty: Literal["none", "lose_hand", "points"] = "none"
    penalty_points: Amount = 20

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Rules key several caches on the referee's hot path.
        return hash(tuple(getattr(self, option.name) for option in fields(self)))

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

    def may_throw(self, in_trumps: bool) -> bool:
        return self.throws == "any_suit" or (self.throws == "trump_only" and in_trumps)

    def conflicts(self) -> list[str]:
        """The reasons why these options cannot work together."""
        dealt = len(self.deck) - self.kitty
        checks = {
            "deck_does_not_divide": dealt <= 0 or dealt % 4 != 0,
            "stakes_need_finish": self.stakes == "finish" and self.finish == "none",
            "finish_needs_partners": self.finish != "none" and self.teams != "partners",
            "next_banker_needs_partners": self.next_banker == "partner" and self.teams != "partners",
            "auction_needs_bids": self.auction == "bids" and not self.bids,
            "bid_needs_auction": self.needs_bid and self.auction != "bids",
            "call_needs_jokers": self.auction == "joker_call" and not self.jokers,
            "trump_rank_removed": any(rank in self.removed_ranks for rank in self.trump_ranks),
            "repeated_value": any(
                len(set(values)) < len(values) for values in (self.bids, self.trump_ranks, self.removed_ranks)
            ),
        }
        return [code for code, broken in checks.items() if broken]
