"""Turns clauses into the events of a story."""

from dataclasses import replace

from replay.formats.messages import counting
from replay.formats.messages.clauses import FIGURES, IN_TURN, MARKERS, PLAY_VERBS, Clause, Sentence
from replay.formats.messages.doubts import has_a_mistyped_card, is_clear
from replay.formats.messages.events import Gap, Holding, Marker, Remark, Said, Story, ToldPlay, Total
from replay.formats.messages.house_rules import states_a_multiplier
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.piles import Pile, pile_in
from replay.formats.messages.topics import (
    ENDS_THE_HAND,
    NAMES_CARDS,
    Context,
    is_a_total,
    is_about_the_kitty,
    said_in,
    topic_of,
)

_SENT_BACK = frozenset(["sent_back"])


class Teller:
    """`listing` is a hand or the kitty whose cards may go on in the next line."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.story = Story()
        self.listing: Said | None = None
        self._inquiry = inquiry
        # A word like 第三轮 or 后来 counts only once a play follows it.
        self._waiting: list[Marker | Gap] = []
        self._latest_trick = 0
        self._sentence = Sentence([])
        self._context = Context(has_begun=False)
        self._subject: Said | None = None
        self._looks_back = self._lists_a_trick = self.has_plays = False

    def take_sentence(self, clauses: list[Clause]) -> None:
        self._sentence = Sentence(clauses)
        self._context = Context(has_begun=self._latest_trick > 0, has_plays=self.has_plays)
        self.listing = self._subject = None
        self.story.kinds |= self._sentence.kinds
        if states_a_multiplier(self._sentence):
            self.story.multipliers.append(self._sentence)
        self._lists_a_trick = sum(clause.has("person") and clause.has("suit") for clause in clauses) > 2
        self._looks_back = self._names_a_past_trick(self._sentence)
        for clause in clauses:
            for word in clause.all("first_tricks", "trick"):
                self._context.trick_named = word.number
            if not self._take(said_in(clause)) and not clause.has("fact", "side_told", "game", "ending"):
                self._leave_out(clause)
            self._context.kinds = frozenset() if clause.has(*NAMES_CARDS) else self._context.kinds | clause.kinds
        is_a_heading = all(clause.mood == "told" for clause in clauses) and not self._sentence.has("void", "game")
        self._waiting = self._waiting if is_a_heading else []

    def _leave_out(self, clause: Clause) -> None:
        if clause.mood == "told" and has_a_mistyped_card(clause, self._inquiry):
            self._inquiry.doubt(clause.span, "unclear_play")
        else:
            self._inquiry.skip(clause.span)

    def take_list(self, line: Clause, plays: list[ToldPlay]) -> None:
        self._waiting += _markers(line)
        self._add_plays(plays)
        self.listing = None

    def go_on_listing(self, line: Clause) -> None:
        if self.listing is None:
            self.listing = Holding(line, pile=pile_in(line.tokens))
            self.story.events.append(self.listing)
        else:
            self.listing.clause.tokens += [line.tokens[0].as_kind("pause"), *line.tokens]
            self.listing.pile = pile_in(self.listing.clause.tokens)

    def _names_a_past_trick(self, words: Clause) -> bool:
        """第一轮他就有对J, said after that trick, is talk about it."""
        numbers = [word.number or 0 for word in words.all("trick")]
        goes_on = self._lists_a_trick or words.has("last_trick", "from_end", "last_tricks", "finally", "next_trick")
        return bool(numbers) and max(numbers) <= self._latest_trick and not goes_on

    def _take(self, said: Said) -> bool:
        """Returns whether the clause told anything."""
        clause = said.clause
        if clause.mood != "told":
            self._pass_over(said)
            return False
        if said.says("replaces") and self._correct(said):
            return True
        if said.says("dealt_kitty", "called"):
            return False
        if is_a_total(clause, self._context):
            return self._total(said)
        if is_about_the_kitty(clause, self._context):
            return self._kitty(said)
        if said.says(*MARKERS, "finally"):
            self._looks_back = self._names_a_past_trick(clause)
        if self._looks_back:
            is_held = said.says("holds") and topic_of(said, self._context) == "holding"
            return self._holding(said) if is_held else self._mention(said)
        self._note_the_time(said)
        if said.says("forgot") and not said.says(*FIGURES) and (said.says("later") or not said.people):
            self._release_gaps()
            self.story.events.append(Gap(is_certain=True))
            self._waiting = []
            return True
        return self._about_cards(self._with_subject(said)) or said.says(*MARKERS)

    def _pass_over(self, said: Said) -> None:
        """A question, a wish or hearsay tells no fact, though the story may go on from it."""
        if said.people and not said.says("if"):
            self._subject = said  # 我本想出A，还是出了3
        is_held_back = said.says("holds") and said.names_cards and not self._sentence.has("if")  # 还有对9没舍得出
        if said.clause.mood == "supposed" and not is_held_back:
            self._waiting += _markers(said.clause) if said.says("would") and not said.says("if") else []
            return
        if self._sentence.has("other_hand") and not said.names_cards and self._has_a_total():
            return
        if said.says("sent_back") and not said.says("ask", "asked"):
            self.story.events.append(Remark(said.clause, kinds=_SENT_BACK))
        self._mention(said)

    def _has_a_total(self) -> bool:
        return any(isinstance(event, Total) for event in self.story.events)

    def _note_the_time(self, said: Said) -> None:
        self._waiting += _markers(said.clause)
        markers = [each for each in self._waiting if isinstance(each, Marker)]
        self._context.is_in_the_last_trick = any(marker.from_end == 1 for marker in markers)
        latest = self.story.events[-1] if self.story.events else None
        if isinstance(latest, Total) and said.says("but") and said.says("finally", *MARKERS):
            latest.kinds |= {"so_far"}  # 才40分，结果最后一手…

    def _release_gaps(self) -> None:
        self.story.events += [each for each in self._waiting if isinstance(each, Gap)]
        self._waiting = [each for each in self._waiting if isinstance(each, Marker)]

    def _with_subject(self, said: Said) -> Said:
        """A clause with no subject has that of the clause before, unless that one was a play."""
        earlier = self._subject
        if earlier and not said.clause.has_subject and not (earlier.crowd and said.names_cards):
            said = replace(said, people=earlier.people, crowd=earlier.crowd)
        self._subject = said if said.people or said.crowd in ("defenders", "they", "we") else None
        return said

    def _about_cards(self, said: Said) -> bool:
        held = self.story.events[-1] if self.story.events else None
        if isinstance(held, Holding) and _plays_what_was_held(said, held):
            self.story.events.pop()
            return self._play(replace(said, pile=held.pile))
        topic = topic_of(said, self._context)
        actions = {"play": self._play, "holding": self._holding, "remark": self._remark, "mention": self._mention}
        return actions[topic](said)

    def _play(self, said: Said) -> bool:
        clause = said.clause
        if not is_clear(said, self._sentence, self._inquiry):
            return True
        if said.says("sent_back", "arrow"):
            self.story.events.append(Remark(clause, kinds=_SENT_BACK))
        if said.crowd:  # the 后面 of 后面两家 is no gap
            self._waiting = [each for each in self._waiting if isinstance(each, Marker)]
        voids = frozenset(word.value for word in clause.all("void"))
        play = ToldPlay(clause, said.people, said.crowd, said.pile, said.kinds, voids, in_list=said.says(*IN_TURN))
        self._add_plays([play])
        self._subject = None
        if said.pile.stray:
            self.story.mentions.append(replace(said, pile=Pile(stray=said.pile.stray)))
        return True

    def _add_plays(self, plays: list[ToldPlay]) -> None:
        # With neither a number nor a verb, the cards may yet turn out to be a hand that is listed.
        if self._waiting or plays[0].in_list or plays[0].says(*PLAY_VERBS):
            numbers = [each.number or 0 for each in self._waiting if isinstance(each, Marker)]
            self._latest_trick = max(1, self._latest_trick, *numbers)
        self.story.events += [*self._waiting, *plays]
        self._waiting = []
        self._context.has_begun = self._context.has_plays = self.has_plays = True
        self._context.is_in_the_last_trick = False

    def _holding(self, said: Said) -> bool:
        if self._context.is_in_the_last_trick and said.pile.cards:
            self.story.events += self._waiting
            self._waiting = []
        self.listing = Holding(said.clause, said.people, None, said.pile, said.kinds)
        self.story.events.append(self.listing)
        return True

    def _remark(self, said: Said) -> bool:
        kinds = said.kinds
        if any(isinstance(each, Marker) and each.from_end == 1 and not each.is_loose for each in self._waiting):
            kinds |= {"last_trick"}
        if said.says("plays") and not self._context.has_begun:
            kinds |= {"turn"}  # 现在我出
        if self._sentence.has("forgot", "unsure", "or"):
            kinds |= {"doubted"}
        self.story.events.append(Remark(said.clause, said.people, said.crowd, said.pile, kinds))
        if not said.says(*ENDS_THE_HAND, "sent_back") and "last_trick" not in kinds:
            self._mention(said)
        return said.says(*ENDS_THE_HAND, "sent_back", "unbeaten") or bool(said.people)

    def _mention(self, said: Said) -> bool:
        if said.pile.stray or said.names_cards:
            is_a_recount = self._sentence.has("counts")
            self.story.mentions.append(replace(said, kinds=said.kinds | {"counts"}) if is_a_recount else said)
        return False

    def _total(self, said: Said) -> bool:
        total = counting.total_in(said, self._context)
        self._release_gaps()
        self.story.events.append(total)
        if total.says("before"):
            self._waiting += _markers(said.clause)
        if said.says(*ENDS_THE_HAND):
            self._remark(replace(said, pile=Pile()))
        self._subject = said if said.clause.has_subject else None
        return True

    def _kitty(self, said: Said) -> bool:
        self._context.is_after_the_kitty = said.says(*NAMES_CARDS) or not said.says("amount", "number")
        if said.says(*ENDS_THE_HAND):
            self._remark(replace(said, pile=Pile()))
        if counting.counts_the_multiplied_kitty(said):
            return self._mention(said)
        if self._sentence.has("forgot", "unsure", "again", "not"):
            said.kinds |= {"doubted"}
        is_told = counting.note_the_kitty(said, self.story)
        if self.story.kitty and self.story.kitty[-1] is said:
            self.listing = said
        return is_told or said.says(*ENDS_THE_HAND, "colon")

    def _correct(self, said: Said) -> bool:
        """A correction takes the place of the latest fact of its kind."""
        if counting.correct_a_total(said, self.story):
            return True
        plays = [event for event in self.story.events if isinstance(event, ToldPlay)]
        plays = [play for play in plays if not said.people or play.people == said.people]
        if plays and said.pile.cards and not said.says("kitty", *MARKERS):
            plays[-1].pile = said.pile
            return True
        return not said.says("fact") and self._inquiry.doubt(said.clause.span, "unplaced") is None


def _plays_what_was_held(said: Said, held: Holding) -> bool:
    """我就剩个黑桃9，一出."""
    goes_on = held.clause.sentence == said.clause.sentence and held.people == said.people
    return goes_on and said.says(*PLAY_VERBS) and bool(held.pile) and not said.pile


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
