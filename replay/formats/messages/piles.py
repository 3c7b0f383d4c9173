"""Cards as they are told: 一对K, 黑桃10和Q, 两张小的, 四个6（草花两张，黑桃红桃各一张）, the 6 and 3 of hearts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from replay.cards import BIG_JOKER, DISCARD, JOKERS, LITTLE_JOKER, TRUMP
from replay.formats.messages.tokens import Token
from replay.record.parts import MOST_CARDS

_STARTS_CARDS = ("suit", "trump", "side", "rank", "number", "named_joker", "small")


class Told(NamedTuple):
    """What was said of one card. A joker is a `rank`; `part` counts the commas before it."""

    suit: str | None = None
    rank: str | None = None
    small: bool = False
    part: int = 0


class Pile(NamedTuple):
    """`fill` is what any further cards were, where no number was given. `stray` are figures that fit nowhere."""

    cards: tuple[Told, ...] = ()
    fill: Told | None = None
    stray: tuple[Token, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cards or self.fill)


@dataclass
class _Group:
    """The words said so far about the next few cards."""

    count: int | None = None
    pairs: int = 0
    small: bool = False
    is_any: bool = False
    suits: list[str] = field(default_factory=list)

    @property
    def size(self) -> int | None:
        return 2 * self.pairs * (self.count or 1) if self.pairs else self.count


def pile_in(tokens: Sequence[Token]) -> Pile:
    return _PileReader(tokens).read()


class _PileReader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._place = tokens, 0
        self._kinds = frozenset().union(*(word.kinds for word in tokens))
        self._groups: list[list[Told]] = []
        self._group = _Group()
        self._fill: Told | None = None
        self._stray: list[Token] = []
        self._suit: str | None = None  # the suit is named once
        self._part = 0

    def read(self) -> Pile:
        while self._place < len(self._tokens):
            word = self._tokens[self._place]
            self._place += 1
            self._take(word)
        self._close()
        cards = [card for group in _described_once(self._groups, "among" in self._kinds) for card in group]
        fill = self._fill
        if "no_points" in self._kinds:
            cards = [card._replace(small=card.rank is None) for card in cards]
            fill = (fill or Told())._replace(small=True)
        if (
            "tractor" in self._kinds
            and all(card.rank for card in cards)
            and len(set(_ranks_of(cards))) == len(cards) > 1
        ):
            cards = [card for card in cards for _ in range(2)]  # 黑桃78连对
        return Pile(tuple(cards), fill, tuple(self._stray))

    def _ahead(self, steps: int = 0) -> Token | None:
        place = self._place + steps
        return self._tokens[place] if place < len(self._tokens) else None

    def _take(self, word: Token) -> None:
        group = self._group
        if word.means("suit", "trump", "side"):
            suit = word.value or (TRUMP if word.means("trump") else DISCARD)
            describes_one_card = group.suits in ([TRUMP], [DISCARD]) and word.means("suit")  # 一张副牌梅花3
            if describes_one_card:
                group.suits.clear()
            elif group.suits and (group.size or group.small):
                self._close()
            self._group.suits.append(suit)
        elif word.ranks:
            self._take_ranks(word)
        elif word.means("named_joker", "both_jokers"):
            self._take_jokers([word.value] if word.value else [BIG_JOKER, LITTLE_JOKER])
        elif word.means("all_jokers") and self._kinds.isdisjoint(("named_joker", "both_jokers")):
            self._take_jokers([BIG_JOKER, BIG_JOKER, LITTLE_JOKER, LITTLE_JOKER])
        elif word.means("count", "pairs", "pair"):
            self._take_count(word)
        elif word.means("small"):
            group.small = True
        elif word.means("any_card") or (word.means("points") and "no_points" not in self._kinds):
            group.is_any = True
        elif word.means("number", "amount") and word.number != 1:
            self._stray.append(word)
        elif word.means("pause"):
            self._part += 1
            if group.size or group.small:
                self._close()

    def _take_count(self, word: Token) -> None:
        group, after = self._group, self._ahead()
        is_a_heading = after and (after.means("colon") or (after.means("pause") and (word.number or 0) > 4))
        if is_a_heading and word.means("count") and not group.suits:
            return  # 底牌八张： is a heading
        count = word.number if word.means("count") else None
        pairs = 0 if word.means("count") else word.number or 1
        previous = self._tokens[self._place - 2] if self._place > 1 else None
        follows_cards = bool(previous and (previous.ranks or previous.means("named_joker")))
        leans_back = previous and previous.end == word.start and (after is None or after.start > word.end)
        opens_cards = after is not None and after.means(*_STARTS_CARDS, "any_card", "of", "filler", "no_points")
        if follows_cards and self._groups and (leans_back or not opens_cards):
            last = self._groups[-1]
            size = count or 2 * pairs
            only_counts_them = len(last) > 1 or sum(map(len, self._groups)) == size
            if not only_counts_them:
                last *= size
            return
        if group.size and not (group.count and pairs and not group.suits):
            self._close()
        self._group.count = count or self._group.count
        self._group.pairs = pairs

    def _take_ranks(self, word: Token) -> None:
        group, runs = self._group, [word.ranks]
        while (after := self._ahead()) is not None:
            skipped = int(after.means("listing", "and", "sign") or (after.means("pause") and self._suit_comes_last()))
            run = self._ahead(skipped)
            if run is None or not run.ranks:
                break
            runs.append(run.ranks)
            self._place += skipped + 1
        suit_after = self._ahead(1)
        if after and after.means("of") and suit_after and suit_after.means("suit", "trump"):
            group.suits = [suit_after.value or TRUMP]
            self._place += 2
        elif group.suits:
            self._suit = group.suits[-1]
        ranks = [rank for run in runs for rank in run]
        if len(group.suits) > 1 and len(ranks) == 1 and group.size in (None, len(group.suits)):
            self._add([Told(suit, ranks[0]) for suit in group.suits])  # 黑桃梅花俩K
            return
        suit = group.suits[-1] if group.suits else self._suit
        if suit and group.suits and (group.count or 0) > 2 and not group.pairs:
            group.count = None  # no deck has three of one card, so it counts the whole list
        if group.size and group.size > 2 and not group.suits and not group.pairs:
            suit = None  # 黑桃A带四个2
        self._add([Told(suit, rank) for rank in _repeated(ranks, group)])

    def _suit_comes_last(self) -> bool:
        """`3, 6, 8 of hearts`."""
        ahead = self._tokens[self._place : self._place + 2 * MOST_CARDS]
        beyond = next((word for word in ahead if not word.ranks and not word.means("pause", "and")), None)
        return beyond is not None and beyond.means("of")

    def _take_jokers(self, jokers: list[str]) -> None:
        self._suit = None
        self._add([Told(None, joker) for joker in _repeated(jokers, self._group)])

    def _add(self, cards: list[Told]) -> None:
        self._groups.append([card._replace(part=self._part) for card in cards])
        self._group = _Group()

    def _close(self) -> None:
        """Cards with no rank."""
        group = self._group
        suits: list[str | None] = [*group.suits] or [None]
        if len(suits) > 1:
            each = 1 if group.size in (None, len(suits)) else group.size or 1
            self._add([Told(suit, None, group.small) for suit in suits for _ in range(each)])
        elif group.size:
            self._suit = suits[0]
            self._add([Told(suits[0], None, group.small)] * group.size)
        elif group.suits and self._groups and any(_lacks_a_suit(card) for card in self._groups[0]):
            self._add([Told(suits[0])])
        elif group.suits or group.small or group.is_any:
            self._fill = Told(suits[0] or (self._fill and self._fill.suit), None, group.small)
        self._group = _Group()


def _repeated(ranks: list[str], group: _Group) -> list[str]:
    size = group.size
    if size is None or (size <= len(ranks) and not (group.pairs and ranks[0] != ranks[1])):
        return ranks
    if size == 2 * len(ranks) and (group.pairs or len(ranks) > 1):
        return [rank for rank in ranks for _ in range(2)]
    return [ranks[0]] * size + ranks[1:]


def _ranks_of(cards: list[Told]) -> list[str]:
    return sorted(card.rank or "" for card in cards)


def _lacks_a_suit(card: Told) -> bool:
    return card.suit is None and card.rank is not None and card.rank not in JOKERS


def _described_once(groups: list[list[Told]], among: bool) -> list[list[Told]]:
    """Cards are often told twice, first roughly and then one by one."""
    *listed, last = groups or [[]]
    if set(last) <= {Told(part=card.part) for card in last} and len(last) == sum(map(len, listed)) > 1:
        return listed  # 把红桃A和黑桃A当一对出
    cards = [card for group in groups for card in group]
    last_unranked = max((place for place, card in enumerate(cards) if not card.rank), default=-1)
    start = 0  # of the cards that come later
    for index, rough in enumerate(groups):
        start += len(rough)
        later, detail = len(cards) - start, cards[start : start + len(rough)]
        merged = None
        if all(map(_lacks_a_suit, rough)) and len(detail) == len(rough):
            if all(card.suit for card in detail) and _ranks_of(detail) == _ranks_of(rough):
                merged = detail
            elif all(card.suit and card.rank in (None, rough[0].rank) for card in detail):
                merged = [one._replace(suit=card.suit) for one, card in zip(rough, detail, strict=True)]
        elif later and all(card.rank is None for card in rough) and last_unranked < start:
            is_told_again = later == len(rough) and (len(rough) > 1 or rough[0].suit in (None, TRUMP))
            if is_told_again or (among and later < len(rough)):
                merged = [*detail, *rough[later:]]
        if merged:
            rest = cards[start + len(rough) :]
            return [*groups[:index], [card._replace(part=rough[0].part) for card in merged], rest]
    return groups
