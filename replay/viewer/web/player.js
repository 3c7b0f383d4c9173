// Steps through a hand's frames, in the dashboard or in an exported file.

/** @import { Frame, Hints, ShownQuiz, TableView, TriedPlay } from "../../messages.js" */
/** @import { Place } from "./place.js" */
import { cardList } from "./cards.js";
import { button, el, fill, setChildren } from "./elements.js";
import { drawCaption, drawFelt, drawScore } from "./felt.js";
import { framesOf, nearestPlace, placeOfLeaving, REAL_LINE } from "./place.js";
import {
  drawAnswer,
  drawBranches,
  drawChooser,
  drawCounter,
  drawNotes,
  drawQuestion,
  drawVariationBanner,
} from "./study.js";
import { drawTricks } from "./tricks.js";

/**
 * @typedef {object} Host
 * @property {(place: Place, frame: Frame) => void} [onMove] hears of every step
 * @property {(place: Place) => void} [onMissing] is asked for a line that the view lacks
 * @property {(play: TriedPlay) => void} [onPlay] hears of cards that are tried
 */

const AUTOPLAY_MS = 900;
const LONGEST_SHORT_HAND = 14;
const FIELDS = "input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]";
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Player {
  root = el("div", "koudi");
  head = el("div", "head");
  board = el("div", "board");
  caption = el("div", "caption");
  study = el("div", "study");
  tricks = el("div", "tricks");
  slider = el("input", "slider");
  viewPicker = el("select", "viewer");
  autoplayButton = button("autoplay", "", () => (this.timer ? this.pause() : this.play()));
  counterButton = button("show_counter", "", () => this.toggleCounter());
  faultButton = button("next_fault", "", () => this.nextFault());

  /** @type {Place} */
  place = { line: REAL_LINE, step: 0 };
  /** @type {Frame[]} The current line's, from the deal. */
  frames = [];
  /** The seat whose view is shown, or 0 for all hands open. */
  viewer = 0;
  isCounting = false;
  /** @type {Hints | null} With hints, other cards can be tried. */
  hints = null;
  /** @type {Map<string, string[]>} The cards given for each quiz. */
  answers = new Map();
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
    this.caption.ariaLive = "polite";
    this.slider.type = "range";
    this.slider.oninput = () => this.stepTo(Number(this.slider.value));
    this.viewPicker.onchange = () => {
      this.viewer = Number(this.viewPicker.value);
      this.viewPicker.blur();
      this.draw();
    };
    this.build();
    parent.append(this.root);
    document.addEventListener("keydown", this.onKey, true);
  }

  destroy() {
    document.removeEventListener("keydown", this.onKey, true);
    this.pause();
    this.root.remove();
  }

  get frame() {
    return this.frames[this.place.step];
  }

  /**
   * @param {TableView} view
   * @param {Place} place
   */
  load(view, place) {
    this.view = view;
    this.build();
    this.go(place);
  }

  /**
   * Hints come a moment after a step, so they leave any chosen cards alone.
   * @param {Hints | null} hints
   */
  setHints(hints) {
    const switched = Boolean(hints) !== Boolean(this.hints);
    this.hints = hints;
    if (!this.frames.length) return;
    if (switched) this.draw();
    else this.dimIllegalCards();
  }

  build() {
    const { labels, players, lines } = this.view;
    const views = [labels.all_hands, ...players.map((name) => fill(labels.view_of, { name }))];
    const options = views.map((text, seat) => new Option(text, String(seat)));
    setChildren(this.viewPicker, options);
    this.viewPicker.ariaLabel = labels.view;
    this.slider.ariaLabel = labels.step;
    this.autoplayButton.textContent = this.timer ? labels.pause : labels.autoplay;
    this.counterButton.textContent = labels.counter;
    this.faultButton.textContent = labels.next_fault;

    const controls = [
      button("first", "⇤", () => this.stepTo(0), labels.first),
      button("previous_trick", "«", () => this.stepByTrick(-1), labels.previous_trick),
      button("previous", "‹", () => this.stepTo(this.place.step - 1), labels.previous),
      button("next", "›", () => this.stepTo(this.place.step + 1), labels.next),
      button("next_trick", "»", () => this.stepByTrick(1), labels.next_trick),
      button("last", "⇥", () => this.stepTo(Infinity), labels.last),
    ];
    const real = lines[REAL_LINE].frames;
    const quizButtons = stepsWhere(real, (frame) => frame.quizzes).map((step, index) =>
      button("to_quiz", fill(labels.to_quiz, { count: index + 1 }), () => this.stepTo(step, REAL_LINE)),
    );
    const tools = el(
      "div",
      "tools",
      this.autoplayButton,
      this.viewPicker,
      this.counterButton,
      this.faultButton,
      quizButtons,
    );
    const { head, board, slider, caption, study, tricks } = this;
    setChildren(this.root, head, board, el("div", "controls", controls), slider, caption, study, tools, tricks);
    // Room for the fullest hand is kept throughout, so that the buttons stay under the thumb.
    const hasLongHands = real[0].hands.some((hand) => cardList(hand).length > LONGEST_SHORT_HAND);
    this.root.classList.toggle("long-hands", hasLongHands);
    this.frames = [];
  }

  /** @param {Place} wanted */
  go(wanted) {
    const place = nearestPlace(this.view, wanted);
    if (!this.frames.length || place.line !== this.place.line) this.takeLine(place.line);
    this.place = place;
    if (this.frame.quizzes) this.pause();
    this.draw();
    this.host.onMove?.(place, this.frame);
  }

  /** @param {string} line */
  takeLine(line) {
    this.frames = framesOf(this.view, line);
    this.faultButton.hidden = !this.frames.some((frame) => frame.faults);
    const chips = drawTricks(this.view, this.frames, (step) => this.stepTo(step));
    setChildren(this.tricks, chips);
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

  /** @param {number} direction */
  stepByTrick(direction) {
    let step = this.place.step + direction;
    while (this.frames[step] && !this.frames[step].why && this.frames[step].at !== "burial") step += direction;
    this.stepTo(step);
  }

  nextFault() {
    const steps = stepsWhere(this.frames, (frame) => frame.faults);
    this.viewer = 0;
    this.stepTo(steps.find((step) => step > this.place.step) ?? steps[0]);
  }

  toggleCounter() {
    this.isCounting = !this.isCounting;
    this.draw();
  }

  play() {
    const isAtEnd = () => this.place.step === this.frames.length - 1;
    if (isAtEnd()) this.stepTo(0);
    this.timer = setInterval(() => {
      if (isAtEnd()) this.pause();
      else this.go({ line: this.place.line, step: this.place.step + 1 });
    }, AUTOPLAY_MS);
    this.autoplayButton.textContent = this.view.labels.pause;
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.autoplayButton.textContent = this.view.labels.autoplay;
  }

  /** @param {KeyboardEvent} event */
  onKey = (event) => {
    // Streamlit can drop a component without its clean-up.
    if (!this.root.isConnected) return this.destroy();
    const target = event.composedPath()[0];
    const isTyping = target !== this.slider && target instanceof Element && target.matches(FIELDS);
    const steps = KEY_STEPS[event.key];
    if (isTyping || !steps || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.shiftKey && Number.isFinite(steps)) this.stepByTrick(steps);
    else this.stepTo(this.place.step + steps);
  };

  draw() {
    const { view, frame, place } = this;
    // A coach who is editing needs to see the hands, not to be quizzed.
    const quizzes = this.hints ? [] : (frame.quizzes ?? []);
    const asking = quizzes.find((quiz) => !this.answers.has(quizKey(frame, quiz)));
    const viewer = asking?.seat ?? this.viewer;

    setChildren(this.head, drawScore(view, frame));
    setChildren(this.board, drawFelt(view, frame, viewer));
    setChildren(this.caption, drawCaption(view, frame, viewer));
    setChildren(
      this.study,
      drawNotes(frame),
      quizzes.map((quiz) => this.drawQuiz(quiz)),
      !asking && this.drawWaysOn(),
      this.drawTrying(),
      this.isCounting && drawCounter(view, frame, viewer || frame.turn || view.banker || 1),
    );
    this.dimIllegalCards();

    Object.assign(this.root.dataset, { step: place.step, line: place.line, at: frame.at });
    this.root.classList.toggle("quizzing", Boolean(asking));
    this.viewPicker.disabled = Boolean(asking);
    this.viewPicker.value = String(viewer);
    this.counterButton.ariaPressed = String(this.isCounting);
    this.slider.max = String(this.frames.length - 1);
    this.slider.value = String(place.step);
    for (const chip of this.tricks.querySelectorAll("button")) {
      chip.classList.toggle("now", Number(chip.dataset.trick) === frame.trick);
    }
  }

  /** @param {ShownQuiz} quiz */
  drawQuiz(quiz) {
    const key = quizKey(this.frame, quiz);
    const given = this.answers.get(key);
    if (given) {
      return drawAnswer(this.view, quiz, given, () => {
        this.answers.delete(key);
        this.draw();
      });
    }
    return drawQuestion(this.view, this.frame, quiz, (cards) => {
      this.answers.set(key, cards);
      this.draw();
    });
  }

  /** The way back to the real line, and into each variation that starts here. */
  drawWaysOn() {
    const { view, place } = this;
    const leave = () => this.stepTo(placeOfLeaving(view, place.line).step, REAL_LINE);
    return [
      place.line !== REAL_LINE && drawVariationBanner(view, view.lines[place.line], leave),
      drawBranches(this.frame, (line) => this.stepTo(place.step + 1, line)),
    ];
  }

  drawTrying() {
    const { view, frame, place } = this;
    const { next: at, turn: seat } = frame;
    if (!this.hints || !frame.open || !at || !seat) return null;
    const prompt = el("p", "", fill(view.labels.try_for, { name: view.players[seat - 1] }));
    const chooser = drawChooser(view, frame.hands[seat - 1], view.labels.try_play, (cards) =>
      this.host.onPlay?.({ line: place.line, at, seat, cards }),
    );
    return el("div", "trying", prompt, chooser);
  }

  dimIllegalCards() {
    const { hints } = this;
    const legal = hints?.line === this.place.line && hints.at === this.frame.next ? hints.cards : null;
    for (const face of this.study.querySelectorAll(".trying .card")) {
      const card = face.getAttribute("data-card") ?? "";
      face.classList.toggle("dimmed", legal !== null && !legal.includes(card));
    }
  }
}

/**
 * @param {Frame[]} frames
 * @param {(frame: Frame) => unknown} test
 */
function stepsWhere(frames, test) {
  return frames.flatMap((frame, step) => (test(frame) ? [step] : []));
}

/**
 * An answer outlasts a new view, unless its quiz or the cards have changed.
 * @param {Frame} frame
 * @param {ShownQuiz} quiz
 */
function quizKey(frame, quiz) {
  return JSON.stringify([frame.hands, quiz]);
}
