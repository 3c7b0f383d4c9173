"""Finds the game's name and the players' nicknames, which no list of words can hold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from replay.formats.card_words import card_words
from replay.formats.messages.chat import Chat
from replay.formats.messages.numerals import value_of
from replay.formats.messages.tokens import Lexer, Token, token
from replay.formats.messages.vocabulary import any_of, listed, meanings

_HAN = "[一-鿿]"
_CARD_WORDS = ("suit", "rank", "named_joker", "pair", "pairs", "count", "small", "trump", "number")
_VERBS = ("leads", "plays", "follows", "discards", "ruffs", "draws", "throws", "bid", "sits", "banker", "holds")
_BEFORE_A_SUBJECT = ("pause", "stop", "listing", "colon", "then", "trick", "last_trick", "finally", "passive", "order")
PEOPLE = ("me", "you", "he", "next", "opposite", "previous", "banker", "east", "south", "west", "north", "nickname")
_COMPASS_LETTERS = {"E": "east", "S": "south", "W": "west", "N": "north"}
_SEAT_NUMBER = re.compile(r"(?<![月至到])(?P<zh>[1-4一二三四])号位?|(?<![a-z])(?:seat|player|p) ?(?P<en>[1-4])\b", re.I)
_LONGEST_NICKNAME = 3


def games_named(chat: Chat) -> list[Token]:
    """Where a game is named. A name that is also a term, like 拖拉机, counts only as the first and only one."""
    game_of = {word.lower(): game for word, game in card_words().games.items()}
    sure, doubtful = [], []
    for found in re.finditer(any_of(game_of), chat.text.lower()):
        named = token("game", *found.span())._replace(value=game_of[found[0]])
        if found[0].endswith(("分", "points")):
            before = chat.text[max(0, found.start() - 2) : found.start()]
            if re.search(r"(?i)^$|g $|y $|[\n打玩【\[]的?$", before):
                doubtful.append(named)
        elif found[0] in meanings():
            doubtful.append(named)
        else:
            sure.append(named)
    first = [
        named for named in doubtful[:1] if not sure or (named.start < sure[0].start and named.value == sure[0].value)
    ]
    return first + sure


def nicknames(chat: Chat, games: Sequence[Token], has_jokers: bool) -> dict[int, Token]:
    """Every place where a name stands, by where it starts."""
    names = {line.sender for line in chat.lines if line.sender}
    names |= set(_listed_players(chat.text)) | set(_by_their_form(chat.text))
    names |= {name for name in listed("names", "doubtful") if _is_used_as_a_name(name, chat.text, has_jokers)}
    fixed = {game.start: game for game in games}
    lexer = Lexer(chat.text, _places(chat.text, names, has_jokers) | fixed)
    lines = [lexer.tokens(line.start, line.end) for line in chat.lines]
    guesses = Counter(guess for tokens in lines for guess in _unknown_subjects(chat.text, tokens))
    repeated = Counter(word for tokens in lines for word in _words_before_a_play(chat.text, tokens))
    names |= {word for word, count in repeated.items() if count > 1 and not any(word in each for each in guesses)}
    # One stray word before a card is likelier an adverb than the only name in the message.
    is_told_by_names = len(names) + len(guesses) > 1
    names |= {guess for guess, count in guesses.items() if count > 1 or is_told_by_names or guess.isascii()}
    names |= set(re.findall("闲[1-3一二三](?![0-9十分张家])", chat.text))
    return _places(chat.text, names, has_jokers) | _compass_letters(chat.text) | _seat_numbers(chat.text)


def _seat_numbers(text: str) -> dict[int, Token]:
    """3号 and 3号位 are one player."""
    seats = list(_SEAT_NUMBER.finditer(text))
    numbers = [value_of(found["zh"] or found["en"]) for found in seats]
    if len(set(numbers)) < 2:
        return {}
    form = "{}号" if seats[0]["zh"] else "Seat {}"
    named = zip(seats, numbers, strict=True)
    return {found.start(): token("nickname", *found.span())._replace(value=form.format(n)) for found, n in named}


def _compass_letters(text: str) -> dict[int, Token]:
    letters = list(re.finditer(r"(?<![\w'])[ESWN](?![\w'])", text))
    if len({found[0] for found in letters}) < len(_COMPASS_LETTERS) - 1:
        return {}
    return {found.start(): token(_COMPASS_LETTERS[found[0]], *found.span()) for found in letters}


def _listed_players(text: str) -> list[str]:
    found = re.search(r"(?im)^(?:players|玩家) *:(.{1,100})$", text)
    names = re.findall(r"\w+", found[1]) if found else []
    return [name for name in names if name.lower() not in meanings() or (len(name) == 1 and name.isascii())]


def _by_their_form(text: str) -> Iterator[str]:
    surname = any_of(listed("names", "surname"))
    suffix = any_of(listed("names", "suffix"))
    forms = (
        f"(?:{surname}|[王张]){suffix}(?![共分])",
        any_of(listed("names", "any_prefix")) + _HAN,
        any_of(listed("names", "surname_prefix")) + surname,
        f"{_HAN}[哥姐妹叔婶嫂]",
        f"小(?![{_initials()}]){_HAN}",
    )
    for found in re.finditer("|".join(forms), text):
        name = found[0]
        starts_with_a_word = name[0] in meanings() and name[0] not in "小大"
        goes_on_as_a_word = text[found.end() - 1 : found.end() + 1] in meanings()
        is_a_word = name in meanings() or name in listed("names", "not_a_name")
        if not (is_a_word or starts_with_a_word or (goes_on_as_a_word and name[0] in "小大")):
            yield name


def _initials() -> str:
    """The characters that begin a known word, or a number."""
    return "".join(sorted({word[0] for word in meanings() if word[0].isalpha()})) + "二三四五六七八九十两王勾钩圈尖"


def _is_used_as_a_name(name: str, text: str, has_jokers: bool) -> bool:
    if name.endswith("王") and not has_jokers:
        return name in text and name != "大王"
    acts = rf"{name}(?:[坐当的是]?庄|[叫喊说]|[0-9]{{2}}分?的|[上下对]家)"
    plays = rf"(?:^|[,。;:\s]){name}(?:先?[出跟垫甩]|:)"
    names_a_suit = rf"(?:^|[,。;]){name} ?(?:[♠♥♣♦]|黑桃|红桃|梅花|方[块片])"
    return bool(re.search(f"{acts}|{plays}", text) or (name[-1] not in "王毛" and re.search(names_a_suit, text)))


def _places(text: str, names: set[str], has_jokers: bool) -> dict[int, Token]:
    places = {}
    patterns = (
        rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z])" if name.isascii() else re.escape(name) for name in names
    )
    for found in re.finditer("|".join(sorted(patterns, key=len, reverse=True)) or "(?!)", text):
        could_be_a_card = found[0] == "A" or (has_jokers and found[0][-1] in "王毛" and found[0].lower() in meanings())
        if not could_be_a_card or _stands_as_a_subject(text, found):
            places[found.start()] = token("nickname", *found.span())
    return places


def _stands_as_a_subject(text: str, found: re.Match[str]) -> bool:
    before = text[max(0, found.start() - 12) : found.start()]
    after = text[found.end() : found.end() + 2]
    opens = re.search(r"(?:^|[\n,。;|、]|[轮手圈]:?|players:|banker:|玩家:|庄家:|然后|接着|是|和)[- ]*$", before)
    return bool(opens or re.match("[坐当的]?庄|[出跟垫甩叫]", after))


def _unknown_subjects(text: str, tokens: Sequence[Token]) -> Iterator[str]:
    """Unknown words that stand where a player's name would."""
    for index, first in enumerate(tokens):
        word = text[first.start : first.end]
        if first.means("unknown") and word.isascii():
            following = tokens[index + 1 : index + 2]
            if re.fullmatch("[A-Z][a-z]+", word) and text.count(word) > 1 and word.lower() not in text:
                yield word
                continue
            if re.fullmatch("[A-Z][a-z]+(?:'s)?", word) and any(
                each.means(*_CARD_WORDS, *_VERBS, "is", "colon", "wins") for each in following
            ):
                yield word.removesuffix("'s")
            continue
        name = _beside_a_name(text, tokens, index) if first.means("unknown") else None
        if name is None and _opens_a_clause(text, tokens, index):
            name = _name_at(text, tokens[index : index + 6])
        if name:
            yield name


