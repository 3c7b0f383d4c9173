"""Puts the record together from a story."""

from dataclasses import dataclass, field

from replay.cards import NO_TRUMP
from replay.formats.drafts import Choice
from replay.formats.messages.events import Grouped, Holding, Story, ToldPlay, Total
from replay.formats.messages.grouping import grouped
from replay.formats.messages.hands import CardsSeen, Hands, hands_at_the_start, with_listings
from replay.formats.messages.hearing import Heard
from replay.formats.messages.inquiry import SKIP, Inquiry, text_choices
from replay.formats.messages.kitty import Kitty, is_last_burial, kitty_told
from replay.formats.messages.seats import Clues, Link, Seater
from replay.formats.messages.setting import Bid
from replay.formats.messages.sides import Sides
from replay.formats.messages.timeline import Timeline, TimelineMaker, Untold
from replay.formats.messages.tokens import BANKER, Person
from replay.formats.messages.totals import placed_totals
from replay.formats.messages.tricks import MadePlay, MadeTrick, TrickMaker
from replay.locales import Language
from replay.record.dispute import Ending, Figures
from replay.record.hand import Hand, Start
from replay.record.parts import Forgotten, Play, Trick
from replay.rules.options import Rules
from replay.rules.order import order_for
from replay.rules.seats import SEATS

MOST_EVENTS = 300


@dataclass
class Reading:
    """A hand in parts that answers may still change. `header` is the record without its play."""

    header: Hand
    story: Story
    sides: Sides
    line: Timeline
    kitty: Kitty
    table_points: int | None = None
    unplaced: list[Total] = field(default_factory=list)
    final: Total | None = None
    whole_total: int | None = None  # the defenders' points with the kitty, if told in place of `table_points`

    @property
    def lacks_a_total(self) -> bool:
        return self.line.is_finished and self.final is None

    def hand(self) -> Hand:
        line, kitty = self.line, self.kitty
        header = self.header.changed(buried=kitty.cards, finish_order=line.placings or None)
        if figures := self._figures():
            return header.changed(figures=figures)
        return header.changed(
            tricks=[_trick(item) for item in line.items] or None,
            finished=(line.is_finished and not header.ending) or None,
            table_points=self.table_points,
            kitty_points=kitty.points,
        )

    def _figures(self) -> Figures | None:
        """Totals alone are saved as the calculator saves them."""
        only = self.line.items[0] if len(self.line.items) == 1 else None
        if not isinstance(only, Untold) or self.header.held or self.kitty.cards or self.header.ending:
            return None
        if self.table_points is None or self.kitty.points is None or not (only.last_trick and only.won_with):
            return None
        figures = Figures(defender_points=self.table_points, kitty_points=self.kitty.points, last_trick=only.last_trick)
        return figures.changed(won_with=only.won_with)


def _trick(item: MadeTrick | Untold) -> Trick:
    if isinstance(item, MadeTrick):
        return tuple(map(_play, item.plays))
    stretch = Forgotten(forgotten=item.count or True)
    return stretch.changed(defender_points=item.defender_points, last_trick=item.last_trick, won_with=item.won_with)


def _play(made: MadePlay) -> Play:
    play = Play(seat=made.seat, cards=made.cards)
    return play.changed(attempt=made.attempt or None, won=made.won or None, kept=made.kept or None)


