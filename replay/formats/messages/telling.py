"""Decides what each clause tells: a play, a hand, the kitty, a total, or nothing."""

from dataclasses import replace
from itertools import groupby

from replay.formats.messages.clauses import CROWDS, FIGURES, IN_TURN, MARKERS, PLAY_VERBS, Clause
from replay.formats.messages.events import Gap, Holding, Marker, Remark, Said, Story, ToldPlay, Total
from replay.formats.messages.inquiry import KEEP, SKIP, Inquiry
from replay.formats.messages.people import who
from replay.formats.messages.phrases import CARD_WORDS
from replay.formats.messages.piles import Pile, pile_in
from replay.formats.messages.tokens import Token

_REMARKS = (
    "digs",
    "guards",
    "wins",
    "unbeaten",
    "sent_back",
    "arrow",
    "leads",
    "turn",
    "goes_out",
    "loses",
    "gives_up",
)
_PLAYS_BY_THEMSELVES = ("follows", "discards", "ruffs", "draws", "void", "void_after", "withheld")
_OF_A_TOTAL = ("on_table", "in_all", "at_the_end", "defenders", "they", "we", "rivals")
_WINS = ("wins", "digs", "guards")
_LONG_LIST = 7  # so many cards before any play are a hand
_NAMES_CARDS = ("rank", "named_joker", "both_jokers", "suit")


