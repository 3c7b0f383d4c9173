"""Cards, suits and games as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from replay.cards import (
    ANY_CARD,
    BIG_JOKER,
    DISCARD,
    LITTLE_JOKER,
    NO_TRUMP,
    RANKS,
    SMALL_CARD,
    SUIT_SYMBOLS,
    SUITS,
    TRUMP,
    Card,
)
from replay.formats.card_words import card_words
from replay.rules.options import Side

_NO_TRUMP_WORDS = {"NT", "NOTRUMP", "NOTRUMPS", "无主", "無主", "无将"}
_PASS_WORDS = {"PASS", "P", "不叫", "过", "不要", "不"}
_SIDE_WORDS: dict[str, Side] = {
    **dict.fromkeys(("banker", "庄家", "庄"), "banker"),
    **dict.fromkeys(("defenders", "闲家", "闲"), "defenders"),
}
# What a vague card may have in place of a suit, and in place of a rank.
_ROLES = {"主": TRUMP, "TRUMP": TRUMP, "T": TRUMP, "垫": DISCARD, "墊": DISCARD, "DISCARD": DISCARD, "O": DISCARD}
_BLANKS = {"_": ANY_CARD, "X": SMALL_CARD}
# Emoji selectors, zero-width characters and direction marks come along when text is copied from a chat.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))

# Unicode's playing cards: a row of sixteen for each suit, with a knight between the jack and the queen.
_PICTURE_ROWS = {"S": 0x1F0A0, "H": 0x1F0B0, "D": 0x1F0C0, "C": 0x1F0D0}
_PICTURE_COLUMNS = {"A": 1, **{str(pips): pips for pips in range(2, 11)}, "J": 11, "Q": 13, "K": 14}
CARD_OF_PICTURE: dict[str, Card] = {
    **{
        chr(row + column): suit + rank
        for suit, row in _PICTURE_ROWS.items()
        for rank, column in _PICTURE_COLUMNS.items()
    },
    "\U0001f0bf": BIG_JOKER,
    "\U0001f0cf": BIG_JOKER,
    "\U0001f0df": LITTLE_JOKER,
}


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of these words, the longest first."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


class _Grammar:
    """The patterns for one word of cards, in upper case."""

    def __init__(self) -> None:
        words = card_words()
        self.suits = {**words.suits, **{suit: suit for suit in SUITS}}
        self.whole_cards = {word.replace(" ", ""): joker for word, joker in words.jokers.items()} | CARD_OF_PICTURE
        # English ranks are never joined to a suit, or "kings" would be the king of spades.
        self.spelt_ranks = {word: rank for word, rank in words.ranks.items() if word.isascii() and len(word) > 1}
        self.ranks = {word: rank for word, rank in words.ranks.items() if word not in self.spelt_ranks}
        self.ranks |= {rank: rank for rank in RANKS}

        suit, whole, rank = any_of(self.suits), any_of(self.whole_cards), any_of(self.ranks)
        phrases = any_of(word for word in words.jokers if " " in word).replace(r"\ ", "[ -]")
        self.joker_phrase = re.compile(rf"\b(?:{phrases})\b", re.IGNORECASE)
        self.rank_or_blank = re.compile(f"{rank}|[X_]")
        self.ranks_only = re.compile(f"(?:{rank})+")
        self.suit_first = re.compile(f"(?P<whole>{whole})|(?P<suit>{suit})(?P<ranks>(?:{rank})+)")
        self.rank_first = re.compile(f"(?P<whole>{whole})|(?P<ranks>(?:{rank})+)(?P<suit>{suit})")
        # Blanks come last in a run: ♠Ax2 may mean two aces.
        run = f"(?:{rank})*[X_]+"
        self.vague_run = re.compile(run)
        self.vague = re.compile(
            f"(?P<whole>{whole})|(?P<suit>{suit})(?P<ranks>{run}|(?:{rank})+)"
            f"|(?P<role>{any_of(_ROLES)})(?P<blanks>[X_]+)"
        )
        self.vague_rank_first = re.compile(f"(?P<ranks>{run})(?P<suit>[{''.join(SUIT_SYMBOLS.values())}])")
        self.of_any_suit = re.compile(f"(?:_(?:{rank})+)+")

    def run_of(self, suit: str, ranks: str) -> list[Card]:
        return [suit + (self.ranks.get(rank) or _BLANKS[rank]) for rank in self.rank_or_blank.findall(ranks)]

    def named_cards(self, word: str) -> list[Card]:
        return self._cards(word, self.suit_first) or self._cards(word, self.rank_first)

    def vague_cards(self, as_typed: str) -> list[Card]:
        word = as_typed.upper()
        if re.fullmatch("[SHCDshcd][akqjt]+x+", as_typed):
            return []  # a name such as Dax
        if set(word) <= _BLANKS.keys():
            return self.run_of("", word)
        if self.of_any_suit.fullmatch(word):
            return self.run_of(ANY_CARD, word.replace("_", ""))
        if match := self.vague_rank_first.fullmatch(word):
            return self.run_of(self.suits[match["suit"]], match["ranks"])
        return self._cards(word, self.vague)

    def _cards(self, word: str, pattern: re.Pattern[str]) -> list[Card]:
        cards, position = [], 0
        while position < len(word):
            match = pattern.match(word, position)
            if not match:
                return []
            if match["whole"]:
                cards.append(self.whole_cards[match["whole"]])
            elif match["suit"]:
                cards += self.run_of(self.suits[match["suit"]], match["ranks"])
            else:
                cards += self.run_of(_ROLES[match["role"]], match["blanks"])
            position = match.end()
        return cards


_grammar = cache(_Grammar)


def plain(text: str) -> str:
    """Without full-width forms or invisible characters."""
    return text.strip() if text.isascii() else unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).strip()


def read_cards(text: str, *, vague: bool = False) -> tuple[list[Card], list[str]]:
    """The cards in a text, and the words that are no cards. With `vague`, ♠_, 主x and the like are cards too."""
    grammar = _grammar()
    words = _words_of(text, grammar)
    cards: list[Card] = []
    rejected = []
    open_suit = None  # "♠ A K" names its suit once

    def is_run(word: str) -> bool:
        return bool(grammar.ranks_only.fullmatch(word) or (vague and grammar.vague_run.fullmatch(word)))

    for index, word in enumerate(words):
        upper = word.upper()
        following = words[index + 1].upper() if index + 1 < len(words) else ""
        after_a_blank = bool(cards) and cards[-1][-1] in _BLANKS.values() and words[index - 1][-1] in "xX_"
        if upper in grammar.suits and is_run(following):
            open_suit = grammar.suits[upper]
        elif open_suit and is_run(upper) and not (after_a_blank and upper.strip("X_")):
            cards += grammar.run_of(open_suit, upper)
        elif found := grammar.named_cards(upper) or (grammar.vague_cards(word) if vague else []):
            cards += found
            open_suit = None
        else:
            rejected.append(word)
    return cards, rejected


def _words_of(text: str, grammar: _Grammar) -> list[str]:
    """With each phrase made one word: "red joker", "spade ace", "8899 of hearts"."""
    text = grammar.joker_phrase.sub(lambda phrase: re.sub("[ -]", "", phrase[0]), plain(text))
    words: list[str] = []
    for word in re.findall(r"[^\s,;、]+", text):
        upper, before = word.upper(), words[-1].upper() if words else ""
        if upper in grammar.spelt_ranks and before in grammar.suits:
            words[-1] += grammar.spelt_ranks[upper]
        elif upper in grammar.suits and before == "OF" and (ranks := _ranks_before_of(words, grammar)):
            words[-len(ranks) - 1 :] = [word + "".join(ranks)]
        else:
            words.append(word)
    return words


def _ranks_before_of(words: list[str], grammar: _Grammar) -> list[str]:
    ranks = []
    for index in range(len(words) - 2, -1, -1):
        rank = grammar.spelt_ranks.get(words[index].upper(), words[index].upper())
        if not grammar.ranks_only.fullmatch(rank):
            break
        ranks.append(rank)
    return ranks[::-1]


def is_rank_first(word: str) -> bool:
    """For a word of cards: 9♠, not ♠9."""
    return not _grammar().suit_first.match(word.upper())


def read_side(text: str) -> Side | None:
    return _SIDE_WORDS.get(plain(text).lower())


def read_trump(text: str) -> str | None:
    word = _squeezed(text)
    return NO_TRUMP if word in _NO_TRUMP_WORDS else _grammar().suits.get(word)


def read_rank(text: str) -> str | None:
    word = plain(text).upper().removeprefix("打").strip()
    return word if word in RANKS else card_words().ranks.get(word)


def read_number(text: str) -> int | None:
    match = re.fullmatch(
        r"[×x]?([+-]?[0-9]{1,9})(?:\.0+)?\s*(?:分|倍|points?|pts)?", plain(text).replace("−", "-"), re.IGNORECASE
    )
    return int(match[1]) if match else None


def is_pass(text: str) -> bool:
    return plain(text).upper() in _PASS_WORDS


def read_game(text: str) -> str | None:
    word = _squeezed(text).replace("雙", "双").replace("級", "级")
    return next((game for name, game in card_words().games.items() if _squeezed(name) == word), None)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]", "", plain(text).upper())


def card_hint(word: str) -> dict[str, str]:
    """A likely fix for a word that is no card, to be offered and never applied."""
    upper = plain(word).upper()
    mended = re.sub(r"(?<![0-9])1(?![0-9])", "A", re.sub("1O|IO|L0|(?<![0-9])0", "10", upper))
    mended = (
        mended.replace("11", "J")
        .replace("12", "Q")
        .replace("13", "K")
        .replace("黑挑", "黑桃")
        .replace("红挑", "红桃")
        .replace("方快", "方块")
    )
    if mended != upper and not read_cards(mended)[1]:
        return {"suggestion": mended}
    if "?" in upper and not read_cards(upper.replace("?", "_"), vague=True)[1]:
        return {"suggestion": upper.replace("?", "_")}
    if _grammar().ranks_only.fullmatch(upper):
        return {"suggestion": " / ".join(symbol + upper for symbol in SUIT_SYMBOLS.values())}
    return {}
