"""Which move is tried first where hands are undecided. These guesses change the search's speed, never its result."""

from replay.analysis.kernel.ordering import set_rank
from replay.analysis.kernel.shapes import RUFF, follow_strength, points_in, read_lead
from replay.analysis.kernel.state import ONE, SUIT, SUITLESS, TRUMP_SUIT, State, bit_count, compiled, lowest_bit
from replay.analysis.kernel.undecided import threat_of
from replay.analysis.kernel.undecided_moves import FACE_DOWN


@compiled
def killer_column(s: State, trick: int, to_beat: int) -> int:
    return int(s.leads[trick, SUIT] + 3 if to_beat else 0)


@compiled
def card_cost(s: State, cards: int) -> int:
    cost = 16 * bit_count(cards & s.of_suit[TRUMP_SUIT])
    while cards:
        cost += s.height[lowest_bit(cards)]
        cards &= cards - 1
    return cost


@compiled
def ease_of_discarding(s: State, cards: int, theirs: int) -> int:
    """The banker would rather keep his masters, and shorten a long side suit."""
    ease = 0
    while cards:
        card = lowest_bit(cards)
        suit = s.of_suit[s.suit[card]]
        ease += 12 * bit_count(s.one[s.banker] & suit & ~s.of_suit[TRUMP_SUIT])
        ease -= 0 if (theirs & suit) >> card else 10
        cards &= cards - 1
    return ease


@compiled
def worth_of_leading_trumps(s: State, theirs: int, wins: int) -> int:
    """The banker draws trumps, and once they are drawn keeps his own."""
    if theirs & s.of_suit[TRUMP_SUIT]:
        return 40 if wins else 0
    return -57


@compiled
def rank_undecided_moves(
    s: State, start: int, end: int, trick: int, held: int, seat: int, later_seats: int, winner: int, to_beat: int
) -> int:
    """Plays that take the trick go first, with points, and then cheap blanks that break no pair."""
    is_banker = seat == s.banker
    rivals = later_seats if is_banker else later_seats & 1 << s.banker
    theirs = (s.one[0] | s.one[1] | s.one[2] | s.one[3]) ^ s.one[s.banker]
    killer = s.undecided_killers[seat, held, killer_column(s, trick, to_beat)]
    danger = threat_of(s, trick, rivals, held) if to_beat else 0
    for index in range(start, end):
        one = s.moves[index, ONE]
        if to_beat:
            strength = 0 if one == FACE_DOWN else follow_strength(s, trick, one, 0)
        else:
            strength = read_lead(s, trick, one, 0)
            danger = threat_of(s, trick, rivals, held)
        is_ahead = strength > to_beat or not (is_banker or winner == s.banker)
        wins = is_ahead and max(strength, to_beat) >= danger
        points, extra_cards = points_in(s, one, 0), bit_count(one) - 1
        broken = 0 if not to_beat and s.leads[trick, SUIT] == SUITLESS else bit_count(one & ~s.alone[seat])
        priority = 200 + 4 * points if wins else -4 * points
        if is_banker and to_beat:
            priority += 100 * (is_ahead and not wins) + ease_of_discarding(s, one, theirs)
            priority -= 2 * card_cost(s, one) + 68 * broken
        elif is_banker:
            priority += 220 * (one == killer) + (25 if wins else 80) * extra_cards - 33 * broken
            priority += worth_of_leading_trumps(s, theirs, wins) if one & s.of_suit[TRUMP_SUIT] else 0
        elif to_beat:
            priority += 75 * (one == killer) - 2 * card_cost(s, one) - 10 * broken
        else:
            priority += 250 * (one == killer) + 45 * extra_cards
            priority -= card_cost(s, one) + 25 * broken + 50 * (danger >= RUFF)
        set_rank(s, start, index, strength, priority)
    return 0
