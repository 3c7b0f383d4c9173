"""Cards, suits and games as people write them."""

import re
import unicodedata

from replay.cards import BIG_JOKER, LITTLE_JOKER, NO_TRUMP, RANKS, SUIT_SYMBOLS, Card
from replay.locales import both_languages
from replay.rules.presets import GAMES

_SUIT_WORDS = {
    "S": "♠ ♤ 黑桃 葵扇 黑 spades spade",
    "H": "♥ ♡ ❤ 红桃 红心 紅桃 紅心 红 hearts heart",
    "C": "♣ ♧ 梅花 草花 梅 草 clubs club",
    "D": "♦ ♢ 方块 方片 方塊 方砖 方 diamonds diamond",
}
_SUIT_NAMED = {word.upper(): suit for suit, words in _SUIT_WORDS.items() for word in (*words.split(), suit)}
_JOKER_NAMED = {
    word: joker
    for joker, words in ((BIG_JOKER, "BJ 大王 大鬼 大猫"), (LITTLE_JOKER, "LJ 小王 小鬼 小猫"))
    for word in words.split()
}
_RANK_NAMED = {"T": "10", "勾": "J", "钩": "J", "圈": "Q", "老K": "K", "尖": "A"}
_NO_TRUMP_WORDS = {"NT", "NOTRUMP", "NOTRUMPS", "无主", "無主", "无将"}
_PASS_WORDS = {"PASS", "P", "不叫", "过", "不要", "不"}


def _any_of(words: dict[str, str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_SUIT, _JOKER, _RANK = _any_of(_SUIT_NAMED), _any_of(_JOKER_NAMED), f"10|[2-9JQKA]|{_any_of(_RANK_NAMED)}"
_SUIT_FIRST = re.compile(rf"(?P<joker>{_JOKER})|(?P<suit>{_SUIT})(?P<ranks>(?:{_RANK})+)")
_RANK_FIRST = re.compile(rf"(?P<joker>{_JOKER})|(?P<ranks>(?:{_RANK})+)(?P<suit>{_SUIT})")
_RANKS_ONLY = re.compile(f"(?:{_RANK})+")
# Emoji selectors, zero-width characters and direction marks come along when text is copied from a chat.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


def plain(text: str) -> str:
    """Without full-width forms or invisible characters."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).strip()


def read_cards(text: str) -> tuple[list[Card], list[str]]:
    """The cards in a text, and the words that are no cards."""
    words = [word for word in re.split(r"[\s,;、]+", plain(text)) if word]
    cards: list[Card] = []
    rejected = []
    open_suit = None  # "♠ A K" names its suit once
    for index, word in enumerate(words):
        upper = word.upper()
        if upper in _SUIT_NAMED and index + 1 < len(words) and _RANKS_ONLY.fullmatch(words[index + 1].upper()):
            open_suit = _SUIT_NAMED[upper]
        elif open_suit and _RANKS_ONLY.fullmatch(upper):
            cards += _cards_in(open_suit + upper, _SUIT_FIRST)
        elif found := _cards_in(upper, _SUIT_FIRST) or _cards_in(upper, _RANK_FIRST):
            cards += found
            open_suit = None
        else:
            rejected.append(word)
    return cards, rejected


def _cards_in(word: str, pattern: re.Pattern[str]) -> list[Card]:
    cards, position = [], 0
    while position < len(word):
        match = pattern.match(word, position)
        if not match:
            return []
        if match["joker"]:
            cards.append(_JOKER_NAMED[match["joker"]])
        else:
            cards += [
                _SUIT_NAMED[match["suit"]] + _RANK_NAMED.get(rank, rank) for rank in re.findall(_RANK, match["ranks"])
            ]
        position = match.end()
    return cards


def read_trump(text: str) -> str | None:
    word = re.sub(r"[\s_-]", "", plain(text).upper())
    return NO_TRUMP if word in _NO_TRUMP_WORDS else _SUIT_NAMED.get(word)


def read_rank(text: str) -> str | None:
    rank = plain(text).upper().removeprefix("打").replace("T", "10")
    return rank if rank in RANKS else None


def read_number(text: str) -> int | None:
    match = re.fullmatch(
        r"[×x]?([+-]?[0-9]{1,9})(?:\.0+)?\s*(?:分|倍|points?|pts)?", plain(text).replace("−", "-"), re.IGNORECASE
    )
    return int(match[1]) if match else None


def is_pass(text: str) -> bool:
    return plain(text).upper() in _PASS_WORDS


def read_game(text: str) -> str | None:
    word = re.sub(r"[\s_-]", "", plain(text).lower()).replace("雙", "双").replace("級", "级")
    named = (game for game in GAMES if word in (game.replace("-", ""), both_languages(f"game.{game}")[0]))
    return next(named, None)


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
    if _RANKS_ONLY.fullmatch(upper):
        return {"suggestion": " / ".join(symbol + upper for symbol in SUIT_SYMBOLS.values())}
    return {}
