"""A table's frames as a page to read: for a viewer that runs no script, and for the long picture."""

from collections.abc import Iterator
from typing import Any

from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.viewer.frames import MAYBE_MORE, UNKNOWN, Frame
from replay.wording.blocks import Block
from replay.wording.verdict import when
from replay.wording.words import Words


class Lesson:
    """Questions come first, each with only what its seat could see, and their answers last."""

    def __init__(self, hand: Hand, view: dict[str, Any], words: Words) -> None:
        self.hand, self.lines, self.words = hand, view["lines"], words

    def blocks(self) -> Iterator[Block]:
        quizzes = [
            (frame, quiz)
            for line in self.lines.values()
            for frame in line["frames"]
            for quiz in frame.get("quizzes", ())
        ]
        for number, (frame, quiz) in enumerate(quizzes, 1):
            yield from self._question(number, frame, quiz)
        yield Block("heading", self.words("study.the_hand"))
        yield from self._real_line()
        if quizzes:
            yield Block("heading", self.words("study.answers"))
        for number, (_, quiz) in enumerate(quizzes, 1):
            answers = self.words("word.or").join(self.words.cards(answer.split()) for answer in quiz["answers"])
            yield Block(
                "success",
                self.words.labelled(self.words("study.question", count=number), f"{answers}\n{quiz['note']}".strip()),
            )

    def _cards(self, label: str, cards: str) -> Block:
        return Block("cards", label, tuple(card for card in cards.split() if card not in (UNKNOWN, MAYBE_MORE)))

    def _question(self, number: int, frame: Frame, quiz: dict[str, Any]) -> Iterator[Block]:
        words = self.words
        yield Block("heading", words("study.question", count=number))
        trick = frame.get("trick", 1) + bool(frame.get("why"))
        situation = words("study.situation", when=trick_name(self.hand, trick), points=frame["points"])
        yield Block("plain", words.sentences(situation, quiz["prompt"]))
        yield from (
            self._cards(words("study.played", seat=seat), cards)
            for seat, cards in frame.get("plays", ())
            if not frame.get("why")
        )
        yield self._cards(words("recorder.hand_of", seat=quiz["seat"]), frame["hands"][quiz["seat"] - 1])

    def _real_line(self) -> Iterator[Block]:
        words, frames = self.words, self.lines[""]["frames"]
        yield from (
            self._cards(words.seat(seat), cards)
            for seat, cards in enumerate(frames[0]["hands"], 1)
            if cards.strip("? ")
        )
        later: list[Block] = []
        for index, frame in enumerate(frames):
            later += self._comments(frame)
            if "trick" not in frame:
                yield Block("plain", words.sentences(frame["text"], frame.get("result")))
                yield from (
                    [self._cards(words("table.kitty"), frame["kitty"])]
                    if frame.get("kitty", "").strip("? ") and frame["at"] in ("start", "burial")
                    else []
                )
            elif frame.get("why") or index + 1 == len(frames) or "trick" not in frames[index + 1]:
                yield Block("plain", self._trick_text(frame))
            else:
                continue
            yield from later
            later = []

    def _trick_text(self, frame: Frame) -> str:
        words = self.words
        plays = words("word.semicolon").join(
            f"{words.seat(seat)} {words.cards(cards.split())}" for seat, cards in frame["plays"]
        )
        if frame.get("gap"):
            return str(frame["text"])
        won = ""
        if frame.get("why"):
            won = f" → {words.seat(frame['best']) if frame['best'] else frame['why']}"
            won += f" +{frame['taken']}" if frame["taken"] else ""
        return words.labelled(when(self.hand, frame["trick"], words), plays + won)

    def _comments(self, frame: Frame) -> Iterator[Block]:
        words = self.words
        played = (
            f"{words.seat(frame['plays'][-1][0])} {words.cards(frame['plays'][-1][1].split())}"
            if "trick" in frame and frame["plays"]
            else ""
        )
        if frame["at"].endswith("attempt"):
            yield Block("quiet", frame["text"])
        yield from (Block("error", fault["text"]) for fault in frame.get("faults", ()))
        for note in frame.get("notes", ()):
            signed = f"{note['text']} — {note['by']}" if note["by"] else note["text"]
            yield Block(
                "warning", words.labelled(f"{played} {note.get('mark', '')}".strip(), signed or note.get("meaning", ""))
            )
        for name, _ in frame.get("branches", ()):
            line = self.lines[name]
            frames = [each for each in line["frames"] if "trick" in each]
            tricks = [self._trick_text(each) for each in frames if each.get("why") or each is frames[-1]]
            yield Block(
                "quiet", "\n".join([words.labelled(words("table.variation"), line["label"]), *tricks, line["result"]])
            )
            for each in line["frames"]:
                yield from self._comments(each)
