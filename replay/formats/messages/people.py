"""Who is meant by each word for a person, and what the message says of where people sit."""

from collections.abc import Sequence
from itertools import pairwise

from replay.formats.messages.grammar import Found, rewritten
from replay.formats.messages.tokens import BANKER, ME, Person, Token
from replay.rules.options import Side
from replay.rules.seats import COMPASS

HE, YOU = "@he", "@you"
_COMPASS = dict(zip(("east", "south", "west", "north"), COMPASS, strict=True))
_LOOK_BACK = 40
_OFFSETS = {"next": 1, "opposite": 2, "previous": 3}
_BETWEEN_NAMES = ("listing", "pause", "arrow", "sign", "and", "then")
_CARDS = "suit|rank|named_joker|pair|pairs|small|count"
_VERBS = "plays|leads|follows|throws|draws|holds|is|buries"
_TEAM = f"a:person and|listing|follows? b:person is|sits|filler* team|opposite !person|is|plays|follows|number|{_CARDS}"


def _person(word: Token, person: Person, *kinds: str) -> Token:
    return word._replace(kinds=frozenset(["person", *kinds]), person=person)


def _without_my(name: str) -> str:
    """我老公 is 老公, though 我爸 stays as it is."""
    return name[1:] if name.startswith("我") and len(name) > 2 else name


def who(word: Token) -> Person:
    assert word.person is not None
    return word.person


