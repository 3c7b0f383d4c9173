"""From a message's lines to its story, one sentence at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.formats.messages.clauses import MARKERS, Clause
from replay.formats.messages.cutting import sentences
from replay.formats.messages.doubts import Doubts
from replay.formats.messages.events import Said, Story, ToldPlay
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.lists import columns_in, is_bare, plays_in, plays_in_columns
from replay.formats.messages.moods import clauses
from replay.formats.messages.names import PEOPLE, nicknames
from replay.formats.messages.people import People, who
from replay.formats.messages.phrases import Numbering, with_phrases
from replay.formats.messages.setting import Setting
from replay.formats.messages.telling import Teller
from replay.formats.messages.tokens import Lexer, Person, Token
from replay.rules.options import Rules
from replay.rules.seats import SEATS


class Heard(NamedTuple):
    story: Story
    people: People
    setting: Setting


def heard(rules: Rules, games: Sequence[Token], inquiry: Inquiry) -> Heard:
    return _Listener(rules, games, inquiry).listen()


class _Listener:
    def __init__(self, rules: Rules, games: Sequence[Token], inquiry: Inquiry) -> None:
        self._inquiry, self._chat = inquiry, inquiry.chat
        text = self._chat.text
        self._people, self._setting, self._teller = People(text), Setting(rules, text), Teller(inquiry)
        lexer = Lexer(text, nicknames(self._chat, games, rules.jokers) | {game.start: game for game in games})
        numbering = Numbering(text)
        self._lines = [numbering.read(lexer.tokens(line.start, line.end)) for line in self._chat.lines]
        self._sentence = 0
        self._is_before_play = self._lists_are_tricks = False
        self._columns: list[Person] = []
        self._doubts = Doubts(inquiry)
        if any(word.means("sent_back") for line in self._lines for word in line):
            self._lines = [[_as_attempted(word) for word in line] for line in self._lines]

    def listen(self) -> Heard:
        bare = [line for line in self._lines if is_bare(line)]
        is_numbered = len(bare) > 1 and all(line[0].means(*MARKERS) for line in bare[:2])
        self._lists_are_tricks = is_numbered or len(bare) > len(SEATS)
        opens_play = (any(word.means("trick") and word.number == 1 for word in line) for line in self._lines)
        first_trick = next((place for place, opens in enumerate(opens_play) if opens), 0)
        for place, (line, tokens) in enumerate(zip(self._chat.lines, self._lines, strict=True)):
            if line.sender:
                self._people.hear(line.sender)
            below = self._lines[place + 1 : place + 2]
            self._is_before_play = place < first_trick
            heads_a_hand = len(tokens) == 2 and any(map(is_bare, below)) and not below[0][0].means(*MARKERS)
            if heads_a_hand and tokens[0].means(*PEOPLE) and tokens[1].means("colon"):
                tokens = [*tokens, tokens[1].as_kind("holds")]
            else:
                tokens = self._people.without_speaker(tokens)
            if not self._took_as_a_table(tokens) and not self._took_as_a_list(tokens, below):
                for sentence in sentences(tokens):
                    self._take_sentence(sentence)
        return Heard(self._teller.story, self._people, self._setting)

    def _take_sentence(self, tokens: list[Token]) -> None:
        self._sentence += 1
        tokens = self._people.seated(self._setting.read(self._people.named(tokens)))
        found = clauses(with_phrases(tokens, self._chat.text), self._sentence, self._people.me)
        self._teller.take_sentence(self._doubts.settled(found))

    def _took_as_a_table(self, tokens: list[Token]) -> bool:
        if sum(self._chat.text[word.start] == "|" for word in tokens) < len(SEATS) - 1:
            return False
        row = Clause(self._people.named(tokens), self._sentence + 1)
        if columns := columns_in(row.tokens):
            self._columns = columns
            return True
        plays = plays_in_columns(row, self._columns) if self._columns else []
        if plays:
            self._sentence += 1
            self._teller.take_list(row, plays)
        return bool(plays)

    def _took_as_a_list(self, tokens: list[Token], next_lines: Sequence[list[Token]]) -> bool:
        line = Clause(tokens, self._sentence + 1)
        if self._goes_on_listing(self._teller.listing, line):
            self._teller.go_on_listing(line)
            return True
        leader = self._people.named(tokens[1:2]) if tokens and tokens[0].means(*MARKERS) else []
        next_is_a_trick = all(other[:1] and other[0].means(*MARKERS) for other in next_lines)
        names_its_leader = bool(leader) and leader[0].means("person") and next_is_a_trick
        if names_its_leader:  # 3. 东 黑A 4 3 6
            line = Clause([tokens[0], *tokens[2:]], line.sentence)
        if not is_bare(line.tokens) or (not self._lists_are_tricks and line.has("plays", "leads", "first_trick")):
            return False
        plays = plays_in(line, self._lists_are_tricks, self._size_owed(line), self._inquiry)
        if names_its_leader:
            if len(plays) < len(SEATS):
                return False
            plays[0].people = (who(leader[0]),)
        self._sentence += 1
        self._teller.take_list(line, plays)
        return True

    def _goes_on_listing(self, listing: Said | None, line: Clause) -> bool:
        """A heading takes the lines below it, for as long as they go suit by suit."""
        if not line.tokens or line.has(*MARKERS):
            return False
        is_labelled = len(line.tokens) > 1 and line.tokens[1].means("colon")
        if is_labelled and not line.tokens[0].means("suit", "trump", "side", "level"):
            return False
        cards = [word for word in line.tokens[2 * is_labelled :] if not word.means("not", "void", "sign", "filler")]
        if not (is_bare(cards) or (is_labelled and all(word.ranks for word in cards))):
            return False
        if listing is None:
            is_a_suit = is_labelled and is_bare(line.tokens[:1] + cards) and not self._teller.has_plays
            return is_a_suit or self._is_before_play
        is_kitty = any(listing is each for each in self._teller.story.kitty)
        return not listing.pile.cards if is_kitty else not line.has("pause") or not listing.pile.cards

    def _size_owed(self, line: Clause) -> int | None:
        recent = self._teller.story.events[-len(SEATS) :]
        plays = [event for event in recent if isinstance(event, ToldPlay)]
        if not plays or line.has(*MARKERS) or any(play.opens for play in plays):
            return None
        return len(plays[-1].pile.cards) if plays[-1].in_list else None


def _as_attempted(word: Token) -> Token:
    """想甩 is more than a wish in a message where a throw is sent back."""
    return word.as_kind(*word.kinds, "attempted") if word.means("throws") else word