def _words_before_a_play(text: str, tokens: Sequence[Token]) -> Iterator[str]:
    """Two characters, one of them unknown, between the end of one play and the start of the next."""
    starts = {word.start: word for word in tokens}
    for previous, word in zip([None, *tokens], tokens, strict=False):
        pair, after = text[word.start : word.start + 2], starts.get(word.start + 2)
        follows_a_play = previous is None or bool(previous.ranks) or previous.means(*_BEFORE_A_SUBJECT)
        own = [each for place in (word.start, word.start + 1) if (each := starts.get(place))]
        is_strange = any(each.means("unknown") for each in own) and not any(each.means(*PEOPLE) for each in own)
        if follows_a_play and is_strange and after and after.means("suit", *_VERBS) and re.fullmatch(_HAN * 2, pair):
            yield pair


def _beside_a_name(text: str, tokens: Sequence[Token], index: int) -> str | None:
    """A word of its own in a row of names, after a seat, or alone before a colon."""
    word = tokens[index]
    if not re.fullmatch(f"{_HAN}{{2,{_LONGEST_NICKNAME}}}", text[word.start : word.end]):
        return None
    before = [each for each in tokens[max(0, index - 2) : index] if not each.means("listing", "arrow", "is")]
    after = tokens[index + 1 : index + 2]
    stands_alone = not text[word.end : word.end + 1].isalnum()
    is_in_a_row = (
        bool(before) and before[-1].means("nickname", "order", "next", "opposite", "previous") and stands_alone
    )
    is_a_sender = index == 0 and any(each.means("colon") for each in after)
    return text[word.start : word.end] if is_in_a_row or is_a_sender else None


def _opens_a_clause(text: str, tokens: Sequence[Token], index: int) -> bool:
    if index == 0:
        return True
    previous = tokens[index - 1]
    after_cards = previous.means("rank", "number", "named_joker") and text[previous.end].isspace()
    return after_cards or previous.means(*_BEFORE_A_SUBJECT)


def _name_at(text: str, tokens: Sequence[Token]) -> str | None:
    """Two or three characters, one of them unknown, and then what a player does."""
    for length, last in enumerate(tokens[:_LONGEST_NICKNAME], 1):
        name = text[tokens[0].start : last.end]
        own, rest = tokens[:length], [each for each in tokens[length:] if not each.means("colon", "filler")]
        if any(each.means(*PEOPLE, "rank", "suit", "not") or each.end - each.start > 1 for each in own[:-1]):
            return None
        if not re.fullmatch(f"{_HAN}{{2,{_LONGEST_NICKNAME}}}", name) or not last.means("unknown"):
            continue
        plays = any(each.means("rank", "named_joker", "banker") or each.ranks for each in rest)
        has_a_subject = any(each.means(*PEOPLE) and not each.means("banker") for each in rest[:2])
        if rest and rest[0].means(*_CARD_WORDS, *_VERBS) and plays and not has_a_subject:
            return name
    return None