class People:
    """`links` are pairs that sit in one seat, and `sides` say on which side someone plays."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.links: list[tuple[Person, Person]] = []
        self.sides: list[tuple[Person, Side]] = []
        self.me = Person(ME)
        self._spoken_to = Person(YOU)
        self._topic: Person | None = None
        self._others: set[Person] = set()
        self._he_is_nameless = False

    def hear(self, sender: str) -> None:
        """我 is whoever sent the line."""
        if Person(sender) != self.me and self.me.anchor != ME:
            self._spoken_to = self.me
        self.me = Person(sender)

    def without_speaker(self, line: list[Token]) -> list[Token]:
        """In `老张：我坐庄` he speaks, and in `老张：黑桃A` he plays."""
        if len(line) < 2 or not (line[0].means("nickname") and line[1].means("colon")):
            return line
        rest = [word for word in line[2:] if not word.means("filler")]
        plays = ("plays", "leads", "follows", "discards", "ruffs", "throws", "draws", "trump", "number")
        has_cards = any(word.ranks or word.means("named_joker", "small", "trump", "suit") for word in rest)
        if has_cards and rest[0].means(*_CARDS.split("|"), *plays):
            return line
        self.hear(line[0].value or self._words(line[0]))
        return line[2:]

    def named(self, sentence: Sequence[Token]) -> list[Token]:
        """The sentence, with each person as one token."""
        tokens = [self._by_itself(word) for word in sentence]
        tokens = rewritten(tokens, "a:compass pause compass gets|on_table|amount", self._joined)
        tokens = rewritten(tokens, "name you", lambda found: found.tokens[:1])
        tokens = rewritten(tokens, "he", self._he)
        tokens = rewritten(tokens, _TEAM, self._team)
        tokens = rewritten(tokens, "seat:after|just_before|opposite whose:person", self._after)
        tokens = rewritten(tokens, "whose:person seat:next|opposite|previous", self._beside)
        tokens = rewritten(tokens, "seat:next|opposite|previous", self._beside_me)
        tokens = rewritten(tokens, "a:person follows b:person others|each|count|team|is", self._joined)
        return rewritten(
            tokens, f"a:person follows b:person !{_CARDS}|number|plays|follows|discards|ruffs", self._joined
        )

    def seated(self, sentence: Sequence[Token]) -> list[Token]:
        """The sentence, less what it says of seats."""
        tokens = self._without_order(list(sentence))
        ours = "subject:we|they|me count|filler? is|sits|bid_made* role:banker|defenders !plays|leads|suit|rank"
        tokens = rewritten(tokens, ours, self._our_side)
        tokens = rewritten(
            tokens, "a:banker or b:person", lambda found: [found["a"], found.tokens[1].as_kind("is"), found["b"]]
        )
        for _ in range(2):  # 我是南 庄家 names one seat three times
            tokens = rewritten(tokens, f"a:fact b:banker {_VERBS}|{_CARDS}", self._apart)
            tokens = rewritten(tokens, "a:fact and b:banker !plays|follows|others|suit", self._also_the_banker)
            tokens = rewritten(
                tokens, "a:person filler? verb:is|sits|colon|sign|bid_made|bid* b:person !others", self._same_seat
            )
        tokens = rewritten(tokens, "a:fact sign? and b:person is|filler* team", self._team)
        tokens = rewritten(tokens, "sits seat:relative !suit|rank|number|plays|follows", self._subjectless_seat)
        tokens = rewritten(tokens, "verb:sits|bid_made|is* b:banker", self._subjectless_banker)
        others = [who(word) for word in tokens if word.means("person") and word.person != self.me]
        self._others.update(others)
        self._topic = others[0] if others else self._topic
        return tokens

    def _words(self, word: Token) -> str:
        return self._text[word.start : word.end]

    def _by_itself(self, word: Token) -> Token:
        if word.means("me"):
            return _person(word, self.me, "me", *word.kinds & {"turn", "wins_bid"})
        if word.means("you"):
            return _person(word, self._spoken_to, "you")
        if word.means("banker"):
            return _person(word, Person(BANKER), "banker")
        if word.means("nickname"):
            return _person(word, Person(word.value or _without_my(self._words(word))), "name")
        point = next((point for kind, point in _COMPASS.items() if word.means(kind)), None)
        return _person(word, Person(point), "compass") if point else word

    def _joined(self, found: Found) -> list[Token]:
        """跟 is also "and", as is the stroke in N/S."""
        return [found["a"], found.tokens[1].as_kind("and"), *found.tokens[2:]]

    def _team(self, found: Found) -> list[Token] | None:
        says_so = found.tokens[-1].means("team") or found.tokens[-2].means("is", "sits")
        says_so = says_so or (found["a"].means("me") and found.tokens[1].means("and", "follows"))
        if not says_so or found["a"].person is None:
            return None
        first = who(found["a"])
        self.links.append((first._replace(offset=first.offset + 2), who(found["b"])))
        return [found.as_one("fact")]

    def _he(self, found: Found) -> list[Token]:
        """The last one named in this sentence, or else the one whom the sentence before was about."""
        is_an_object = any(word.means("opposite") and self._words(word).isascii() for word in found.before[-1:])
        named = self._named_in(found.before[-_LOOK_BACK : -1 if is_an_object else None])  # opposite him
        earlier = [word for word in found.before[-_LOOK_BACK:] if word.means("pronoun")]
        if earlier and len(set(named)) > 1:  # a second 他 is the same one
            return [_person(found.tokens[0], who(earlier[-1]), "pronoun", "one_of_many")]
        if named and not self._he_is_nameless:
            return [_person(found.tokens[0], named[-1], "pronoun", *["one_of_many"] * (len(set(named)) > 1))]
        self._he_is_nameless |= self._topic is None
        person = self._topic if self._topic and not self._he_is_nameless else Person(HE)
        return [_person(found.tokens[0], person, "pronoun", *self._doubts_about_him())]

    def _named_in(self, words: Sequence[Token]) -> list[Person]:
        """Apart from the teller. 他下家 still keeps 他 in mind, where 我下家 brings in someone new."""
        named: list[Person] = []
        for previous, word in zip([None, *words], words, strict=False):
            whose = previous if previous and previous.means("person") and previous.end == word.start else None
            if word.means("person") and not word.means("me"):
                named.append(who(word))
            elif word.means(*_OFFSETS) and not (whose and whose.means("pronoun")):
                named.append(self._relative(who(whose) if whose else self.me, word))
        return named

    def _doubts_about_him(self) -> list[str]:
        if self._he_is_nameless:
            return []
        return ["far", "one_of_many"] if len(self._others) > 1 else ["far"]

    def _relative(self, person: Person, seat: Token) -> Person:
        offset = next(offset for kind, offset in _OFFSETS.items() if seat.means(kind))
        return Person(person.anchor, (person.offset + offset) % 4)

    def _beside(self, found: Found) -> list[Token] | None:
        whose, seat = found["whose"], found["seat"]
        between = self._text[whose.end : seat.start]
        if between.isspace() and not self._words(whose).isascii():
            return None
        return [_person(found.as_one(), self._relative(who(whose), seat), "relative")]

    def _after(self, found: Found) -> list[Token] | None:
        """`I sat right after him`."""
        seat = found["seat"]
        if not (found.before and found.before[-1].means("is") and self._words(seat).isascii()):
            return None
        offset = seat if seat.means("opposite") else seat.as_kind("next" if seat.means("after") else "previous")
        return [_person(found.as_one(), self._relative(who(found["whose"]), offset), "relative")]

    def _our_side(self, found: Found) -> list[Token] | None:
        """我们坐庄, or 我是闲家."""
        subject, role = found["subject"], found["role"]
        is_ours = not subject.means("they", "rivals")
        is_an_object = len(found.tokens) == 2 and len(self._words(role)) > 1 and role.means("banker")
        if role.means("banker") and (subject.means("me") or is_an_object):
            return None
        self.sides.append((self.me, "banker" if role.means("banker") == is_ours else "defenders"))
        return [found.as_one("side_told", *subject.kinds & {"we", "they"}, *role.kinds & {"defenders"})]

    def _beside_me(self, found: Found) -> list[Token]:
        seat = found["seat"]
        return [_person(seat, self._relative(self.me, seat), "relative", *seat.kinds & {"rivals"})]

    def _without_order(self, tokens: list[Token]) -> list[Token]:
        """Three or four people in a row, in a sentence about the order of play."""
        run: list[int] = []
        for index, word in enumerate([*tokens, Token(frozenset(), 0, 0)]):
            if word.means("person"):
                run.append(index)
            elif not word.means(*_BETWEEN_NAMES):
                people = list(dict.fromkeys(who(tokens[place]) for place in run))
                nearby = tokens[max(0, run[0] - 4) : run[-1] + 4] if run else []
                is_an_order = any(each.means("order", "arrow") for each in nearby)
                if 3 <= len(people) <= 4 and is_an_order and not word.means(*_CARDS.split("|"), "others"):
                    self.links += [(one._replace(offset=one.offset + 1), after) for one, after in pairwise(people)]
                    whole = Token(frozenset(["fact"]), tokens[run[0]].start, tokens[run[-1]].end)
                    return [*tokens[: run[0]], whole, *tokens[run[-1] + 1 :]]
                is_the_subject = word.means("order") and run == [index - 1]  # 我后面是…
                run = run if is_the_subject else []
        return tokens

    def _same_seat(self, found: Found) -> list[Token] | None:
        first, second = found["a"], found["b"]
        between = found.tokens[1:-1]
        says_so = any(word.means("is", "sits", "colon", "bid_made", "bid") for word in between)
        if any(word.means("bid_made", "bid") for word in between) and not second.means("banker"):
            return None
        takes = any(word.means("plays", "wins", "gets") for word in between)
        if takes and len(self._words(second)) > 1:
            return None  # 接庄家的牌, unlike 接庄
        if first.means("name") and second.means("name"):
            return None
        if not says_so:
            if any(word.means("filler") or self._words(word) not in "()" for word in between):
                return None
            two_of_a_kind = first.kinds & second.kinds & {"name", "compass", "relative", "banker"}
            starts_afresh = first.means("fact") and not second.means("banker") and not between  # 我坐南 东坐庄
            if two_of_a_kind or starts_afresh or second.means("me", "pronoun", "relative"):
                return None
        self.links.append((who(first), who(second)))
        return [found.as_one(*first.kinds, "fact")._replace(person=first.person)]

    def _apart(self, found: Found) -> list[Token] | None:
        """我坐南 庄家出黑桃A is about two people."""
        fact, banker = found["a"], found["b"]
        if not fact.means("person") or fact.end == banker.start or len(self._words(banker)) < 2:
            return None
        return [fact, Token(frozenset(["pause"]), fact.end, banker.start), *found.tokens[1:]]

    def _also_the_banker(self, found: Found) -> list[Token] | None:
        """`I am West and the banker`."""
        if not found["a"].means("me"):
            return None
        return [found["a"], found.tokens[1].as_kind("is"), found["b"]]

    def _subjectless_seat(self, found: Found) -> list[Token] | None:
        """我是闲家，坐庄家上家."""
        seat = found["seat"]
        if self._words(found.tokens[0])[0] != "坐" or who(seat).anchor == self.me.anchor:
            return None
        earlier = [who(word) for word in found.before[-_LOOK_BACK:] if word.means("person")]
        self.links.append((earlier[-1] if earlier else self.me, who(seat)))
        return [found.as_one("fact")]

    def _subjectless_banker(self, found: Found) -> list[Token] | None:
        """我坐东，75要的庄."""
        verbs, banker = found.tokens[:-1], found["b"]
        if not verbs or len(self._words(banker)) > 1 or banker.means("fact"):
            return None
        earlier = [who(word) for word in found.before[-_LOOK_BACK:] if word.means("person")]
        self.links.append((earlier[-1] if earlier else self.me, Person(BANKER)))
        return [found.as_one("person", "fact")._replace(person=Person(BANKER))]