class Teller:
    def __init__(self, inquiry: Inquiry) -> None:
        self.story = Story()
        self._inquiry = inquiry
        # A hand or the kitty whose cards may go on in the next line.
        self.listing: Said | None = None
        self._heading: list[Marker | Gap] = []
        self._latest_number = 0

    def take_sentence(self, sentence: list[Clause]) -> None:
        """A word like 第三轮 or 后来 counts only if a play follows it."""
        self.listing = None
        self._waiting: list[Marker | Gap] = self._heading
        self._heading = []
        self._context: frozenset[str] = frozenset()
        self._subject: Said | None = None
        self._after_kitty = self._looks_back = False
        self._lists_a_trick = sum(clause.has("person") and clause.has("suit") for clause in sentence) > 2
        self._is_prose = any(clause.has(*PLAY_VERBS, "wins") for clause in sentence)
        self._is_hazy = any(clause.has("forgot", "unsure", "again", "not") for clause in sentence)
        for clause in sentence:
            self.story.kinds |= clause.kinds
            is_used = self._take(clause)
            if not is_used and not clause.has("fact", "side_told", "game", "ending"):
                self._inquiry.skip(clause.span)
            self._context = frozenset() if clause.has(*_NAMES_CARDS) else self._context | clause.kinds
        if all(clause.mood == "told" and not clause.has("void", "game") for clause in sentence):
            self._heading = self._waiting

    def take_list(self, line: Clause, plays: list[ToldPlay]) -> None:
        self.story.events += [*self._heading, *_markers(line), *plays]
        self._note_number([*self._heading, *_markers(line)])
        self._heading, self.listing = [], None

    def _note_number(self, markers: list[Marker | Gap]) -> None:
        numbers = [each.number or 0 for each in markers if isinstance(each, Marker)]
        self._latest_number = max(1, self._latest_number, *numbers)

    def go_on_listing(self, line: Clause) -> None:
        assert self.listing is not None
        self.listing.clause.tokens += [line.tokens[0].as_kind("pause"), *line.tokens]
        self.listing.pile = pile_in(self.listing.clause.tokens)

    def _take(self, clause: Clause) -> bool:
        """Returns whether the clause told anything."""
        said = _said(clause)
        if clause.mood != "told" and said.people and not clause.has("if"):
            self._subject = said  # 我本想出A，还是出了3
        if clause.mood == "supposed":
            self._waiting += _markers(clause) if clause.has("would") and not clause.has("if") else []
            return False
        if clause.mood == "asked":
            if clause.has("sent_back") and not clause.has("ask", "asked"):
                self.story.events.append(Remark(clause, kinds=frozenset(["sent_back"])))
            return self._mention(said)
        if clause.has("replaces") and self._replace(said):
            return True
        if (
            clause.has("this_card")
            and clause.has("rank", "named_joker")
            and not clause.has("kitty", "then", "sent_back", *PLAY_VERBS)
        ):
            return self._mention(said)  # 北这张黑桃9
        if clause.has("dealt_kitty", "called"):
            return False
        if self._is_a_total(clause):
            self._subject = said if clause.has_subject else None
            return self._total(said)
        if self._is_about_the_kitty(clause):
            return self._kitty(said)
        if numbers := [word.number or 0 for word in clause.all("trick")]:
            self._looks_back = numbers[0] <= self._latest_number and not self._lists_a_trick
        if self._looks_back:
            return self._holding(said) if clause.has("holds") and not clause.has(*PLAY_VERBS) else self._mention(said)
        self._waiting += _markers(clause)
        latest = self.story.events[-1] if self.story.events else None
        if isinstance(latest, Total) and clause.has("but") and clause.has("finally", *MARKERS):
            latest.kinds |= {"so_far"}  # 才40分，结果最后一手…
        if clause.has("forgot") and not clause.has(*FIGURES) and (clause.has("later") or not clause.has("person")):
            self.story.events += [*(gap for gap in self._waiting if isinstance(gap, Gap)), Gap(is_certain=True)]
            self._waiting = []
            return True
        if not clause.has_subject and self._subject and not (self._subject.crowd and said.pile.cards):
            said = replace(said, people=self._subject.people, crowd=self._subject.crowd)
        self._subject = said if said.people or said.crowd in ("defenders", "they", "we") else None
        return self._about_cards(said) or clause.has(*MARKERS)

    def _about_cards(self, said: Said) -> bool:
        clause = said.clause
        has_subject = bool(said.people or said.crowd) or clause.has(*IN_TURN)
        plays = clause.has(*PLAY_VERBS)
        names_cards = any(card.rank for card in said.pile.cards)
        if clause.has("holds", "dealt") and not clause.has("among", "void", "first_trick", *PLAY_VERBS, *_WINS):
            return self._holding(said)
        is_long = len(said.pile.cards) >= _LONG_LIST and not self._latest_number
        if is_long and not plays and (not has_subject or clause.has("dealt", "holds")):
            return self._holding(said)
        latest = self.story.events[-1] if self.story.events else None
        is_held = isinstance(latest, Holding) and latest.clause.sentence == clause.sentence
        if is_held and plays and not said.pile and isinstance(latest, Holding) and latest.people == said.people:
            self.story.events.pop()  # 我就剩个黑桃9，一出
            return self._play(replace(said, pile=latest.pile))
        ends_the_hand = clause.has("digs", "guards")
        if ends_the_hand and not (names_cards and (said.people or (clause.has("guards") and not said.crowd))):
            return self._remark(said)
        if has_subject and clause.has("bomb") and not names_cards:
            return self._inquiry.doubt(clause.span, "bomb_cards") is None
        is_a_play = bool(said.pile) and (
            names_cards
            or plays
            or any(card.suit for card in said.pile.cards)
            or (clause.has("small", "any_card") and not clause.has("fact"))
        )
        is_a_play = is_a_play or (clause.has("no_points", "side", "trump") and clause.has("others", "person"))
        is_a_play = is_a_play or (clause.has(*_PLAYS_BY_THEMSELVES) and (has_subject or clause.has("draws")))
        is_introduced = has_subject or plays or clause.has("then", "finally", *MARKERS, "first_trick")
        if is_a_play and is_introduced and said.crowd != "nobody" and (has_subject or said.pile.cards or plays):
            return self._play(said)
        if said.people and clause.has("plays") and not said.pile and not self._latest_number:
            return self._remark(replace(said, kinds=said.kinds | {"turn"}))  # 现在我出
        if clause.has(*_REMARKS):
            self._mention(said)
            return self._remark(said)
        return self._mention(said)

    def _play(self, said: Said) -> bool:
        clause = said.clause
        if not self._is_clear(said):
            return True
        voids = frozenset(word.value for word in clause.all("void"))
        if clause.has("sent_back", "arrow"):
            self.story.events.append(Remark(clause, kinds=frozenset(["sent_back"])))
        if said.crowd:  # 后面两家都垫了
            self._waiting = [each for each in self._waiting if isinstance(each, Marker)]
        play = ToldPlay(clause, said.people, said.crowd, said.pile, said.kinds, voids, in_list=clause.has(*IN_TURN))
        self.story.events += [*self._waiting, play]
        if self._waiting or clause.has(*PLAY_VERBS):  # with neither, it may be a hand that is listed
            self._note_number(self._waiting)
        self._waiting, self._subject = [], None
        if said.pile.stray:
            self.story.mentions.append(replace(said, pile=Pile(stray=said.pile.stray)))
        return True

    def _is_clear(self, said: Said) -> bool:
        """A sentence may have words that Koudi lacks. A bare list may not, and nor may the word before a bare rank."""
        clause, tokens = said.clause, said.clause.tokens
        is_a_sentence = self._is_prose or clause.has("void", "digs", "holds", "then", "finally", *CROWDS)
        doubtful = (
            _is_denied(tokens)
            or clause.has("forgot")
            or (clause.has("withheld") and any(c.rank for c in said.pile.cards))
        )
        for before, word, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            if word.means("unknown"):
                words = self._inquiry.words((word.start, word.end))
                is_garbled = any(character.isdigit() for character in words) or (len(words) == 1 and words.isascii())
                hides_a_suit = after is not None and bool(after.ranks) and not words.isascii()
                hides_a_suit |= before is not None and before.means("suit") and before.end == word.start  # or a rank
                doubtful |= is_garbled or hides_a_suit or not is_a_sentence
                self._inquiry.skip((word.start, word.end))
        if not doubtful:
            return True
        return self._inquiry.doubt(clause.span, "unclear_play", [KEEP, SKIP]) == KEEP.value

    def _holding(self, said: Said) -> bool:
        if said.clause.has(*IN_TURN) and said.pile:
            return self._play(said)
        if (
            (said.crowd or len(said.people) > 1)
            and said.clause.has("small", "side", "any_card")
            and not said.clause.has(*FIGURES)
        ):
            return self._play(said)  # the other two had junk
        has_an_owner = said.people or said.clause.has("dealt", "colon") or said.pile.cards
        if said.crowd or len(said.people) > 1 or not has_an_owner:
            return self._mention(said)
        if said.clause.has("not"):
            return self._mention(said)
        holding = Holding(said.clause, said.people, None, said.pile, said.kinds)
        if any(isinstance(each, Marker) and each.from_end for each in self._waiting) and said.pile.cards:
            self.story.events += self._waiting
            self._waiting = []
        self.story.events.append(holding)
        self.listing = holding
        return True

    def _remark(self, said: Said) -> bool:
        kinds = said.kinds
        if any(isinstance(each, Marker) and each.from_end == 1 and not each.is_loose for each in self._waiting):
            kinds |= {"last_trick"}
        self.story.events.append(Remark(said.clause, said.people, said.crowd, said.pile, kinds))
        return said.says("digs", "guards", "leads", "turn", "goes_out", "sent_back", "unbeaten") or bool(said.people)

    def _mention(self, said: Said) -> bool:
        if said.pile.stray or any(card.rank for card in said.pile.cards):
            self.story.mentions.append(said)
        return False

    def _is_a_total(self, clause: Clause) -> bool:
        if clause.has(*_NAMES_CARDS, "kitty", "this") and not clause.has("on_table", "so_far", "defenders"):
            return False
        if clause.has(*_NAMES_CARDS) or (clause.has("kitty") and not clause.has("before")):
            return False
        if clause.has("shutout"):
            return True
        if clause.has("no_points") and not clause.has("number", "amount"):
            return clause.has("defenders", "they", "we") and clause.has("gets", "on_table", "in_all", "so_far")
        if len(_figures(clause)) != 1:
            return False
        if self._after_kitty and not clause.has_subject and not clause.has("on_table"):
            return False
        is_timed = clause.has("before", "so_far") and not clause.has("person")
        is_of_a_team = len(clause.all("person")) == 2 and clause.has("gets", "amount")
        return (
            clause.has(*_OF_A_TOTAL)
            or is_of_a_team
            or is_timed
            or (clause.has("gets") and not self._context.isdisjoint(CROWDS))
        )

    def _total(self, said: Said) -> bool:
        clause = said.clause
        figures = _figures(clause)
        kinds = said.kinds | self._context & {"before", "including", "at_the_end", "finally", "so_far", *MARKERS}
        total = Total(clause, said.people, said.crowd, kinds=kinds, amount=(figures[0].number or 0) if figures else 0)
        is_after_a_trick = total.says("trick", "tricks", "from_end") and not total.says("including")
        if clause.has("shutout"):
            total.people, total.crowd, total.kinds = (), "defenders", kinds | {"in_all"}
        if clause.has("first_tricks") or is_after_a_trick:
            total.kinds = total.kinds - {"at_the_end"} | {"so_far"}
        self.story.events += [*(gap for gap in self._waiting if isinstance(gap, Gap)), total]
        self._waiting = [marker for marker in self._waiting if isinstance(marker, Marker)]
        if total.says("last_cards", "last_tricks") and not total.says("including") and self._opens_with_a_time(clause):
            total.kinds |= {"before"}
        if total.says("before"):
            self._waiting += _markers(clause)
        if clause.has("digs", "guards"):
            self._remark(replace(said, pile=Pile()))
        return True

    def _opens_with_a_time(self, clause: Clause) -> bool:
        """剩两张时有45分, or `45 with two cards left`: the total stood before those cards."""
        words = self._inquiry.words(clause.span).lower()
        return "时" in words or "with" in words

    def _is_about_the_kitty(self, clause: Clause) -> bool:
        is_inside = clause.has("among") and not self._context.isdisjoint(("digs", "guards"))
        counts_it = (self._after_kitty or is_inside) and clause.has("amount") and not clause.has_subject
        return clause.has("kitty") or (
            counts_it and not clause.has("digs", "figure", "with_kitty", "this", "so_far", "unknown")
        )

    def _kitty(self, said: Said) -> bool:
        clause = said.clause
        self._after_kitty = not clause.has("amount", "number") or clause.has(*_NAMES_CARDS)
        ends_the_hand = clause.has("digs", "guards")
        if ends_the_hand:
            self._remark(replace(said, pile=Pile()))
        figures = clause.all("amount") or ([] if clause.has(*_NAMES_CARDS) else _figures(clause))
        if figures and any(
            word.means("with_kitty", "figure") and word.end <= figures[0].start for word in clause.tokens
        ):
            return self._mention(said)  # 底翻倍后30
        for figure in figures:
            self.story.kitty_points.append(Total(clause, kinds=said.kinds, amount=figure.number or 0))
        has_cards = clause.has(*_NAMES_CARDS) or (not figures and any(card.rank for card in said.pile.cards))
        if clause.has("no_points") and not figures and not has_cards:
            self.story.kitty_points.append(Total(clause, kinds=said.kinds))
        elif has_cards or not (figures or ends_the_hand):
            said.kinds |= {"doubted"} if self._is_hazy else set()
            self.story.kitty.append(said)
            self.listing = said
        return bool(figures) or has_cards or ends_the_hand or clause.has("no_points", "colon")

    def _replace(self, said: Said) -> bool:
        """A correction that was confirmed takes the place of the latest fact of its kind."""
        story, clause = self.story, said.clause
        totals = [event for event in (*story.events, *story.kitty_points) if isinstance(event, Total)]
        if not clause.has(*_NAMES_CARDS) and totals and len(_figures(clause)) == 1:
            fitting = story.kitty_points if clause.has("kitty") else totals
            max(fitting or totals, key=lambda total: total.clause.span).amount = _figures(clause)[0].number or 0
            return True
        plays = [event for event in story.events if isinstance(event, ToldPlay)]
        plays = [play for play in plays if not said.people or play.people == said.people]
        if plays and said.pile.cards and not clause.has("kitty", *MARKERS):
            plays[-1].pile = said.pile
            return True
        return not clause.has("fact") and self._inquiry.doubt(clause.span, "unplaced") is None


