"""The ruling on one trick, in sentences."""

from replay.referee.one_trick import PlayCheck, TrickCheck
from replay.rules.order import Order
from replay.rules.seats import SEATS
from replay.wording import verdict
from replay.wording.blocks import Block
from replay.wording.words import Words

_OF_PAIRS = ("no_other_pair", "no_tractor")


def by_turn(words: Words) -> Words:
    """The players are known only by when they played."""
    return words.about([words(f"trick.player_{seat}") for seat in SEATS])


def trick_blocks(check: TrickCheck, order: Order, words: Words) -> list[Block]:
    """The winner, then what was broken, then what depends on cards that nobody has named."""
    broken = [play for play in check.plays if play.violation]
    in_doubt = [play for play in check.plays if play.proviso and not play.violation]
    blocks = [_play_block(play, check, words) for play in (*broken, *in_doubt)]
    if check.result is None:
        return blocks
    result = check.result
    key = "trick.won" if len(result.seats) == len(SEATS) else "trick.winning"
    winner = words(key, seat=result.winner, points=result.points, why=verdict.reason_text(order, result, words))
    return [Block("headline", winner), *(blocks or [Block("success", words("trick.all_legal"))])]


def _play_block(play: PlayCheck, check: TrickCheck, words: Words) -> Block:
    proviso = None
    if play.proviso:
        key = f"{play.proviso}_at_all" if play.proviso in _OF_PAIRS and check.lead.suit is None else play.proviso
        proviso = words(f"proviso.{key}", seat=play.seat, suit=check.lead.suit)
    if play.violation is None:
        return Block("warning", proviso or "")
    return Block(
        "warning" if proviso else "error", words.sentences(verdict.violation_text(play.violation, words), proviso)
    )
