// Steps through a hand's frames, in the dashboard or in an exported file.

/** @import { Advice, Frame, Hints, ShownQuiz, TableView, TriedPlay } from "../../messages.js" */
/** @import { Place } from "./place.js" */
import { Answers, Choice } from "./choosing.js";
import { Commentary } from "./commentary.js";
import { Controls } from "./controls.js";
import { el, keepingFocus, setChildren } from "./elements.js";
import { drawScore, Felt, hasLongHands } from "./felt.js";
import { framesOf, isUnplayed, nearestPlace, REAL_LINE } from "./place.js";
import { Scene } from "./scene.js";

/**
 * @typedef {object} Host
 * @property {() => void} [onChange] hears of every step, and of every change of view
 * @property {(place: Place) => void} [onMissing] is asked for a line that the view lacks
 * @property {(play: TriedPlay) => void} [onPlay] hears of cards that are tried
 */

const AUTOPLAY_MS = 900;
const FIELDS = "input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]";
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Player {
  root = el("div", "koudi player");
  head = el("div", "head");
  felt = new Felt();
  controls = new Controls(this);
  commentary = new Commentary();
  board = el("div", "board", this.controls.viewPicker, this.felt.root);

  /** @type {Place} */
  place = { line: REAL_LINE, step: 0 };
  /** @type {Frame[]} The current line's, from the deal. */
  frames = [];
  /** The seat whose view was chosen, or 0 for all hands open. */
  viewer = 0;
  /** Whether that seat has asked to hear what others say. */
  isUnveiled = false;
  isCounting = false;
  /** @type {boolean | undefined} Whether the user has turned trying on or off. */
  wantsToTry = undefined;
  /** @type {Hints | null} With hints, other cards can be tried. */
  hints = null;
  /** @type {Advice | undefined} */
  allAdvice = undefined;
  answers = new Answers();
  choice = new Choice(
    () => this.draw(),
    (card) => this.playAtOnce(card),
  );
  timer = 0;

  /**
   * Shows no frame until `go` is called.
   * @param {ParentNode} parent
   * @param {TableView} view
   * @param {Host} host
   */
  constructor(parent, view, host = {}) {
    this.view = view;
    this.host = host;
    const { head, board, controls, commentary } = this;
    setChildren(this.root, head, board, controls.bar, el("div", "below", commentary.root, controls.drawer));
    this.takeView(view);
    parent.append(this.root);
    document.addEventListener("keydown", this.onKey, true);
  }

  destroy() {
    document.removeEventListener("keydown", this.onKey, true);
    this.pause();
    this.commentary.destroy();
    this.root.remove();
  }

  get frame() {
    return this.frames[this.place.step];
  }

  /** The quiz that waits for an answer. A coach who is editing needs to see the hands, not to be quizzed. */
  get asking() {
    const { frame, viewer } = this;
    const quizzes = this.hints?.is_coaching ? [] : (frame.quizzes ?? []);
    return quizzes.find((quiz) => (!viewer || quiz.seat === viewer) && !this.answers.to(frame, quiz));
  }

  get sight() {
    const { asking, viewer } = this;
    return asking ? { viewer: asking.seat, isVeiled: true } : { viewer, isVeiled: viewer > 0 && !this.isUnveiled };
  }

  /** Where a line stops there may be two: on the last play, and for the next. */
  get advice() {
    const { line, step } = this.place;
    return line === this.allAdvice?.line ? this.allAdvice.steps.filter((advice) => advice.step === step) : [];
  }

  /** Of the choices at this step. They would answer a quiz or show a hand, so a seat's view has only its own. */
  get values() {
    const { line, step } = this.place;
    if (line !== this.allAdvice?.line || this.sight.isVeiled) return undefined;
    const values = this.allAdvice.values.find((each) => each.step === step);
    return !this.viewer || this.viewer === values?.seat ? values : undefined;
  }

  /** Where nothing has been played, trying is all that there is to do. */
  get isTrying() {
    return this.wantsToTry ?? isUnplayed(this.view);
  }

  /** Those that have come for the step on show. */
  get hintsHere() {
    const { hints } = this;
    return hints?.line === this.place.line && hints.at === this.frame.next ? hints : undefined;
  }

  /**
   * @param {TableView} view
   * @param {Place} place
   */
  load(view, place) {
    this.takeView(view);
    this.go(place);
  }

  /** @param {TableView} view */
  takeView(view) {
    const [deal, earlierDeal] = [view, this.view].map(({ lines }) => lines[REAL_LINE].frames[0].hands.join());
    if (deal !== earlierDeal) [this.isUnveiled, this.wantsToTry] = [false, undefined];
    this.view = view;
    this.frames = [];
    this.controls.relabel(view);
    this.commentary.relabel(view);
    this.showAutoplay();
    // Room for the fullest hand is kept throughout, so that the buttons stay under the thumb.
    this.root.classList.toggle("long-hands", hasLongHands(view));
  }

  /**
   * These come a moment after a step. Only a real change is drawn, since a redraw could swallow a tap.
   * @param {Hints | null} hints
   * @param {Advice} advice
   */
  setHelp(hints, advice) {
    const shown = () => JSON.stringify([this.hints?.is_coaching, this.advice, this.frames.length && this.values]);
    const before = shown();
    this.hints = hints;
    this.allAdvice = advice;
    if (!hints) this.wantsToTry = undefined;
    if (!this.frames.length) return;
    if (shown() !== before) this.draw();
    else this.dimIllegalCards();
  }

  /** @param {Place} wanted */
  go(wanted) {
    const [from, place] = [this.place, nearestPlace(this.view, wanted)];
    const isNewLine = !this.frames.length || place.line !== from.line;
    if (isNewLine) this.frames = framesOf(this.view, place.line);
    this.place = place;
    if (place.step !== from.step || place.line !== from.line) {
      this.choice.chosen.clear();
      this.commentary.rewind();
    }
    if (this.asking) {
      this.pause();
      this.controls.openDrawer(false);
    }
    this.draw(place.step === from.step + 1);
  }

  /**
   * A step that the user takes, which ends autoplay.
   * @param {number} step
   */
  stepTo(step, line = this.place.line) {
    this.pause();
    if (line in this.view.lines) this.go({ line, step });
    else this.host.onMissing?.({ line, step });
  }

  /** @param {number} steps */
  stepBy(steps) {
    this.stepTo(this.place.step + steps);
  }

  /** @param {number} direction */
  stepByTrick(direction) {
    let step = this.place.step + direction;
    const isStop = (/** @type {Frame} */ frame) => frame.why || /^(burial|exchange)/.test(frame.at);
    while (this.frames[step] && !isStop(this.frames[step])) step += direction;
    this.stepTo(step);
  }

  nextFault() {
    const steps = this.frames.flatMap((frame, step) => (frame.faults ? [step] : []));
    this.stepTo(steps.find((step) => step > this.place.step) ?? steps[0]);
  }

  /** @param {Place & { quiz: ShownQuiz }} asked */
  goToQuiz({ line, step, quiz }) {
    if (this.viewer) this.setViewer(quiz.seat);
    this.stepTo(step, line);
  }

  /**
   * Without drawing.
   * @param {number} viewer
   */
  setViewer(viewer) {
    if (viewer !== this.viewer) this.isUnveiled = false;
    this.viewer = viewer;
  }

  /** @param {number} viewer */
  lookFrom(viewer) {
    this.setViewer(viewer);
    this.draw();
  }

  toggleVeil() {
    this.isUnveiled = !this.isUnveiled;
    this.draw();
  }

  toggleCounter() {
    this.isCounting = !this.isCounting;
    this.draw();
  }

  /**
   * @param {ShownQuiz} quiz
   * @param {string[] | undefined} cards
   */
  answer(quiz, cards) {
    this.answers.set(this.frame, quiz, cards);
    this.choice.chosen.clear();
    this.commentary.rewind();
    this.draw();
  }

  /** @param {boolean} isTrying */
  setTrying(isTrying) {
    this.wantsToTry = isTrying;
    this.choice.chosen.clear();
    this.commentary.rewind();
    this.draw();
  }

  /**
   * @param {number} seat
   * @param {string[]} cards
   */
  tryPlay(seat, cards) {
    const at = this.frame.next;
    this.wantsToTry = true;
    if (at) this.host.onPlay?.({ line: this.place.line, at, seat, cards });
  }

  /**
   * @param {string} card
   * @returns {boolean} whether it was played, since no other card could join it
   */
  playAtOnce(card) {
    const { turn } = this.frame;
    if (this.asking || !turn || !this.hintsHere?.go_alone.includes(card)) return false;
    this.tryPlay(turn, [card]);
    return true;
  }

  toggleAutoplay() {
    if (this.timer) return this.pause();
    const isAtEnd = () => this.place.step === this.frames.length - 1;
    if (isAtEnd()) this.stepTo(0);
    this.timer = setInterval(() => {
      if (isAtEnd()) this.pause();
      else this.go({ line: this.place.line, step: this.place.step + 1 });
    }, AUTOPLAY_MS);
    this.showAutoplay();
  }

  pause() {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = 0;
    this.showAutoplay();
  }

  showAutoplay() {
    this.controls.autoplayButton.textContent = this.view.labels[this.timer ? "pause" : "autoplay"];
  }

  /** @param {KeyboardEvent} event */
  onKey = (event) => {
    // Streamlit can drop a component without its clean-up.
    if (!this.root.isConnected) return this.destroy();
    const target = event.composedPath()[0];
    const isTyping = target instanceof Element && !this.root.contains(target) && target.matches(FIELDS);
    const steps = KEY_STEPS[event.key];
    if (isTyping || !steps || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.shiftKey && Number.isFinite(steps)) this.stepByTrick(steps);
    else this.stepBy(steps);
  };

  /** @param {boolean} isArriving whether to show the latest play being made */
  draw(isArriving = false) {
    const { view, place, controls, commentary } = this;
    const scene = new Scene(this);
    keepingFocus(this.root, commentary.text, () => {
      setChildren(this.head, drawScore(view, scene.frame));
      scene.drawFelt(isArriving);
      commentary.show(scene.remarks(), scene.ways());
      setChildren(controls.shortcuts, scene.shortcuts());
      controls.showProgress(view, this.frames, place.step, scene.sight);
      controls.viewPicker.disabled = Boolean(scene.asking);
    });
    controls.viewPicker.value = String(scene.sight.viewer);
    controls.counterButton.ariaPressed = String(this.isCounting);
    commentary.root.classList.toggle("counting", this.isCounting);
    this.dimIllegalCards();
    Object.assign(this.root.dataset, { step: place.step, line: place.line, at: this.frame.at });
    this.root.classList.toggle("quizzing", Boolean(scene.asking));
    this.root.classList.toggle("seated", scene.sight.viewer > 0);
    this.root.classList.toggle("choosing", scene.isTrying);
    this.host.onChange?.();
  }

  dimIllegalCards() {
    const legal = this.asking ? null : (this.hintsHere?.cards ?? null);
    for (const face of this.root.querySelectorAll(".chooser button")) {
      const card = face.getAttribute("data-card") ?? "";
      face.classList.toggle("dimmed", legal !== null && !legal.includes(card));
    }
  }
}
