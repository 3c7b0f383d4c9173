"""Cuts a line into words, numbers and cards."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from replay.cards import RANKS, SUITS
from replay.formats.card_words import card_words
from replay.formats.messages.numerals import ENGLISH, NUMERAL, ORDINALS, PLURAL_RANKS, value_of
from replay.formats.messages.vocabulary import NOT_A_DIAMOND, any_of, listed, meanings

ME, BANKER = "@me", "@banker"


class Person(NamedTuple):
    """The seat `offset` places after a name, a compass point, `ME` or `BANKER`."""

    anchor: str
    offset: int = 0


TELLER = Person(ME)


class Token(NamedTuple):
    """`value` is a suit, a joker or a name; `ranks` are what it would be if it were cards."""

    kinds: frozenset[str]
    start: int
    end: int
    value: str = ""
    number: int | None = None
    ranks: tuple[str, ...] = ()
    person: Person | None = None

    def means(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def as_kind(self, *kinds: str) -> "Token":
        return self._replace(kinds=frozenset(kinds), ranks=())


def token(kind: str, start: int, end: int) -> Token:
    return Token(frozenset([kind]), start, end)


_SPOKEN_RANKS = {word.lower(): rank for word, rank in card_words().ranks.items() if not word.isascii()}
_DICTATED = dict(zip("二三四五六七八九十", RANKS, strict=False))
_RANK_NAMED = {rank.lower(): rank for rank in RANKS} | {"t": "10"} | _SPOKEN_RANKS | _DICTATED
_SPOKEN = "|".join(sorted(_SPOKEN_RANKS, key=len, reverse=True))
_NOT_COUNTING = "(?![张个家分])"
_WRITTEN_RUN = rf"(?:{_SPOKEN}|(?:10|[2-9]){_NOT_COUNTING}|[jqkat])+(?![0-9a-z])"
_DICTATED_RUN = rf"(?:{_SPOKEN}|[二三四五六七八九十]{_NOT_COUNTING})+"
_ONE_RANK = re.compile(f"{_SPOKEN}|10|.")
_RANK_RUN = re.compile(f"{_WRITTEN_RUN}|{_DICTATED_RUN}")
_SUIT_OF_SIGN = {**card_words().suits, **{suit.lower(): suit for suit in SUITS}}
_SIGN = "[♠♥♣♦♤♡♧♢❤]"
_RANKS_FIRST = re.compile(rf"(?<![0-9a-z打])(?<!{_SIGN})(?:(?:10|[2-9jqkat])+(?:{_SIGN}|[shcd]))+(?![0-9a-z主])")
_LETTER_FIRST = re.compile(r"(?<![0-9A-Za-z])(?:[SHCD](?:10|[2-9JQKAT])+)+(?![0-9A-Za-z])")
_ENGLISH_WORDS = ("as", "ah", "ad", "ts", "th", "ads", "ats", "tas", "ash", "at", "ta", "tat", "t", "a")
_PUNCTUATION = {"pause": ",;|/", "stop": "。.!…~", "colon": ":=", "listing": "、+", "arrow": "→>"}
_BEFORE_A_PLURAL = re.compile(
    r"(?:\bon|playing|level|two|three|four|five|both|pair of|spade|heart|club|diamond|trump) $"
)
_PLURAL = re.compile("(10|[2-9jqka])'?s(?![a-z0-9])")
_FIRST_EMOJI = 0x1F300
_STICKER = re.compile(r"\[[^\W0-9]{1,8}(?: ?[0-9]{1,3}[\"'秒s]{0,2})?\]")


@cache
def _counting_patterns() -> list[tuple[re.Pattern[str], str]]:
    """Phrases built round a number, each with the kind of token that it makes."""
    unit = any_of(listed("order_of_tricks", "trick_unit"))
    number = f"(?P<number>{NUMERAL})"
    english = f"(?P<number>[0-9]{{1,2}}|{any_of(ENGLISH)})"
    patterns = {
        rf"第? ?{NUMERAL} ?{unit}? ?[到至~-] ?第? ?{number} ?{unit}": "tricks",
        r"tricks [0-9]{1,2} ?(?:-|to) ?[0-9]{1,2}": "tricks",
        rf"前{number}{unit}": "first_tricks",
        rf"倒数第?{number}(?:{unit}|张)": "from_end",
        rf"(?P<number>{any_of(ORDINALS)})[- ](?:to[- ])?last(?: {unit})?": "from_end",
        rf"最后的?{number}{unit}": "last_tricks",
        rf"last {english} {unit}": "last_tricks",
        rf"最后(?:还?剩下?)?{number}张牌?": "last_cards",
        rf"(?:还|只|就)?剩下?(?:最后)?{number}张牌?(?=的?时)": "last_cards time_left",
        rf"到(?:最后|只?剩下?){number}张牌?": "last_cards time_left",
        rf"(?:还|只|就)?剩下?(?:最后)?{number}{unit}": "last_tricks time_left",
        rf"(?:last|final) {english} cards": "last_cards",
        rf"with {english} cards? (?:left|to go|remaining|each)(?: each)?": "last_cards time_left",
        rf"with {english} tricks? (?:left|to go|remaining)": "last_tricks time_left",
        rf"第 ?{number} ?(?:{unit}|下(?![家手]))": "trick",
        rf"(?m:^)(?P<number>[二三四五六七八九十]){unit}(?=[:,我他东南西北甲乙丙丁老小阿庄上对]|下家)": "trick",
        r"(?m:^)(?P<number>[0-9]{1,2})(?:st|nd|rd|th)(?=:)": "trick",
        rf"(?<![a-z])(?:trick|round|t|r) ?#?{english}(?![0-9a-z])": "trick",
        rf"(?P<number>{any_of(ORDINALS)}) {unit}": "trick",
        rf"(?P<number>[0-9]{{1,2}})(?:st|nd|rd|th) {unit}": "trick",
        rf"{number} ?(?:分(?!钟)|points?|pts?)": "amount",
        rf"[隔过]了?[好几数一两二三四五六七八九十0-9]{{1,3}}{unit}": "later",
        r"([一-鿿])[不没]\1": "ask",
        rf"(?:[×x*乘]|乘以|翻) ?{number}(?![0-9])倍?": "figure multiplier",
        rf"{number} ?(?:倍|times(?![a-z]))": "figure multiplier",
        rf"times {english}(?![0-9a-z])": "figure multiplier",
        rf"差{NUMERAL}分": "figure",
        rf"{NUMERAL} ?{any_of(listed('order_of_tricks', 'other_unit'))}": "figure",
        rf"(?![0-9]+圈){NUMERAL}(?:[轮墩手圈把]|个人|个闲家?)|[0-9]{{1,2}}:[0-9]{{2}}": "figure",
        rf"{number} ?(?:[张个只根支]|cards?(?![a-z]))": "count",
        r"(?P<number>[两俩仨])": "count",
        rf"(?P<number>[一两二三四五六])个?连?对(?![家门面手]|方{NOT_A_DIAMOND})[子儿]?": "pairs",
        rf"(?P<number>[0-9]{{1,4}}(?![0-9])|(?![0-9]){NUMERAL}|{any_of(ENGLISH.keys() - {'one'})})": "number",
    }
    return [(re.compile(pattern), kind) for pattern, kind in patterns.items()]


@cache
def _words_by_initial() -> dict[str, re.Pattern[str]]:
    groups: dict[str, list[str]] = {}
    for word in (*meanings(), *PLURAL_RANKS):
        groups.setdefault(word[0], []).append(word)
    return {initial: re.compile(any_of(words)) for initial, words in groups.items()}


def ranks_in(run: str) -> tuple[str, ...]:
    return tuple(_RANK_NAMED[rank] for rank in _ONE_RANK.findall(run))


class Lexer:
    """`fixed` has the tokens that were found beforehand, such as names, by where they start."""

    def __init__(self, text: str, fixed: Mapping[int, Token]) -> None:
        self._text, self._lower, self._fixed = text, text.lower(), fixed

    def tokens(self, start: int, end: int) -> list[Token]:
        found: list[Token] = []
        place = start
        while place < end:
            if self._text[place].isspace():
                place += 1
                continue
            previous = found[-1] if found and found[-1].end == place else None
            new = self._tokens_at(place, self._limit(place, end), previous)
            place = new[-1].end
            if previous and previous.means("unknown") and new[0].means("unknown"):
                new = [found.pop()._replace(end=place)]
            found += new
        return [each for each in found if not each.means("particle")]

    def _limit(self, place: int, end: int) -> int:
        """No word runs on into a name."""
        ahead = range(place + 1, min(end, place + 8))
        return next((later for later in ahead if later in self._fixed), end)

    def _tokens_at(self, place: int, end: int, previous: Token | None) -> list[Token]:
        if place in self._fixed:
            return [self._fixed[place]]
        plural = _PLURAL.match(self._lower, place, end)
        if plural and _BEFORE_A_PLURAL.search(self._lower, max(0, place - 10), place):  # on 10s, a pair of Ks
            return [token("rank", place, plural.end())._replace(ranks=ranks_in(plural[1]))]
        if cards := list(self._short_cards(place, end)):
            return cards
        ranks = self._ranks(place, end, previous)
        if ranks and previous and previous.means("suit"):
            return [ranks]
        counted = list(self._counted(place, end))
        # Of two readings of one length, the earlier here wins: 三圈 is three tricks before it is a 3 and a queen.
        figures = [each for each in counted if each.means("trick", "figure")]
        found = [each for each in (self._word(place, end), *figures, ranks, *counted) if each]
        return [max(found, key=lambda each: each.end) if found else self._other(place, end)]

    def _short_cards(self, place: int, end: int) -> Iterator[Token]:
        """Cards such as 9♦, Qh and SA, as a suit and then its ranks."""
        if found := _LETTER_FIRST.match(self._text, place, end):
            parts = re.finditer(r"(?P<suit>[shcd])(?P<ranks>[^shcd]+)", found[0].lower())
        elif (found := _RANKS_FIRST.match(self._lower, place, end)) and not self._is_english(found):
            parts = re.finditer(rf"(?P<ranks>[0-9jqkat]+)(?P<suit>{_SIGN}|[shcd])", found[0])
        else:
            return
        for part in parts:
            start, stop = place + part.start(), place + part.end()
            yield token("suit", start, stop)._replace(value=_SUIT_OF_SIGN[part["suit"]])
            yield token("rank", start, stop)._replace(ranks=ranks_in(part["ranks"]))

    def _is_english(self, found: re.Match[str]) -> bool:
        """`As` and `A` are cards unless a sentence goes on from them; `as` and `a` never are."""
        written = self._text[found.start() : found.end()]
        has_a_small_t = "t" in written and written.isalpha()  # thats, hats
        around = self._text[max(0, found.start() - 2) : found.end() + 2]
        if written in ("j", "q", "k") and around.isascii() and not re.search("[0-9]| o$", around):
            return True
        if found[0] not in _ENGLISH_WORDS:
            return has_a_small_t and written.isascii()
        before = self._text[max(0, found.start() - 3) : found.start()]
        if self._text[found.start()].islower():
            return before[-1:].isascii()
        opens_sentence = not before.strip() or "\n" in before or before.strip()[-1] in ".!?"
        goes_on = re.match(r" (?!of )[a-zI]+\b", self._text[found.end() : found.end() + 20])
        return opens_sentence and bool(goes_on)

    def _ranks(self, place: int, end: int, previous: Token | None) -> Token | None:
        """Figures alone are left to be a number, unless they are joined to a word for cards."""
        found = _RANK_RUN.match(self._lower, place, end)
        if not found or self._is_english(found):
            return None
        ranks = ranks_in(found[0])
        joined = previous and previous.means("suit", "pair", "pairs", "count", "rank")
        joined = joined or (previous and previous.means("trump", "side", "draws") and len(set(ranks)) == 1)
        has_letters = any(not rank.isdigit() for rank in ranks)
        if joined or has_letters or len(found[0]) > 4:
            return token("rank", place, found.end())._replace(ranks=ranks)
        return None

    def _word(self, place: int, end: int) -> Token | None:
        pattern = _words_by_initial().get(self._lower[place])
        found = pattern.match(self._lower, place, end) if pattern else None
        if found is None:
            return None
        if found[0] in PLURAL_RANKS:
            return token("rank", place, found.end())._replace(ranks=(PLURAL_RANKS[found[0]],))
        kinds, value = meanings()[found[0]]
        word = Token(kinds, place, found.end(), value)
        if word.means("rank"):
            return word._replace(ranks=(value,))
        # The capital letter is the ace; `_ranks` has already passed over the article.
        is_an_ace = self._text[place : found.end()] == "A" and not self._is_english(found)
        return None if is_an_ace or (found[0] == "a" and not self._text[place - 1].isascii()) else word

    def _counted(self, place: int, end: int) -> Iterator[Token]:
        for pattern, kind in _counting_patterns():
            if found := pattern.match(self._lower, place, end):
                numeral = found.groupdict().get("number")
                counted = Token(
                    frozenset(kind.split()), place, found.end(), number=value_of(numeral) if numeral else None
                )
                yield counted._replace(ranks=_ranks_of_number(found[0])) if kind == "number" else counted

    def _other(self, place: int, end: int) -> Token:
        character = self._lower[place]
        if sticker := _STICKER.match(self._lower, place, end):
            return token("pause", place, sticker.end())
        for kind, signs in _PUNCTUATION.items():
            if character in signs:
                return token(kind, place, place + 1)
        if ord(character) >= _FIRST_EMOJI:
            return token("pause", place, place + 1)
        if not character.isalnum():
            return token("sign", place, place + 1)
        word = re.compile("[a-z0-9']+").match(self._lower, place, end)
        return token("unknown", place, word.end() if word else place + 1)


def _ranks_of_number(text: str) -> tuple[str, ...]:
    if text in ENGLISH:
        text = str(ENGLISH[text])
    is_a_run = re.fullmatch("(?:10|[2-9])+|[二三四五六七八九十]", text)
    return ranks_in(text) if is_a_run else ()
