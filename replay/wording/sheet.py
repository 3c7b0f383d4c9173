"""The verdict sheet."""

from collections.abc import Iterator, Sequence

from replay.problems import Problem
from replay.record.invented import has_invented_cards
from replay.record.numbering import trick_name
from replay.referee.claims import judge_claims
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger
from replay.rules.options import Rules
from replay.wording import dispute, verdict
from replay.wording.blocks import Block, table_block
from replay.wording.memory import question_line
from replay.wording.problems import problem_text, surplus_hints
from replay.wording.rules import fixed_rulings, namesake_blocks, rule_rows
from replay.wording.words import Words, one_line, signed


def result_blocks(judgement: Judgement, words: Words, errors: Sequence[Problem] | None = None) -> Iterator[Block]:
    """The result that counts, then those that a decision or a penalty replaced."""
    counting = verdict.stages(judgement, words)[-1]
    yield Block("headline", counting.sentence)
    if has_invented_cards(judgement.hand):
        yield Block("warning", words("edited.invented_warning"))
    yield from (Block("plain", text) for text in (counting.payments, counting.reason) if text)
    yield from (Block("plain", text) for text in verdict.house_level_texts(judgement, words))
    yield from (Block("quiet", text) for text in reversed(verdict.results(judgement, words)[:-1]))
    if question := question_line(judgement, words):
        yield Block("warning", question)
    if (decision := judgement.hand.decision) and (surplus := sum(decision.payments or ())):
        yield Block("warning", words("amendment.unbalanced", count=signed(surplus)))
    yield from (Block("error", problem_text(error, words)) for error in errors or judgement.errors)
    yield from (Block("warning", hint) for hint in surplus_hints(judgement, words))
    # With no play told, nothing was checked.
    told = not judgement.hand.from_memory or any(trick.plays for trick in judgement.tricks)
    if judgement.status == "clean" and judgement.hand.tricks and told and not judgement.hides_a_fault:
        yield Block("success", verdict.status_text(judgement, words))


def ledger_blocks(judgement: Judgement, words: Words) -> Iterator[Block]:
    """A table down to the total. The conclusions are sentences, which a narrow column would chop up."""
    lines, rows = ledger(judgement), verdict.ledger_rows(judgement, words)
    summed = next((number for number, line in enumerate(lines, 1) if line.kind == "total"), 0)
    if summed:
        headings = [words(f"ledger.{name}") for name in ("item", "detail", "defenders_short", "banker")]
        yield table_block(headings, rows[:summed], summed - 1)
    for line, row in zip(lines[summed:], rows[summed:], strict=True):
        yield Block("quiet" if line.overturned else "plain", words.labelled(row.item, row.detail))
    if not judgement.rules.throw_fine:
        for trick, told in zip(judgement.tricks, judgement.hand.tricks, strict=False):
            if isinstance(told, tuple) and told[0].attempt:
                when = trick_name(judgement.hand, trick.number)
                yield Block("quiet", words("sheet.sent_back", when=when, seat=told[0].seat, cards=told[0].attempt))
    yield from (Block("warning", remark) for remark in verdict.remarks(judgement, words))


def rule_blocks(game: str, rules: Rules, words: Words) -> Iterator[Block]:
    headings = [words(f"heading.{name}") for name in ("rule", "value", "source")]
    yield table_block(
        headings, [(row.name, row.meaning, words(f"source.{row.source}")) for row in rule_rows(game, rules, words)]
    )
    yield Block("quiet", words.labelled(words("heading.rulings"), words.sentences(*fixed_rulings(rules, words))))


def title_blocks(judgement: Judgement, words: Words) -> list[Block]:
    return [
        Block("title", verdict.title(judgement.hand, words)),
        Block("quiet", _facts_line(judgement, words)),
        *namesake_blocks(judgement.hand.game, words),
    ]


def _facts_line(judgement: Judgement, words: Words) -> str:
    hand = judgement.hand
    facts = [str(hand.date or ""), *verdict.contract_facts(judgement, words), one_line(" ".join(hand.players or ()))]
    return " · ".join(filter(None, facts))


def verdict_blocks(judgement: Judgement, words: Words, errors: Sequence[Problem] | None = None) -> list[Block]:
    blocks = [*title_blocks(judgement, words), *result_blocks(judgement, words, errors)]
    blocks += dispute.claim_blocks(judgement, words)
    blocks += dispute.violation_blocks(judgement, words)
    blocks += dispute.incident_blocks(judgement, words)
    blocks += dispute.alternative_blocks(judgement, words, contested=True)
    if lines := list(ledger_blocks(judgement, words)):
        kitty = (
            [Block("cards", words("sheet.kitty"), judgement.kitty)] if judgement.kitty and judgement.complete else []
        )
        blocks += [Block("heading", words("sheet.ledger")), *kitty, *lines]
    return blocks


def chat_text(judgement: Judgement, words: Words) -> str:
    """A few lines for a group chat. The answer comes first, since a chat's preview shows only that."""
    lines = [block.text for block in result_blocks(judgement, words)]
    lines += _working_lines(judgement, words)
    lines += [words.sentences(*dispute.check_lines(judgement, check, words)[:2]) for check in judge_claims(judgement)]
    lines += [verdict.located_violation(violation, words) for violation in judgement.violations]
    incidents = [block.text for block in dispute.incident_blocks(judgement, words) if block.kind != "heading"]
    lines += [words("sheet.incident", text=incident) for incident in incidents]
    lines += [block.text for block in dispute.turning_rule_blocks(judgement, words)]
    lines += verdict.remarks(judgement, words)
    title = verdict.title(judgement.hand, words) if judgement.hand.title else ""
    lines.append(" · ".join(filter(None, (title, _facts_line(judgement, words)))))
    return "\n".join(lines)


def _working_lines(judgement: Judgement, words: Words) -> list[str]:
    """How the kitty and the total give the result as played. An overturned conclusion is left out."""
    kinds = ("kitty", "contract") if judgement.final == judgement.score else ("kitty",)
    return [verdict.line_text(line, words) for line in ledger(judgement) if line.kind in kinds]
