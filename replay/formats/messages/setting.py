"""What a message says of the trump, the level and the bid."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from replay.cards import NO_TRUMP
from replay.formats.drafts import Choice, level_choices, trump_choices
from replay.formats.messages.grammar import Found, rewritten
from replay.formats.messages.inquiry import Inquiry, Span, text_choices
from replay.formats.messages.tokens import Person, Token
from replay.formats.spelling import read_trump
from replay.rules.options import Rules

_ABOUT_POINTS = ("gets", "on_table", "defenders", "they", "we", "kitty", "in_all", "so_far", "digs", "this", "rivals")
_LEAST_ODD_BID = 40


class Bid(NamedTuple):
    amount: int
    person: Person | None
    span: Span
    sentence: int = 0


class Setting:
    """Each value is kept with the words that gave it, since a message may give two."""

    def __init__(self, rules: Rules, text: str) -> None:
        self._rules, self._text = rules, text
        self._trumps: dict[str, Span] = {}
        self._levels: dict[str, Span] = {}
        self._bids: list[Bid] = []
        self._sentences = 0
        self._has_cards = False  # a bare number or suit is part of the heading only before any card

    def read(self, sentence: Sequence[Token]) -> list[Token]:
        """The sentence, with each statement of the setting as one `fact`."""
        rules = [
            ("call:names_trump trump? ~ count|pair|pairs* suit:suit pair? rank:rank", self._called_with_cards),
            ("count|pair|pairs* suit:suit pair? rank:rank pair|pairs? call:overcalls", self._called_with_cards),
            ("call:names_trump ~ count|pair|pairs* joker:named_joker|both_jokers", self._called_with_jokers),
            ("count|pair|pairs* named_joker|both_jokers call:overcalls", self._called_with_jokers),
            ("call:names_trump count|pair|pairs? trump !suit|rank|is|colon", self._called_with_a_joker),
            ("suit:suit is|sits? trump !rank", self._trump),
            ("trump colon|is|sits* suit:suit !rank", self._trump_first),
            ("trump colon|is letter:unknown", self._trump_by_letter),
            ("call:names_trump ~ suit:suit !rank|pair|pairs|small|count", self._named),
            ("suit:suit call:names_trump !suit|rank|number|amount", self._named_after),
            ("suit:suit !suit|rank|number|small|pair|pairs|count|colon|unknown|filler|of|is", self._loose_trump),
            ("no_trump", self._no_trump),
            ("overcalls", self._overcalled),
        ]
        if self._rules.has_level:
            rules += [
                ("word:level colon|is|level* rank:rank|number !of", self._level),
                ("rank:rank|number is word:level", self._level),
                ("pause rank:rank pause", self._loose_level),
            ]
        if self._rules.auction == "bids":
            rules += [
                ("bid is|colon|filler|level|of* amount:number|amount", self._bid),
                ("amount:number|amount filler? sits|bid* banker", self._bid_and_bank),
                ("banker level amount:number", self._bank_and_bid),
                ("amount:number|amount filler|is* who:person sits|bid !person|suit|rank|number|amount", self._bid_by),
                ("amount:number|amount bid !suit|rank", self._bid),
                ("amount:number|amount filler? won:wins_bid", self._bid_won),
                ("amount:number|amount", self._loose_bid),
                ("bid_made filler* suit:suit !rank|number|pair|pairs|small|count", self._bid_in_a_suit),
            ]
        tokens = list(sentence)
        self._sentences += 1
        self._has_cards &= not any(word.means("game") for word in tokens)
        for pattern, rewrite in rules:
            tokens = rewritten(tokens, pattern, rewrite)
        self._has_cards |= any(word.means("rank") for word in tokens)
        return tokens

    def _fact(self, found: Found, values: dict[str, Span], value: str) -> list[Token]:
        fact = found.as_one("fact")
        values.setdefault(value, (fact.start, fact.end))
        return [fact]

    def _trump(self, found: Found) -> list[Token] | None:
        if found.before and found.before[-1].means("not", "count", "small") and self._trumps:
            return None  # 没黑桃主也没了
        return self._fact(found, self._trumps, found["suit"].value)

    def _trump_first(self, found: Found) -> list[Token] | None:
        says_so = any(word.means("is", "sits") for word in found.tokens)
        return self._trump(found) if says_so or not self._trumps else None

    def _trump_by_letter(self, found: Found) -> list[Token] | None:
        """`trump: H`."""
        letter = found["letter"]
        suit = read_trump(self._text[letter.start : letter.end])
        return self._fact(found, self._trumps, suit) if suit else None

    def _named(self, found: Found) -> list[Token] | None:
        if found["call"].means("overcalls"):
            self._trumps.clear()
        elif self._trumps and (found["call"].means("plays", "sits") or self._is_english(found["call"])):
            return None
        return self._trump(found)

    def _named_after(self, found: Found) -> list[Token] | None:
        """`diamonds called`."""
        return self._named(found) if self._is_english(found["call"]) and not self._has_cards else None

    def _loose_trump(self, found: Found) -> list[Token] | None:
        """A suit by itself in the heading: 三打一，东庄，75，红桃."""
        stands_alone = any(word.means("pause", "fact", "game", "number", "amount") for word in found.before[-1:])
        is_in_the_heading = not self._has_cards and not any(word.means("rank", "kitty") for word in found.before[-20:])
        return self._trump(found) if stands_alone and is_in_the_heading and not self._trumps else None

    def _is_english(self, word: Token) -> bool:
        return self._text[word.start].isascii()

    def _called_with_cards(self, found: Found) -> list[Token] | None:
        call, ranks = found["call"], set(found["rank"].ranks)
        if call.means("plays") or self._text[call.start : call.end] == "in" or len(ranks) > 1:
            return None
        if self._rules.auction == "level_call":
            self._fact(found, self._levels, ranks.pop())
        return self._named(found)

    def _called_with_jokers(self, found: Found) -> list[Token] | None:
        if found["call"].means("plays") or self._rules.auction == "bids":
            return None
        if self._rules.auction == "level_call" and found["call"].means("overcalls"):
            self._trumps.clear()
            return self._fact(found, self._trumps, NO_TRUMP)
        return [found.as_one("fact", "bid_made")]

    def _called_with_a_joker(self, found: Found) -> list[Token] | None:
        """亮王坐庄."""
        is_a_call = self._rules.auction == "joker_call" and not found["call"].means("plays")
        return [found.as_one("fact", "bid_made")] if is_a_call else None

    def _no_trump(self, found: Found) -> list[Token]:
        is_an_overcall = any(word.means("overcalls") for word in found.before[-3:])
        if is_an_overcall:
            self._trumps.clear()
        if self._trumps and NO_TRUMP not in self._trumps:
            return [found.as_one("not"), found.as_one("trump")]
        return self._fact(found, self._trumps, NO_TRUMP)

    def _overcalled(self, found: Found) -> list[Token] | None:
        """An overcall whose suit is not given leaves the trump to be told again, or asked for."""
        if self._rules.auction == "bids" or any(word.means("not", "nobody") for word in found.before[-2:]):
            return None
        if not any(word.means("fact") for word in found.before[-1:]):
            self._trumps.clear()
        return [found.as_one("fact", "called")]

    def _level(self, found: Found) -> list[Token] | None:
        ranks = found["rank"].ranks
        could_be_a_play = found["word"].means("plays", "gets")
        if len(ranks) != 1 or (could_be_a_play and self._levels and not self._is_corrected(found)):
            return None
        return self._fact(found, self._levels, ranks[0])

    def _loose_level(self, found: Found) -> list[Token] | None:
        """`Tractor, queens, hearts trump`."""
        word = found["rank"]
        if self._levels or self._has_cards or self._text[word.end - 1] != "s":
            return None
        return [
            found.tokens[0],
            *self._fact(replace(found, tokens=[word]), self._levels, word.ranks[0]),
            found.tokens[2],
        ]

    def _is_corrected(self, found: Found) -> bool:
        return any(
            word.means("correction", "is", "we", "they", "rivals", "defenders", "banker") for word in found.before[-3:]
        )

    def _bid(self, found: Found) -> list[Token] | None:
        amount = found["amount"].number or 0
        says_bid = any(word.means("bid") and not word.means("sits") for word in found.tokens)
        if any(word.means("would", "if") for word in found.before[-2:]):
            return None
        if amount not in self._rules.bids and (amount < _LEAST_ODD_BID and not says_bid):
            return None
        fact = found.as_one("fact", "bid_made")
        people = [word.person for word in found.before[-12:] if word.means("person")]
        self._bids.append(Bid(amount, people[-1] if people else None, (fact.start, fact.end), self._sentences))
        return [fact]

    def _bid_and_bank(self, found: Found) -> list[Token] | None:
        banker = found.tokens[-1]
        is_a_subject = banker.end - banker.start > 1 and len(found.tokens) == 2
        if is_a_subject or ((found["amount"].number or 0) <= 10 and found["amount"].ranks):
            return None
        made = self._bid(replace(found, tokens=found.tokens[:-1]))
        return made and [*made, banker]

    def _bank_and_bid(self, found: Found) -> list[Token] | None:
        """`banker on 70`, or 庄家打70."""
        if self._bids or found["amount"].number not in self._rules.bids or found["amount"].number in (5, 10):
            return None
        made = self._bid(replace(found, tokens=found.tokens[1:], before=[]))
        return made and [found.tokens[0], *made]

    def _bid_by(self, found: Found) -> list[Token] | None:
        """70分我拿的."""
        if self._bids or found["amount"].number not in self._rules.bids or self._has_cards:
            return None
        return self._bid(replace(found, before=[found["who"]]))

    def _bid_in_a_suit(self, found: Found) -> list[Token] | None:
        """叫75红桃."""
        if self._trumps:
            return None
        return [
            found.tokens[0],
            *self._fact(replace(found, tokens=found.tokens[1:]), self._trumps, found["suit"].value),
        ]

    def _bid_won(self, found: Found) -> list[Token] | None:
        """75就给我了."""
        if self._bids or found["amount"].number not in self._rules.bids:
            return None
        return self._bid(replace(found, before=[*found.before, found["won"]]))

    def _loose_bid(self, found: Found) -> list[Token] | None:
        """东家75, or a 75分 that nobody is said to have taken."""
        amount = found["amount"]
        is_an_overbid = amount.means("number") and any(word.means("person") for word in found.before[-1:])
        if (self._bids and not is_an_overbid) or self._has_cards or amount.number not in self._rules.bids:
            return None
        for word in reversed(found.before[-4:]):
            if word.means("banker") or (word.means("pause", "fact") and not word.means("person")):
                break
            if word.means(*_ABOUT_POINTS, "suit", "rank") and not word.means("fact"):
                return None
        return self._bid(found) if (found["amount"].number or 0) > 10 else None

    def trump(self, inquiry: Inquiry, needed: bool) -> str | None:
        return _one_of(self._trumps, "trump", trump_choices(self._rules), inquiry, needed)

    def level(self, inquiry: Inquiry, needed: bool) -> str | None:
        return _one_of(self._levels, "level", level_choices(self._rules), inquiry, needed and self._rules.has_level)

    def winning_bid(self, inquiry: Inquiry) -> Bid | None:
        """Several bids are an auction if different people made them, each stronger than the last."""
        allowed, bids = self._rules.bids, self._bids
        places = [allowed.index(bid.amount) for bid in bids if bid.amount in allowed]
        people = [bid.person for bid in bids]
        takes_turns = all(people) and all(one != after for one, after in pairwise(people))
        takes_turns = takes_turns and all(after.sentence - one.sentence < 2 for one, after in pairwise(bids))
        if len(places) == len(bids) > 1 and takes_turns and places == sorted(set(places)):
            return bids[-1]
        spans = {str(bid.amount): bid.span for bid in bids}
        amount = _one_of(spans, "bid", text_choices(allowed), inquiry, self._rules.needs_bid)
        if amount is None:
            return None
        bid = next((bid for bid in bids if str(bid.amount) == amount), Bid(int(amount), None, (0, 0)))
        is_repeated = self._text.count(amount) > 1  # so it is no slip of the finger
        if bid.amount in allowed or is_repeated:
            return bid
        amount = inquiry.doubt(bid.span, "odd_bid", text_choices([*allowed, bid.amount]), allowed=allowed)
        return bid._replace(amount=int(amount or bid.amount))


def _one_of(told: dict[str, Span], name: str, choices: Sequence[Choice], inquiry: Inquiry, needed: bool) -> str | None:
    if len(told) == 1:
        return next(iter(told))
    if not told:
        return inquiry.ask(name, name, choices) if needed else None
    among_them = [choice for choice in choices if choice.value in told]
    first, *_, last = told.values()
    return inquiry.ask(name, "two_versions", among_them or choices, last, other=inquiry.words(first))
