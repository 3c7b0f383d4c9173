// Draws the felt and the commentary for the step that a player stands at.

/** @import { Player } from "./player.js" */
import { cardList } from "./cards.js";
import { drawAnswer, drawQuestion, drawTrying } from "./choosing.js";
import { drawAdvice, drawCaption, drawCounter, drawNotes, drawVariation } from "./commentary.js";
import { button, el, fill, keyed } from "./elements.js";
import { deckAt, nearestSeat } from "./felt.js";
import { drawNearHand } from "./hands.js";
import { isUnplayed, placeOfLeaving, quizzesOf, REAL_LINE } from "./place.js";
import { seenFrom } from "./secrets.js";
import { drawValues, putValuesOn } from "./values.js";

/** @typedef {ReturnType<typeof quizzesOf>[number]} Asked */

export class Scene {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.view = player.view;
    this.asking = player.asking;
    this.sight = player.sight;
    this.frame = seenFrom(player.frame, this.sight);
    const { open, next, turn } = this.frame;
    /** The seat whose cards can be chosen, or 0. */
    this.chooser = this.asking?.seat ?? (player.hints && open && next && turn ? turn : 0);
    this.choosesOnFelt = this.chooser === nearestSeat(this.view, this.sight.viewer);
    player.choice.chooseFrom(player.frame.hands[this.chooser - 1] ?? "");
  }

  get isTrying() {
    const { player } = this;
    if (!this.chooser || this.asking) return false;
    // A quiz's answer is not pushed aside unasked.
    const isOn = this.answered().length ? player.wantsToTry : player.isTrying;
    return isOn || player.choice.chosen.size > 0;
  }

  /** @param {boolean} isArriving */
  drawFelt(isArriving) {
    const { player, sight } = this;
    player.felt.draw(this.view, this.frame, {
      viewer: sight.viewer,
      isArriving,
      onPlate: this.asking ? undefined : (seat) => player.lookFrom(seat === sight.viewer ? 0 : seat),
      tapping: this.choosesOnFelt ? player.choice : undefined,
      onFarHand: this.chooser && !this.choosesOnFelt ? (card) => this.tapFarHand(card) : undefined,
    });
    const { values } = player;
    for (const [index, { root }] of player.felt.seats.entries()) {
      putValuesOn(root, values?.seat === index + 1 ? values : undefined);
    }
  }

  /**
   * The first tap brings the hand up large, under the table.
   * @param {string} [card]
   */
  tapFarHand(card) {
    const { player } = this;
    if (!this.isTrying) player.setTrying(true);
    else if (card) player.choice.onTap(cardList(player.choice.hand).indexOf(card));
  }

  /** Whatever waits for a tap comes first. */
  remarks() {
    const { player, view, frame, sight, asking } = this;
    const advice = sight.isVeiled ? [] : player.advice;
    const counterSeat = sight.viewer || frame.turn || view.banker || 1;
    return [
      asking && drawQuestion(view, asking, player.choice, (cards) => player.answer(asking, cards)),
      this.isTrying && this.trying(),
      this.answered().map(({ quiz, given }) => drawAnswer(view, quiz, given)),
      drawCaption(frame),
      advice.map((each) => drawAdvice(view, each)),
      player.values && drawValues(view, player.values),
      drawNotes(frame),
      player.place.line !== REAL_LINE && drawVariation(view, player.place.line, sight.isVeiled),
      player.isCounting && drawCounter(view, frame, counterSeat),
    ];
  }

  answered() {
    const { player } = this;
    const quizzes = player.hints?.is_coaching || this.asking ? [] : (this.frame.quizzes ?? []);
    return quizzes.flatMap((quiz) => {
      const given = player.answers.to(player.frame, quiz);
      return given ? [{ quiz, given }] : [];
    });
  }

  trying() {
    const { player, view, chooser: seat } = this;
    const { choice } = player;
    const confirm = choice.confirmButton(view.labels.try_play, (cards) => player.tryPlay(seat, cards));
    const hand = !this.choosesOnFelt && drawNearHand(choice.hand, deckAt(view, this.frame), choice);
    if (hand) putValuesOn(hand, player.values);
    return drawTrying(view, seat, confirm, hand, () => player.setTrying(false));
  }

  /** The buttons under the commentary. */
  ways() {
    const { player, view } = this;
    const { labels } = view;
    const { line, step } = player.place;
    if (this.asking) return [];
    if (this.isTrying && !this.choosesOnFelt) return [this.branchButtons()];
    const leave = () => player.stepTo(placeOfLeaving(view, line).step, REAL_LINE);
    const tryLabel = step === player.frames.length - 1 ? labels.play_on : labels.try_others;
    return [
      this.afterAnswer(),
      player.isCounting && way("hide_counter", labels.hide_counter, () => player.toggleCounter()),
      line !== REAL_LINE && way("real_line", isUnplayed(view) ? labels.to_the_start : labels.real_line, leave),
      this.nextNoteButton(),
      this.chooser && !this.isTrying && way("try", tryLabel, () => player.setTrying(true)),
      this.sight.viewer && this.veilButton(),
      this.branchButtons(),
      step === 0 && el("div", "shortcuts", this.shortcuts()),
    ];
  }

  branchButtons() {
    const { player } = this;
    return this.frame.branches?.map(([branch, label]) => {
      const enter = () => player.stepTo(player.place.step + 1, branch);
      return keyed(button("branch", `↳ ${label}`, enter), `branch ${branch}`);
    });
  }

  /** A veiled view has none, since it would tell where there is something to say. */
  nextNoteButton() {
    const { player } = this;
    if (this.sight.isVeiled) return undefined;
    const noted = player.frames.findIndex((frame, step) => step > player.place.step && frame.notes);
    return noted > 0 && way("next_note", this.view.labels.next_note, () => player.stepTo(noted));
  }

  /** It is there at every step of a seat's view, since its absence would tell something too. */
  veilButton() {
    const { labels } = this.view;
    return way("veil", this.sight.isVeiled ? labels.unveil : labels.veil, () => this.player.toggleVeil());
  }

  afterAnswer() {
    const { player } = this;
    const { labels } = this.view;
    const answered = this.answered();
    if (!answered.length) return [];
    const retry = () => player.answer(answered[answered.length - 1].quiz, undefined);
    const isUnanswered = (/** @type {Asked} */ { frame, quiz }) => !player.answers.to(frame, quiz);
    const later = quizzesOf(this.view).filter(({ frame, step }) => step >= player.place.step && frame !== player.frame);
    const next = later.find((asked) => asked.step > player.place.step || isUnanswered(asked));
    return [way("retry", labels.retry, retry), next && way("next_quiz", labels.next_quiz, () => player.goToQuiz(next))];
  }

  /** To each quiz, and to the next violation. A veiled view offers only its own seat's quizzes. */
  shortcuts() {
    const { player, sight } = this;
    const { labels } = this.view;
    const quizzes = quizzesOf(this.view).filter(({ quiz }) => !sight.isVeiled || quiz.seat === sight.viewer);
    const buttons = quizzes.map((asked, index) => {
      const toQuiz = button("to_quiz", fill(labels.to_quiz, { count: index + 1 }), () => player.goToQuiz(asked));
      return keyed(toQuiz, `quiz ${index}`);
    });
    const hasFaults = !sight.isVeiled && player.frames.some((frame) => frame.faults);
    return hasFaults ? [way("next_fault", labels.next_fault, () => player.nextFault()), ...buttons] : buttons;
  }
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} onClick
 */
function way(name, label, onClick) {
  return keyed(button(name, label, onClick), name);
}
