"""A match's score sheet."""

from collections.abc import Iterator, Sequence

from replay.referee.match import SheetRow
from replay.referee.next_hand import level_remarks
from replay.rules.seats import partner
from replay.wording import verdict
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words, one_line, signed


def player_name(player: str | int, words: Words) -> str:
    return words("word.seat", number=player) if isinstance(player, int) else one_line(player)


def flag_texts(row: SheetRow, words: Words) -> list[str]:
    return [words.about(row.judgement.hand.players)(f"match.{flag.code}", **flag.facts) for flag in row.flags]


def totals_text(rows: Sequence[SheetRow], words: Words) -> str:
    return words.listed(f"{player_name(player, words)} {signed(total)}" for player, total in rows[-1].totals.items())


def scoreboard_blocks(rows: Sequence[SheetRow], words: Words) -> list[Block]:
    totals = rows[-1].totals
    names = [player_name(player, words) for player in totals]
    return [table_block(names, [[signed(total) for total in totals.values()]]), *_standing_blocks(rows[-1], words)]


def _standing_blocks(row: SheetRow, words: Words) -> Iterator[Block]:
    """Who has won the match, or else who banks next and at which level."""
    standing, judgement = row.after, row.judgement
    words = words.about(judgement.hand.players)
    if standing.champion:
        yield Block("success", words("match.won", seats=(standing.champion, partner(standing.champion))))
        return
    bank = levels = None
    if standing.banker:
        bank = words("match.next", seat=standing.banker)
    elif judgement.rules.auction == "bids" and judgement.contract.banker:
        bank = words("match.bid_again", seat=judgement.contract.banker)
    if judgement.rules.keeps_levels:
        first, second = standing.levels
        levels = words("match.levels", seats=(1, 3), level=first, other_seats=(2, 4), other=second)
    if bank or levels:
        yield Block("plain", words.sentences(bank, levels))


def match_blocks(rows: Sequence[SheetRow], words: Words) -> Iterator[Block]:
    totals = rows[-1].totals
    yield Block("headline", totals_text(rows, words))
    yield from _standing_blocks(rows[-1], words)
    for number, row in enumerate(rows, 1):
        notes = [*flag_texts(row, words), *verdict.amendments(row.judgement, words.about(row.judgement.hand.players))]
        notes += verdict.house_level_texts(row.judgement, words)
        notes += [words(f"remark.{remark.code}", **remark.facts) for remark in level_remarks(row.judgement)]
        notes += [words("match.not_counted")] if row.judgement.final.payments is None else []
        yield from (
            Block("error" if row.flags else "warning", words.labelled(words("match.hand", count=number), note))
            for note in notes
        )
    table = [
        (
            f"{number}{' ⚠' if row.flags or row.judgement.status != 'clean' else ''}",
            _match_line(row, words),
            *(row.totals.get(player) for player in totals),
        )
        for number, row in enumerate(rows, 1)
    ]
    yield table_block(
        ["#", words("match.running"), *(player_name(player, words) for player in totals)], table, len(rows) - 1
    )


def _match_line(row: SheetRow, words: Words) -> str:
    judgement, result = row.judgement, row.judgement.final
    words = words.about(judgement.hand.players)
    facts = verdict.contract_facts(judgement, words, brief=True)
    facts += [words("figure.defender_total", count=result.defender_total)] if result.defender_total is not None else []
    if result.winner is None:
        facts.append(verdict.headline(judgement, words))
    else:
        facts.append(
            words(
                "effect.winner" if judgement.rules.finish == "none" else f"calculator.bank_{result.winner}",
                side=result.winner,
            )
        )
    if result.finish and result.finish_order:
        first = result.finish_order[0]
        facts.append(
            words(
                "finish.tie" if result.finish == "tie" else "match.placed",
                seats=(first, partner(first)),
                finish=result.finish,
            )
        )
    return words("word.pause").join(facts)
