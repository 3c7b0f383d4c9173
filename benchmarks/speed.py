"""python -m benchmarks.speed: parse, validate, judge and score on one core, beside python-chess reading PGN."""

import io
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

import chess
import chess.pgn

import replay
from replay.analysis.dealing import generated_hand
from replay.rules.units import read_lead

HANDS, CHESS_GAMES, ROUNDS = 300, 120, 9


def chess_archive() -> tuple[str, int]:
    rng, games, moves = Random(0), [], 0
    for _ in range(CHESS_GAMES):
        board = chess.Board()
        while len(board.move_stack) < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
        moves += len(board.move_stack)
    return "\n\n".join(games), moves


def read_chess(text: str) -> None:
    file = io.StringIO(text)
    while game := chess.pgn.read_game(file):
        assert not game.errors


def judge_all(lines: list[bytes]) -> None:
    for line in lines:
        assert replay.judge(replay.loads(line)[0]).score.winner


def main() -> None:
    text, moves = chess_archive()
    tasks: dict[str, tuple[Callable[[], None], int]] = {"python-chess": (partial(read_chess, text), moves)}
    for game in ("sandayi", "shuangkou"):
        # Fresh hands in every round, so that no cache has seen them.
        hands = [generated_hand(game, seed) for seed in range(HANDS * ROUNDS)]
        batches = [
            [replay.dumps(hand, format="jsonl").encode() for hand in hands[start::ROUNDS]] for start in range(ROUNDS)
        ]
        plays = sum(len(trick) for hand in hands for trick in hand.tricks if isinstance(trick, tuple)) // ROUNDS
        tasks[game] = (partial(lambda waiting: judge_all(waiting.pop()), batches), plays)
        del hands
    read_lead.cache_clear()
    rates: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(ROUNDS):
        for name, (task, count) in tasks.items():
            start = time.process_time()
            task()
            rates[name].append(count / (time.process_time() - start))
    for name, found in rates.items():
        ratio = statistics.median(ours / theirs for ours, theirs in zip(found, rates["python-chess"], strict=True))
        print(f"{name}: {statistics.median(found):,.0f} a second, {ratio:.1f}× python-chess")


if __name__ == "__main__":
    main()