def _is_denied(tokens: list[Token]) -> bool:
    """Whether a "not" stands between the same two commas as a card."""
    parts = (list(part) for _, part in groupby(tokens, key=lambda word: word.means("pause")))
    return any(Clause(part, 0).has("not") and Clause(part, 0).has(*CARD_WORDS) for part in parts)


def _said(clause: Clause) -> Said:
    people = tuple(dict.fromkeys(who(word) for word in clause.all("person")))
    crowds = [kind for kind in CROWDS[::-1] if clause.has(kind)]
    crowd = crowds[0] if crowds and (not people or crowds[0] != "others") else None
    if crowd and people and clause.has("and"):
        crowd = "others"  # me and the other opponent
    return Said(clause, () if crowd else people, crowd, pile_in(_card_words(clause)), clause.kinds)


def _card_words(clause: Clause) -> list[Token]:
    """In 他们三个 and 两个对手 the number counts people."""
    tokens = clause.tokens
    kept = []
    for index, word in enumerate(tokens):
        counts_people = index > 0 and tokens[index - 1].means(*CROWDS[1:]) and word.number in (2, 3)
        counts_people |= index + 1 < len(tokens) and tokens[index + 1].means(*CROWDS[1:], "person")
        if not (word.means("count") and counts_people and index < 3):
            kept.append(word)
    return kept


def _figures(clause: Clause) -> list[Token]:
    return [word for word in clause.all("number", "amount") if (word.number or 0) % 5 == 0]


def _markers(clause: Clause) -> list[Marker | Gap]:
    found: list[Marker | Gap] = [Gap(is_certain=False)] if clause.has("later") else []
    for word in clause.tokens:
        if word.means("trick"):
            found.append(Marker(number=word.number))
        elif word.means("from_end", "last_tricks"):
            found.append(Marker(from_end=word.number))
        elif word.means("last_cards"):
            found.append(Marker(from_end=1, cards_left=word.number))
        elif word.means("last_trick", "finally"):
            found.append(Marker(from_end=1, is_loose=word.means("finally")))
        elif word.means("first_trick"):
            found.append(Marker(number=1, is_loose=True))
        elif word.means("next_trick"):
            found.append(Marker())
    return found
