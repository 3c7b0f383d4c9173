"""A line of plays with no names: `3 梅A 3 4 6`, or `♠AA, ♠33, ♠45, ♠67`."""

from collections.abc import Sequence

from replay.formats.drafts import Choice
from replay.formats.messages.clauses import MARKERS, PLAY_VERBS, Clause
from replay.formats.messages.events import ToldPlay
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.people import who
from replay.formats.messages.phrases import CARD_WORDS
from replay.formats.messages.piles import pile_in
from replay.formats.messages.tokens import Person, Token
from replay.rules.seats import SEATS

_IN_A_LIST = (*CARD_WORDS, *PLAY_VERBS, *MARKERS, "pause", "listing", "colon", "sign", "wins", "tractor")
_AWAITS_CARDS = ("suit", "pair", "pairs", "count", "small", "trump", "of", *PLAY_VERBS)
_AS_A_TRICK, _AS_ONE_PLAY = Choice("trick", "as_a_trick"), Choice("play", "as_one_play")


def is_bare(line: Sequence[Token]) -> bool:
    """Whether the line is cards and nothing else."""
    if not any(word.means("rank", "named_joker", "suit") for word in line) or not pile_in(line).cards:
        return False
    if all(word.means("suit", "trump", "stop") for word in line) and line[0].means("suit") and len(line) > 1:
        return not line[1].means("trump")  # 梅花主 names the trump
    if len(line) > 1 and line[0].means(*PLAY_VERBS) and line[1].means("colon"):
        return False
    return all(word.means(*_IN_A_LIST, "of", "and", "bomb", "stop") or word.ranks for word in line)


def columns_in(header: Sequence[Token]) -> list[Person]:
    """The four players at the end of a table's header row, if the line is one."""
    cells = _split_at(header, "pause")[-len(SEATS) :]
    people = [who(cell[0]) for cell in cells if len(cell) == 1 and cell[0].means("person")]
    has_cards = any(word.means("rank", "suit") for word in header)
    return people if len(set(people)) == len(SEATS) and not has_cards else []


def plays_in_columns(row: Clause, columns: Sequence[Person]) -> list[ToldPlay]:
    """Empty unless the row has a play for each column. Who led is in a cell of its own, or left to the referee."""
    cells = _split_at([word for word in row.tokens if not word.means(*MARKERS)], "pause")
    extra, cells = cells[: -len(SEATS)], cells[-len(SEATS) :]
    if len(cells) < len(SEATS) or not all(map(is_bare, cells)):
        return []
    plays = []
    for person, cell in zip(columns, cells, strict=True):
        clause = Clause(cell, row.sentence)
        plays.append(ToldPlay(clause, (person,), pile=pile_in(cell), kinds=clause.kinds, in_list=True))
    leaders = [who(word) for cell in extra for word in cell if word.person in columns]
    first = columns.index(leaders[0]) if leaders else 0
    plays = plays[first:] + plays[:first]
    plays[0].opens = True
    plays[0].kinds |= set() if leaders else {"in_columns"}
    return plays


def plays_in(line: Clause, is_among_tricks: bool, owed: int | None, inquiry: Inquiry) -> list[ToldPlay]:
    """`owed` is the size of the lead, where an unfinished trick is being told one play on each line."""
    tokens = [word for word in line.tokens if not word.means(*MARKERS, "colon", "stop")]
    whole = pile_in(tokens)
    pieces = _split_at(tokens, "pause")
    if len(pieces) == 1 and len(whole.cards) != owed and not line.has("throws"):
        pieces = _split_at(tokens, "listing")
        pieces = pieces if len(pieces) > 1 else _words(tokens)
        if len({len(pile_in(piece).cards) or 1 for piece in pieces}) > 1 or len(pieces) > len(SEATS):
            pieces = [tokens]
        elif len(pieces) > 1 and not is_among_tricks and len({card.suit for card in whole.cards}) == 1:
            answer = inquiry.doubt(line.span, "trick_or_throw", [_AS_A_TRICK, _AS_ONE_PLAY])
            pieces = [tokens] if answer == _AS_ONE_PLAY.value else pieces
    plays: list[ToldPlay] = []
    for piece in pieces:
        clause = Clause(piece, line.sentence)
        opens = len(pieces) > 1 and not plays
        plays.append(ToldPlay(clause, pile=pile_in(piece), kinds=clause.kinds, in_list=True, opens=opens))
    return plays


def _split_at(tokens: Sequence[Token], kind: str) -> list[list[Token]]:
    pieces: list[list[Token]] = [[]]
    for word in tokens:
        if word.means(kind):
            pieces.append([])
        else:
            pieces[-1].append(word)
    return [piece for piece in pieces if piece]


def _words(tokens: Sequence[Token]) -> list[list[Token]]:
    """Cut at the spaces, except after a word that is waiting for its cards."""
    pieces = [[tokens[0]]]
    for word in tokens[1:]:
        piece = pieces[-1]
        has_cards = any(each.ranks or each.means("named_joker") for each in piece)
        waits = (piece[-1].means(*_AWAITS_CARDS) and not has_cards and not piece[-1].means("small")) or word.means("of")
        if word.start > piece[-1].end and not waits and not piece[-1].means("of"):
            pieces.append([word])
        else:
            piece.append(word)
    return pieces
