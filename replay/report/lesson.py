"""A table's frames as a page to read: for a viewer that runs no script, and for the long picture."""

from collections.abc import Iterator, Mapping, Sequence

from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.record.step import Step
from replay.referee.judge import Judgement, judge
from replay.viewer.lines import Lines
from replay.viewer.messages import MAYBE_MORE, UNKNOWN, Frame, Line, SeatCards, ShownQuiz
from replay.wording.blocks import Block
from replay.wording.sheet import title_blocks
from replay.wording.verdict import when
from replay.wording.words import Words


def lesson_blocks(hand: Hand, words: Words) -> list[Block]:
    words = words.about(hand.players)
    judgement = judge(hand)
    return list(Lesson(judgement, Lines.whole_view(judgement, words)["lines"], words).blocks())


class Lesson:
    """Questions come first, each with only what its seat could see, and their answers last."""

    def __init__(self, judgement: Judgement, lines: Mapping[str, Line], words: Words) -> None:
        self.judgement, self.hand, self.lines, self.words = judgement, judgement.hand, lines, words

    def blocks(self) -> Iterator[Block]:
        frames = [frame for line in self.lines.values() for frame in line["frames"]]
        quizzes = [(frame, quiz) for frame in frames for quiz in frame.get("quizzes", ())]
        yield from title_blocks(self.judgement, self.words)
        for number, (frame, quiz) in enumerate(quizzes, 1):
            yield from self._question(number, frame, quiz)
        yield Block("heading", self.words("study.the_hand"))
        yield from self._real_line()
        if quizzes:
            yield Block("heading", self.words("study.answers"))
        for number, (_, quiz) in enumerate(quizzes, 1):
            yield self._answer(number, quiz)

    def _question(self, number: int, frame: Frame, quiz: ShownQuiz) -> Iterator[Block]:
        words, is_a_lead = self.words, "why" in frame
        trick = frame.get("trick", 1) + (1 if is_a_lead else 0)
        situation = words("study.situation", when=trick_name(self.hand, trick), points=frame["points"])
        yield Block("heading", words("study.question", count=number))
        yield Block("plain", words.sentences(situation, quiz["prompt"]))
        if not is_a_lead:
            for seat, cards in frame.get("plays", ()):
                yield _cards(words("study.played", seat=seat), cards)
        yield _cards(words("recorder.hand_of", seat=quiz["seat"]), frame["hands"][quiz["seat"] - 1])

    def _answer(self, number: int, quiz: ShownQuiz) -> Block:
        words = self.words
        answers = words("word.or").join(words.cards(answer.split()) for answer in quiz["answers"])
        text = f"{answers}\n{quiz['note']}".strip()
        return Block("success", words.labelled(words("study.question", count=number), text))

    def _real_line(self) -> Iterator[Block]:
        words, frames = self.words, self.lines[""]["frames"]
        for seat, cards in enumerate(frames[0]["hands"], 1):
            if _has_known(cards):
                yield _cards(words.seat(seat), cards)
        comments: list[Block] = []  # they wait until their trick has been told
        for step, frame in enumerate(frames):
            comments += self._comments(frame)
            if "trick" not in frame:
                yield Block("plain", words.sentences(frame["text"], frame.get("result")))
                shows_kitty = frame["at"] in (Step.START, Step.BURIAL) or frame["at"].exchange_number
                if shows_kitty and _has_known(frame.get("kitty", "")):
                    yield _cards(words("table.kitty"), frame["kitty"])
            elif _ends_its_trick(frames, step):
                yield Block("plain", self._trick_text(frame))
            else:
                continue
            yield from comments
            comments = []

    def _play_text(self, play: SeatCards) -> str:
        seat, cards = play
        return f"{self.words.seat(seat)} {self.words.cards(cards.split())}"

    def _trick_text(self, frame: Frame) -> str:
        words = self.words
        if frame.get("gap"):
            return frame["text"]
        text = words("word.semicolon").join(map(self._play_text, frame["plays"]))
        if "why" in frame:
            winner = frame["best"]
            text += f" → {words.seat(winner) if winner else frame['why']}"
            if frame["taken"]:
                text += f" +{frame['taken']}"
        return words.labelled(when(self.hand, frame["trick"], words), text)

    def _comments(self, frame: Frame) -> Iterator[Block]:
        if frame["at"].is_attempt:
            yield Block("quiet", frame["text"])
        for fault in frame.get("faults", ()):
            yield Block("error", fault["text"])
        for note in frame.get("notes", ()):
            played = self._play_text(frame["plays"][-1]) if "trick" in frame and frame["plays"] else ""
            label = f"{played} {note.get('mark', '')}".strip()
            signed = f"{note['text']} — {note['by']}" if note["by"] else note["text"]
            yield Block("warning", self.words.labelled(label, signed or note.get("meaning", "")))
        for name, _ in frame.get("branches", ()):
            yield from self._variation(self.lines[name])

    def _variation(self, line: Line) -> Iterator[Block]:
        frames = line["frames"]
        heading = self.words.labelled(self.words("table.variation"), line["label"])
        tricks = [self._trick_text(frame) for step, frame in enumerate(frames) if _ends_its_trick(frames, step)]
        yield Block("quiet", "\n".join([heading, *tricks, line["result"]]))
        for frame in frames:
            yield from self._comments(frame)


def _ends_its_trick(frames: Sequence[Frame], step: int) -> bool:
    """Whether a frame closes a trick, or shows the last play that its line has."""
    if "trick" not in frames[step]:
        return False
    return "why" in frames[step] or step + 1 == len(frames) or "trick" not in frames[step + 1]


def _has_known(cards: str) -> bool:
    return any(card != UNKNOWN for card in cards.split())


def _cards(label: str, cards: str) -> Block:
    return Block("cards", label, tuple(card for card in cards.split() if card not in (UNKNOWN, MAYBE_MORE)))