def assembled(header: Hand, rules: Rules, told: Heard, language: Language, inquiry: Inquiry) -> Reading | None:
    """None while too much is open to lay out any hand. `header` has a trump only if the kitty was exchanged."""
    story = told.story
    has_cards = any(isinstance(event, ToldPlay | Holding) and event.pile for event in story.events)
    trump = header.trump or told.setting.trump(inquiry, needed=has_cards)
    level = told.setting.level(inquiry, needed=has_cards and not header.level) or header.level
    bid = told.setting.winning_bid(inquiry)
    order = order_for(rules, trump or NO_TRUMP, level or "2")
    events = with_listings(story, order)
    seater = Seater(events, Clues(_links(told, bid), told.people.sides, rules), inquiry, language)
    # Who wins a trick, and so much else, hangs on the trump.
    if (has_cards and (trump is None or (rules.has_level and level is None))) or seater.choose() is None:
        return None
    sides = Sides(rules, seater.likely, language)
    story.kinds |= {kind for said in story.mentions for kind in said.kinds}
    groups = grouped(events, sides.seating)
    for remark in groups.remarks:
        if remark.says("unplaced") and remark.names_cards:
            inquiry.doubt(remark.clause.span, "unplaced")
    for echo in groups.echoes:
        inquiry.skip(echo.clause.span)
    kitty = kitty_told(story, order, inquiry)
    if header.trump and not is_last_burial(story, inquiry):
        kitty = Kitty()
    hands = hands_at_the_start(groups.opening.holdings, order, kitty, sides, inquiry)
    position = _position(hands, groups, rules, sides, inquiry)
    start = position and (position.leader, len(position.hands[0]))
    maker = TrickMaker(order, sides, story.kinds, inquiry)
    line = TimelineMaker(rules, sides, story.kinds, inquiry, start or None).made(groups, maker)
    CardsSeen(hands, order, sides, inquiry).note(line.tricks)
    totals = placed_totals(line, sides, inquiry)
    held = [hands.by_seat[seat] for seat in SEATS]
    header = header.changed(
        players=sides.names() if any(sides.names()) else None,
        level=level,
        position=position,
        held=held if any(held) and not position else None,
        banker=sides.seating.banker,
        bid=bid and bid.amount,
        trump=trump,
        ending=_early_ending(groups, sides, inquiry),
    )
    return Reading(header, story, sides, line, kitty, totals.table_points, totals.unplaced, totals.final)


def _links(told: Heard, bid: Bid | None) -> list[Link]:
    """Whoever won the bidding, or buried the kitty, is the banker."""
    links = list(told.people.links)
    story = told.story
    if any(BANKER in (one.anchor, other.anchor) for one, other in links):
        return links
    buriers = [
        word.person
        for said in (*story.kitty, *story.kitty_points)
        for word in said.clause.all("person")
        if said.says("buries")
    ]
    banker = (bid and bid.person) or next(iter(buriers), None)
    return [*links, (banker, Person(BANKER))] if banker and banker.anchor != BANKER else links


def _position(hands: Hands, groups: Grouped, rules: Rules, sides: Sides, inquiry: Inquiry) -> Start | None:
    if not hands.size_of_ending(rules):
        return None
    before_play = groups.tricks[0].since if groups.tricks else groups.ending
    totals = [each for each in before_play if isinstance(each, Total) and sides.side(each) != "banker"]
    if totals:
        before_play.remove(totals[0])
        points = totals[0].amount
    else:
        points = int(
            inquiry.ask("points_before", "points_before", text_choices(range(0, rules.deck_points + 1, 5))) or 0
        )
    leaders = [
        sides.seats_of(each)[0]
        for each in groups.opening.remarks
        if each.says("leads", "turn") and sides.seats_of(each)
    ]
    leaders += [trick.seats[0] for trick in groups.tricks[:1] if trick.seats[0]]
    leader = leaders[0] if leaders else sides.chosen(inquiry.ask("leader", "ending_leader", sides.choices(SEATS)))
    cards = tuple(tuple(hands.by_seat[seat]) for seat in SEATS)
    return Start(hands=cards, leader=leader or sides.seating.banker, defender_points=points)


def _early_ending(groups: Grouped, sides: Sides, inquiry: Inquiry) -> Ending | None:
    """认输 may be a figure of speech, and 摊牌 may have been refused, so both are confirmed."""
    for remark in (remark for remark in groups.remarks if remark.says("gives_up")):
        seat = next(iter(sides.seats_of(remark)), None)
        kinds = ("concede", "claim", "redeal") if seat else ("redeal",)
        choices = [*(Choice(kind, kind) for kind in kinds), Choice(SKIP.value, "played_out")]
        answer = inquiry.doubt(remark.clause.span, "early_ending", choices)
        if answer in kinds:
            return Ending.model_validate({"kind": answer} | ({} if answer == "redeal" else {"seat": seat}))
    return None
