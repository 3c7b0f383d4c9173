"""An annotated replay as one HTML file that needs no network."""

from typing_extensions import TypedDict

from replay.record.hand import Hand
from replay.referee.judge import judge
from replay.report.html import WEB, render
from replay.report.lesson import Lesson
from replay.report.picture import Picture, picture_of
from replay.viewer import TABLE_STYLES
from replay.viewer.bundling import bundled_script, bundled_styles
from replay.viewer.lines import Lines
from replay.viewer.messages import TableView
from replay.wording.words import Words

CHAT_FRIENDLY_BYTES = 300_000


class ExportedReplay(TypedDict):
    """Frames repeat most of their hands and counter rows, so those are numbers into `repeated`."""

    view: TableView
    repeated: list[str]
    picture: Picture
    plain_title: str  # for the browser's tab, while the hand's own title would tell too much


def exported_replay(hand: Hand, words: Words) -> str:
    words = words.about(hand.players)
    judgement = judge(hand)
    view = Lines.whole_view(judgement, words)
    blocks = list(Lesson(judgement, view["lines"], words).blocks())
    repeated = _number_repeated_texts(view)
    plain_title = words("export.plain_title")
    return render(
        "export.html",
        words=words,
        title=plain_title if view["quizzes"] else blocks[0].text,
        heading=blocks[0].text,
        blocks=blocks,
        data=ExportedReplay(view=view, repeated=repeated, picture=picture_of(blocks, words), plain_title=plain_title),
        styles=bundled_styles(
            WEB / "page.css", WEB / "blocks.css", WEB / "picture.css", WEB / "export.css", *TABLE_STYLES
        ),
        script=bundled_script(WEB / "export.js"),
    )


def _number_repeated_texts(view: TableView) -> list[str]:
    """Changes the view, and returns the texts that its numbers stand for. export.js undoes this."""
    numbers: dict[str, str] = {}

    def numbered(texts: list[str]) -> list[str]:
        return [numbers.setdefault(text, str(len(numbers))) for text in texts]

    for line in view["lines"].values():
        for frame in line["frames"]:
            frame["hands"] = numbered(frame["hands"])
            if counter := frame.get("counter"):
                frame["counter"] = {"out": list(map(numbered, counter["out"])), "shown": numbered(counter["shown"])}
    return list(numbers)
