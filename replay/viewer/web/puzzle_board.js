// Asks a puzzle's questions one after another. Only the first answer to each counts.

/** @import { AskedTurn, Frame, ShownQuiz, TableView } from "../../messages.js" */
/** @import { Action } from "./seat_table.js" */
import { cardList, cardName } from "./cards.js";
import { areTheSame, drawAnswer } from "./choosing.js";
import { el, fill } from "./elements.js";
import { SeatTable } from "./seat_table.js";

/** @typedef {{ table: TableView, frames: Frame[], turns: AskedTurn[], afterword: string }} Asked */

// So that the second tap of a double tap cannot press the button that takes the first one's place.
const UNREAD_MS = 450;

export class PuzzleBoard {
  /** @type {string[][]} The cards given at each turn so far; none from someone who asked for the answer. */
  given = [];
  /** How many turns have been left behind. */
  passed = 0;
  pressedAt = -Infinity;
  refusal = "";

  /**
   * Shows nothing until `resume` is called.
   * @param {ParentNode} parent
   * @param {Asked} asked
   * @param {(given: string[][]) => void} onAnswer
   * @param {() => Action | undefined} onward what the main button does after the last frame
   */
  constructor(parent, asked, onAnswer, onward = () => undefined) {
    this.asked = asked;
    this.onAnswer = onAnswer;
    this.onward = onward;
    this.table = new SeatTable(parent, asked.table, asked.turns[0].quiz.seat, this);
  }

  /** @param {string[][]} given */
  resume(given) {
    this.given = given;
    this.passed = Math.min(given.length, this.asked.turns.length - 1);
    this.table.show(this.framesSoFar, Infinity);
  }

  get framesSoFar() {
    const { frames, turns } = this.asked;
    return this.passed < turns.length ? frames.slice(0, turns[this.passed].step + 1) : frames;
  }

  canChoose() {
    return this.passed < this.asked.turns.length && this.given.length <= this.passed;
  }

  /** @param {string[]} cards */
  answer(cards) {
    this.refusal = cards.length ? whyNotAllowed(this.asked.table, this.asked.turns[this.passed].quiz, cards) : "";
    if (this.refusal) return this.table.draw();
    this.given = [...this.given, cards];
    this.table.choice.chosen.clear();
    this.table.draw();
    this.onAnswer(this.given);
  }

  goOn() {
    const from = this.table.frames.length;
    this.passed += 1;
    this.table.show(this.framesSoFar, from);
  }

  /** @returns {Action[]} */
  actions() {
    const { labels } = this.asked.table;
    const { cards } = this.table.choice;
    const giveUp = { key: "give_up", label: labels.give_up };
    if (this.canChoose()) {
      const run = cards.length ? this.marked(() => this.answer(cards)) : undefined;
      return [
        { ...giveUp, run: this.marked(() => this.answer([])) },
        { key: "confirm", label: labels.answer, run, isMain: true },
      ];
    }
    const hasMore = this.table.frames.length < this.asked.frames.length;
    const goOn = { key: "go_on", label: labels.go_on };
    const main = hasMore ? { ...goOn, run: () => this.goOn() } : (this.onward() ?? goOn);
    const { run } = /** @type {Action} */ (main);
    return [giveUp, { ...main, run: run && this.onceRead(run), isMain: true }];
  }

  /** @param {() => void} run */
  marked(run) {
    return () => {
      this.pressedAt = performance.now();
      run();
    };
  }

  /** @param {() => void} run */
  onceRead(run) {
    return () => performance.now() - this.pressedAt > UNREAD_MS && this.marked(run)();
  }

  remarks() {
    const { table, turns, afterword } = this.asked;
    if (this.canChoose()) {
      const heading = turns.length > 1 ? fill(table.labels.turn, { count: this.passed + 1 }) : table.labels.quiz;
      const how = el("span", "how", table.labels.tap_to_answer);
      const question = el("div", "quiz asking", el("p", "", el("b", "", heading), turns[this.passed].quiz.prompt, how));
      return [question, this.refusal && el("p", "advice mistake", this.refusal)];
    }
    const isOver = this.given.length >= turns.length;
    const answered = isOver ? [...turns.keys()].reverse() : [this.passed];
    return [answered.map((turn) => this.drawTurn(turn)), isOver && afterword && el("p", "note", afterword)];
  }

  /** @param {number} turn */
  drawTurn(turn) {
    const { table, turns, frames } = this.asked;
    const { labels } = table;
    const { quiz, step } = turns[turn];
    const node = drawAnswer(table, quiz, this.given[turn]);
    if (turns.length > 1) node.firstElementChild?.prepend(el("b", "", fill(labels.turn, { count: turn + 1 })));
    const followed = cardList(quiz.answers[0]);
    if (turn === this.passed && step < frames.length - 1 && !areTheSame(followed, this.given[turn])) {
      const cards = followed.map((card) => cardName(card, labels)).join(" ");
      node.append(el("p", "how", fill(labels.goes_on_with, { cards })));
    }
    return node;
  }
}

/**
 * @param {TableView} view
 * @param {ShownQuiz} quiz
 * @param {string[]} cards
 */
function whyNotAllowed({ labels }, { limits, answers }, cards) {
  if (!limits || answers.some((answer) => areTheSame(cardList(answer), cards))) return "";
  const { groups, sizes } = limits;
  if (sizes.length && !sizes.includes(cards.length)) return fill(labels.wrong_count, { count: sizes.join(" / ") });
  if (groups.some((group) => cards.every((card) => group.includes(card)))) return "";
  const names = cards.map((card) => cardName(card, labels)).join(" ");
  return fill(sizes.length ? labels.cannot_follow : labels.cannot_lead, { cards: names });
}
