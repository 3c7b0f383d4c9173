"""The `key: value` lines."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from replay.cards import Card
from replay.formats import spelling
from replay.formats.json.loose import option_value
from replay.formats.json.records import parse
from replay.formats.rule_phrases import rules_stated
from replay.formats.typed.names import Names, folded
from replay.formats.typed.rows import SEPARATORS
from replay.problems import Problem, RecordError, refusal
from replay.record.hand import FORMAT
from replay.rules.presets import GAMES, is_finding_friends
from replay.rules.seats import SEATS
from replay.validation import MOST_PROBLEMS, quoted, unknown

# The first two spellings of each are the ones that Koudi writes.
SPELLINGS = {
    "title": "标题|title",
    "id": "编号|id",
    "date": "日期|date",
    "tags": "标签|tags",
    "game": "游戏|game|玩法|遊戲",
    "rules": "规则|rules|house rules",
    "players": "玩家|players|牌友",
    "dealer": "发牌人|dealer|发牌",
    "first_hand": "首局|first hand",
    "level": "级牌|level|级别|級牌",
    "defenders_level": "闲家级牌|defenders level|闲家级别|defenders' level",
    "hand": "手牌|hand",
    "held": "持牌|held",
    "dealt_kitty": "原底牌|dealt kitty",
    "leader": "先出|leader|领出",
    "defender_points": "闲家已得|defender points|闲家得分",
    "bids": "叫牌|bids|auction",
    "calls": "叫主|calls|亮主",
    "banker": "庄家|banker|庄|莊家",
    "bid": "叫分|bid",
    "trump": "主牌|trump|主|trumps|主花色",
    "shown": "亮牌|shown",
    "buried": "底牌|buried|扣底|kitty|扣牌",
    "exchanges": "炒底|exchange|炒地皮|exchanges",
    "kitty_points": "底牌分数|kitty points|底牌分",
    "table_points": "闲家捡分|table points|桌面分",
    "finished": "已打完|finished",
    "finish_order": "名次|placings|finish order",
    "won_with_jack": "末轮带勾|won with jack|最后一轮带勾",
    "ending": "结束|ending",
    "match": "比赛|match",
    "format": "格式|format",
    "extra": "其他|extra",
}
_FIELD_OF = {word: field for field, words in SPELLINGS.items() for word in words.split("|")}
_KEYED = re.compile(rf"([^:：={SEPARATORS}]{{1,220}})[:：={SEPARATORS}](.*)", re.DOTALL)
_WHOSE = {
    "hand": re.compile(r"(?:hand |手牌 ?)(.+)|(.+?)(?:'s hand| hand| ?的?手牌)"),
    "held": re.compile(r"(?:held |持牌 ?)(.+)|(.+?)(?: held| ?持牌)"),
}
_TEXT_FIELDS = ("title", "id", "tags", "match")
_POINTS = re.compile(r"([0-9]{1,3}) ?(?:分|points?|pts)|[无没]有?分|no points")
_NOT_KNOWN = ("-", "—", "?", "_", "unknown", "不知道", "不详", "忘了")
_MOST_CARDS_IN_A_CALL = 4
_NOTHING = ("none", "无", "-")
# With nothing in words, there is no need to load the phrases.
_ONLY_NAMES = re.compile(r"(?:[a-z_]+=[\w,:\[\]]*(?: |$))*", re.ASCII)
# The words just before a rule's name that say whether it is played.
_OPENING = re.compile(r"(?:(?P<denied>不带|不打|不能|不许|没有|不|无|\bno )|可以|允许|带|有)$", re.IGNORECASE)
_BURIES = re.compile(r"扣底|扣了?|埋|\b(?:buries|buried|bury)\b", re.IGNORECASE)


class Keyed(NamedTuple):
    field: str
    value: str
    whose: str = ""


def keyed(text: str) -> Keyed | None:
    match = _KEYED.match(text.strip(SEPARATORS + " "))
    label, value = match.groups() if match else (text.strip(SEPARATORS + " "), "")
    label, value = folded(label).replace("_", " "), value.strip(SEPARATORS + " \u3000")
    field = _FIELD_OF.get(label)
    if field not in _TEXT_FIELDS:
        value = value.removesuffix("。")
    if field == "buried" and (total := _POINTS.fullmatch(folded(value))):
        return Keyed("kitty_points", total[1] or "0")
    if field and field not in _WHOSE:
        return Keyed(field, value)
    for field, pattern in _WHOSE.items():
        whose = pattern.fullmatch(label) if match else None
        # "Hand 3" alone, or "Hand 3: a close one", is a title.
        is_empty = not value if field == "hand" else folded(value) in _NOTHING
        if whose and (is_empty or spelling.read_cards(value, vague=not value.isascii())[0]):
            return Keyed(field, value, whose[1] or whose[2])
    return None


def misspelt_key(text: str) -> Problem | None:
    """For a line that has the form of a key and value."""
    match = _KEYED.match(text.strip(SEPARATORS + " "))
    if match is None:
        label, _, value = text.partition(" ")
        return (
            Problem("needs_colon", {"text": quoted(text), "key": label})
            if value and folded(label) in _FIELD_OF
            else None
        )
    label = folded(match[1])
    problem = unknown("key", label, _FIELD_OF)
    near = [word for word in _FIELD_OF if not word.isascii() and len(word) == len(label) == 2 and word[0] == label[0]]
    return Problem(problem.code, {"suggestion": near[0], **problem.facts}) if near else problem


def resembles_a_field(text: str) -> bool:
    """Such as 级牌5 or 打5, which must not pass for a caption."""
    return folded(text).startswith(tuple(_FIELD_OF)) or spelling.read_rank(text) is not None


def cards_in(text: str, *, vague: bool = False) -> list[Card]:
    cards, rejected = spelling.read_cards(re.sub(f"[{SEPARATORS}]", " ", text), vague=vague)
    if rejected:
        raise RecordError(map(_no_card, rejected[:MOST_PROBLEMS]))
    return cards


def _no_card(word: str) -> Problem:
    if not spelling.read_cards(word, vague=True)[1]:
        return Problem("vague_card_here", {"text": quoted(word)})
    return Problem("not_a_card", {"text": quoted(word), **spelling.card_hint(word)})


def items_in(text: str, *, or_spaces: bool = False) -> list[str]:
    items = [item.strip() for item in re.split(f"[{SEPARATORS}、]", text) if item.strip()]
    return text.split() if or_spaces and len(items) == 1 else items


def players_in(text: str) -> list[str]:
    names = items_in(text, or_spaces=True)
    if len(names) == 1 and len(names[0]) == len(SEATS) and not names[0].isascii():
        names = list(names[0])
    if len(names) != len(SEATS):
        raise refusal("four_players", text=quoted(text), count=len(names))
    return names


def _needed(read: Callable[[str], Any], code: str) -> Callable[[str], Any]:
    def read_or_refuse(text: str) -> Any:
        if (value := read(text)) is None:
            raise refusal(code, text=quoted(text))
        return value

    return read_or_refuse


_number = _needed(spelling.read_number, "expected_number")


def _game(text: str) -> str:
    if game := spelling.read_game(text):
        return game
    if is_finding_friends(text):
        raise refusal("finding_friends")
    raise RecordError([unknown("game", text, (*GAMES, "三打一", "双扣", "升级", "传统三打一", "三打哈"))])


def read_rules(text: str) -> dict[str, Any]:
    """Each is `name=value`, or is in words."""
    text = spelling.plain(text)
    given: list[tuple[str, object]] = []
    as_typed = text
    for stated in [] if _ONLY_NAMES.fullmatch(text) else rules_stated(text):
        opening = _OPENING.search(text, 0, stated.start)
        if not (opening and opening["denied"]):
            given += stated.rules.items()
        start = opening.start() if opening else stated.start
        text = text[:start] + " " * (stated.end - start) + text[stated.end :]
    before, *parts = re.split(r"(\w+)\s*=", text)
    if unread := re.search(rf"[^{SEPARATORS}\s、。()]", before):
        items = re.finditer(r"[^,;]+", as_typed)
        raise refusal("not_a_rule", text=quoted(next(item[0] for item in items if item.end() > unread.start()).strip()))
    for name, value in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        given.append((name, option_value(name, value.strip(SEPARATORS + " 、"))))
    names = [name for name, _ in given]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise refusal("repeated_field", text=quoted(repeated[0]))
    return dict(given)


def _spoken(text: str, names: Names, read: Callable[[str], dict[str, Any]]) -> list[dict[str, Any]]:
    spoken = []
    for item in [] if folded(text) in _NOTHING else items_in(text):
        opening = next(names.openings(item), None) or next(names.openings(item.replace(" ", ":", 1)), None)
        if opening is None:
            raise refusal("needs_name", text=quoted(item))
        spoken.append({"seat": names.claim(*opening[:2]), **read(opening[2].strip(": "))})
    return spoken


def _exchange(text: str, names: Names) -> dict[str, Any]:
    """南 ♠22 扣 ♦3456 ♣3456. The buried cards may be left out."""
    call, *burial = _BURIES.split(text, maxsplit=1)
    if not re.search(r"[\s:：♠♥♣♦亮用对]", call.strip(SEPARATORS + " ")):
        raise refusal("not_an_exchange", text=quoted(text))
    call = re.sub(rf"[{SEPARATORS}、]|亮|用|\bshows?\b", " ", call)
    call = re.sub(r"一?对(\S+)", r" \1 \1", call)
    (shown,) = _spoken(call, names, lambda said: {"cards": cards_in(said)})
    if len(shown["cards"]) > _MOST_CARDS_IN_A_CALL:
        raise refusal("not_an_exchange", text=quoted(text))
    buried = read_value("buried", burial[0].strip(" :：") or "?", names) if burial else None
    return shown if buried is None else shown | {"buried": buried}


def _ending(text: str, names: Names) -> dict[str, Any]:
    for kind, spellings in (("concede", "认输|concedes?"), ("claim", "摊牌|claims?"), ("redeal", "重发|redeal")):
        who, found = re.subn(f"(?:{spellings})$|^(?:{spellings})", "", text.strip(), count=1, flags=re.IGNORECASE)
        if found:
            return {"kind": kind} | ({"seat": names.seat(who)} if who.strip() else {})
    raise refusal("not_an_ending", text=quoted(text))


def _extra(text: str) -> dict[str, Any]:
    data = parse(text)
    if not isinstance(data, dict):
        raise refusal("expected_object", text=quoted(text))
    return data


def read_value(field: str, text: str, names: Names) -> Any:
    """A value as the record holds it. Those passed on as text are read with the rest of the record."""
    readers: dict[str, Callable[[str], Any]] = {
        "game": _game,
        "rules": read_rules,
        "players": players_in,
        "tags": items_in,
        "extra": _extra,
        "match": lambda text: {"format": FORMAT} | _extra(text) if text.startswith("{") else {"title": text},
        "ending": lambda text: _ending(text, names),
        "trump": _needed(spelling.read_trump, "not_a_trump"),
        **dict.fromkeys(("level", "defenders_level"), _needed(spelling.read_rank, "not_a_rank")),
        "exchanges": lambda text: [] if folded(text) in _NOTHING else [_exchange(text, names)],
        "finish_order": lambda text: [names.seat(name) for name in items_in(text, or_spaces=True)],
        "bids": lambda text: _spoken(
            text, names, lambda said: {"bid": "pass" if spelling.is_pass(said) else _number(said.removeprefix("叫"))}
        ),
        "calls": lambda text: _spoken(text, names, lambda said: {"cards": cards_in(said)}),
        **dict.fromkeys(("dealer", "banker", "leader"), names.seat),
        **dict.fromkeys(("bid", "defender_points", "kitty_points", "table_points", "format"), _number),
        **dict.fromkeys(
            ("hand", "held", "dealt_kitty", "buried"),
            lambda text: [] if folded(text) in _NOTHING else cards_in(text, vague=field in ("held", "buried")),
        ),
    }
    return None if field in ("buried", "dealt_kitty") and folded(text) in _NOT_KNOWN else readers.get(field, str)(text)
