// Choosing cards from a hand: to answer a quiz, or to try another play.

/** @import { Frame, ShownQuiz, TableView } from "../../messages.js" */
import { cardList, fan } from "./cards.js";
import { signature } from "./commentary.js";
import { button, el, fill, keyed } from "./elements.js";

/** The cards that have been tapped, by their places in one hand. */
export class Choice {
  /** @type {Set<number>} */
  chosen = new Set();
  hand = "";

  /**
   * @param {() => void} onChange
   * @param {(card: string) => boolean} playAtOnce is offered the first card that is tapped, and says if it took it
   */
  constructor(onChange, playAtOnce) {
    this.playAtOnce = playAtOnce;
    this.onChange = onChange;
  }

  get cards() {
    return cardList(this.hand).filter((_, place) => this.chosen.has(place));
  }

  /** @param {string} hand */
  chooseFrom(hand) {
    if (hand !== this.hand) this.chosen.clear();
    this.hand = hand;
  }

  /** @param {number} place */
  onTap(place) {
    if (!this.chosen.size && this.playAtOnce(cardList(this.hand)[place])) return;
    if (!this.chosen.delete(place)) this.chosen.add(place);
    this.onChange();
  }

  /**
   * It lets go of the cards that it hands over, so a double tap acts once.
   * @param {string} label
   * @param {(cards: string[]) => void} onChosen
   */
  confirmButton(label, onChosen) {
    const confirm = button("primary confirm", label, () => {
      const { cards } = this;
      this.chosen.clear();
      if (cards.length) onChosen(cards);
      this.onChange();
    });
    confirm.disabled = !this.chosen.size;
    return keyed(confirm, "confirm");
  }
}

/** The cards given for each quiz. An answer outlasts a new view, unless its quiz or the cards have changed. */
export class Answers {
  /** @type {Map<string, string[]>} */
  given = new Map();

  /**
   * @param {Frame} frame
   * @param {ShownQuiz} quiz
   */
  to(frame, quiz) {
    return this.given.get(JSON.stringify([frame.hands, quiz]));
  }

  /**
   * @param {Frame} frame
   * @param {ShownQuiz} quiz
   * @param {string[] | undefined} cards none from someone who gives up, and undefined to ask again
   */
  set(frame, quiz, cards) {
    const key = JSON.stringify([frame.hands, quiz]);
    if (cards) this.given.set(key, cards);
    else this.given.delete(key);
  }
}

/**
 * @param {TableView} view
 * @param {ShownQuiz} quiz
 * @param {Choice} choice
 * @param {(cards: string[]) => void} onAnswer
 */
export function drawQuestion({ labels }, quiz, choice, onAnswer) {
  const prompt = el("p", "", el("b", "", labels.quiz), quiz.prompt, el("span", "how", labels.tap_to_answer));
  const giveUp = keyed(
    button("give_up", labels.give_up, () => onAnswer([])),
    "give up",
  );
  return el("div", "quiz asking", prompt, el("div", "beside", choice.confirmButton(labels.answer, onAnswer), giveUp));
}

/**
 * @param {TableView} view
 * @param {ShownQuiz} quiz
 * @param {string[]} given
 */
export function drawAnswer(view, quiz, given) {
  const { labels } = view;
  const isRight = quiz.answers.some((cards) => areTheSame(cardList(cards), given));
  const judged = el("b", "judged", isRight ? labels.right : labels.wrong);
  const others = quiz.answers
    .filter((cards) => !areTheSame(cardList(cards), given))
    .flatMap((cards, place) => [place > 0 && el("span", "", labels.or), fan(cards, view)]);
  const cards = el(
    "div",
    "row",
    given.length && [judged, fan(given.join(" "), view)],
    others.length && [el("span", "", isRight ? labels.also_right : labels.right_answers), ...others],
  );
  const note = quiz.note && el("p", "", quiz.note, signature(quiz.by));
  return el("div", isRight ? "quiz right" : "quiz wrong", cards, note);
}

/**
 * @param {TableView} view
 * @param {number} seat
 * @param {HTMLElement} confirm
 * @param {HTMLElement | false} hand left out if it can be tapped on the felt
 * @param {() => void} onStop
 */
export function drawTrying({ labels, players }, seat, confirm, hand, onStop) {
  const prompt = el("p", "", fill(labels.try_for, { name: players[seat - 1] }));
  const stop = keyed(button("stop_trying", labels.stop_trying, onStop), "try");
  return el("div", "trying", el("div", "row", prompt, confirm, stop), hand);
}

/**
 * @param {string[]} some
 * @param {string[]} others
 */
export function areTheSame(some, others) {
  return [...some].sort().join() === [...others].sort().join();
}
