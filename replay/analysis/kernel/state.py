"""The one record that the kernel works on. Passing a record costs a pointer; arrays would each be reference-counted."""

import shutil
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numba
import numpy as np
from numba.extending import intrinsic

CARD_TYPES, MOST_HEIGHTS, MOST_CARDS = 54, 21, 34
TRUMP_SUIT, SUITLESS, BOMB_LEAD = 0, -1, -2
NO_PAIRS, IDENTICAL, SAME_RANK = range(3)
SUIT_ONLY, ANY_TRACTORS, FULL_TRACTORS = range(3)
MOVE_STACK, TABLE_SLOTS = 1 << 17, 1 << 21
# Columns of `moves`, `leads` and `table`.
ONE, TWO, STRENGTH, PRIORITY = range(4)
SIZE, SUIT, PAIRS, TRACTORS, LONGEST, IS_THROW = range(6)
KEY, LOWER, UPPER, BEST = range(4)

_FIELDS: dict[str, tuple[int, ...]] = {
    # By card. Cards are numbered suit by suit, from low to high.
    "height": (CARD_TYPES,),
    "suit": (CARD_TYPES,),
    "points": (CARD_TYPES,),
    "same_rank": (CARD_TYPES,),
    "same_bomb": (CARD_TYPES,),
    "bomb_height": (CARD_TYPES,),
    # Masks of cards.
    "of_suit": (5,),
    "below_height": (MOST_HEIGHTS + 1,),
    "tied": (2,),  # cards that have an equal in their suit, at even and at odd heights
    "fives": (),
    "tens": (),
    # Options. `linking` has bit 3h set if height h may join a tractor.
    "linking": (),
    "pairs": (),
    "follow": (),
    "throws": (),
    "bombs": (),
    "by_highest_card": (),
    "bombs_only_when_void": (),
    "winner_first": (),
    # Scoring, by side (1 is the defenders): a trick's points times `weight`, and the last trick's bonus.
    "is_defender": (4,),
    "weight": (2,),
    "kitty_points": (),
    "dig_value": (),
    "multiplier": (2, 2, MOST_CARDS // 2 + 1, MOST_CARDS),
    "bomb_multiplier": (2, 2, 9),
    "most_multiplier": (2, MOST_CARDS // 2 + 1, MOST_CARDS),
    # The result. `stake` is by placings, and `result_range` has the least and the most that it can add to a value.
    "target": (),
    "counts_placings": (),
    "stake": (32,),
    "result_range": (2,),
    # At the start of each trick of a search.
    "points_before": (MOST_CARDS + 1,),
    "placings_before": (MOST_CARDS + 1,),
    # The search. The first `forced_count` plays are given.
    "one": (4,),
    "two": (4,),
    "alone": (4,),
    "forced": (5, 2),
    "forced_count": (),
    "merge": (),
    "stop": (),
    "nodes": (),
    "most_nodes": (),  # `stop` is set when `nodes` passes it
    "salt": (),
    "slot_mask": (),
    "killers": (4, MOST_CARDS + 1, 8),  # the latest refutation, by seat, trick and led suit
    # The ceiling's search, whose hands are described in undecided.py.
    "has_ceiling": (),
    "banker": (),
    "lengths": (4,),
    "unspent": (4,),
    "offered": (MOST_CARDS + 1, 4),  # the most points that each seat can have put in each trick
    "saved": (MOST_CARDS + 1, 4, 4, 4),  # the four hands, by trick and the seat to play
    "undecided_killers": (4, MOST_CARDS + 1, 8),  # by seat, cards held and led suit
    # Shared by both searches.
    "leads": (MOST_CARDS + 1, 6),
    "moves": (MOVE_STACK, 4),
    "table": (TABLE_SLOTS, 4),
}
STATE = np.dtype([(name, np.int64, shape) for name, shape in _FIELDS.items()])
State: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., object])
_BYTES_FOR_THE_CACHE = 5_000_000


def _can_cache() -> bool:
    """numba raises if it has no writable folder, or the disk is full. With no cache, each process compiles anew."""
    try:
        folder = numba.njit(cache=True)(lambda: 0).stats.cache_path
    except RuntimeError:
        return False
    return shutil.disk_usage(folder).free > _BYTES_FOR_THE_CACHE


_OPTIONS = {"cache": _can_cache(), "nogil": True, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compiled into its callers, so a warm start loads only the few functions that Python calls."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    typed_for = dispatcher.get_call_template
    # Left to itself, numba compiles a function again for each constant that is passed to it.
    dispatcher.get_call_template = lambda kinds, named: typed_for(tuple(map(numba.types.unliteral, kinds)), named)
    return dispatcher  # type: ignore[no-any-return]


def recursive(function: Function) -> Function:
    """For a function of the state and integers that calls itself. It must never pass itself a literal: numba would
    link that call by a name that the cache does not keep, and the next process would crash.
    """
    integers = [numba.int64] * (function.__code__.co_argcount - 1)
    signature = numba.int64(numba.from_dtype(STATE), *integers)
    return numba.njit(signature, **_OPTIONS)(function)  # type: ignore[no-any-return]


def _bit_instruction(emit: Callable[..., Any]) -> Callable[[int], int]:
    def typed(_context: Any, _mask: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, _, args: emit(
            builder, args[0], context.get_constant(numba.boolean, False)
        )

    return intrinsic(typed)  # type: ignore[no-any-return]


bit_count = _bit_instruction(lambda builder, mask, _: builder.ctpop(mask))
lowest_bit = _bit_instruction(lambda builder, mask, flag: builder.cttz(mask, flag))
highest_bit = _bit_instruction(lambda builder, mask, flag: builder.sub(mask.type(63), builder.ctlz(mask, flag)))
