// A table for someone who sits at it. It shows new plays one by one, and lets him look back and choose cards.

/** @import { Frame, TableView } from "../../messages.js" */
/** @import { Child } from "./elements.js" */
import { cardList, isNamed } from "./cards.js";
import { Choice } from "./choosing.js";
import { Commentary, drawCaption, drawCounter } from "./commentary.js";
import { iconButton } from "./controls.js";
import { button, el, keepingFocus, keyed, setChildren } from "./elements.js";
import { drawScore, Felt, hasLongHands } from "./felt.js";
import { keepChildren, setText } from "./keyed.js";

/** @typedef {{ key: string, label: string, run?: () => void, isMain?: boolean }} Action  Without `run` it is off. */

/**
 * @typedef {object} Sitter
 * @property {() => boolean} canChoose whether cards are wanted once the last frame is reached
 * @property {() => (Child | Child[])[]} remarks for the last frame
 * @property {() => Action[]} actions the buttons beside the two that step
 */

const PLAY_MS = 500;
const TRICK_END_MS = 1100;

export class SeatTable {
  root = el("div", "koudi player seat-table");
  head = el("div", "head");
  felt = new Felt();
  commentary = new Commentary();
  steppers = {
    previous: iconButton("previous", () => this.lookAt(this.step - 1)),
    next: iconButton("next", () => this.lookAt(this.step + 1)),
  };
  actions = el("div", "actions");
  choice = new Choice(
    () => this.lookAt(Infinity),
    () => false,
  );
  /** @type {Frame[]} */
  frames = [];
  step = 0;
  timer = 0;
  isCounting = false;

  /**
   * Shows no frame until `show` is called.
   * @param {ParentNode} parent
   * @param {TableView} view
   * @param {number} seat
   * @param {Sitter} sitter
   */
  constructor(parent, view, seat, sitter) {
    this.view = view;
    this.seat = seat;
    this.sitter = sitter;
    const bar = el("div", "controls", Object.values(this.steppers), this.actions);
    const below = el("div", "below", this.commentary.root);
    setChildren(this.root, this.head, el("div", "board", this.felt.root), bar, below);
    this.root.dataset.line = "";
    this.felt.middle.onclick = () => this.timer && this.lookAt(Infinity);
    parent.append(this.root);
  }

  destroy() {
    clearTimeout(this.timer);
    this.commentary.destroy();
    this.root.remove();
  }

  get isAtEnd() {
    return this.step === this.frames.length - 1;
  }

  /**
   * @param {Frame[]} frames
   * @param {number} from the first step to show; the rest follow by themselves
   */
  show(frames, from) {
    this.frames = frames;
    this.choice.chooseFrom(frames[frames.length - 1].hands[this.seat - 1]);
    this.playOn(from);
  }

  /** @param {number} step */
  playOn(step) {
    this.lookAt(step, true);
    if (this.isAtEnd) return;
    const pause = this.frames[this.step].why === undefined ? PLAY_MS : TRICK_END_MS;
    this.timer = setTimeout(() => this.playOn(this.step + 1), pause);
  }

  /** @param {number} step */
  lookAt(step, isArriving = false) {
    clearTimeout(this.timer);
    this.timer = 0;
    const before = this.step;
    this.step = Math.max(0, Math.min(step, this.frames.length - 1));
    this.draw(isArriving && this.step === before + 1);
  }

  /** @param {string} cards */
  choose(cards) {
    const { chosen, hand } = this.choice;
    chosen.clear();
    for (const card of cardList(cards)) {
      chosen.add(cardList(hand).findIndex((held, place) => held === card && !chosen.has(place)));
    }
  }

  draw(isArriving = false) {
    const { view, seat, root, commentary, choice, isAtEnd } = this;
    const frame = this.frames[this.step];
    // A quick player need not wait: a tap on a card goes on to his turn.
    const tapping = this.sitter.canChoose() && frame.hands[seat - 1] === choice.hand ? choice : undefined;
    const showsOthers = frame.hands.some((cards, index) => index + 1 !== seat && cardList(cards).some(isNamed));
    root.classList.toggle("long-hands", hasLongHands(view));
    root.classList.toggle("seated", !showsOthers);
    commentary.relabel(view);
    keepingFocus(root, commentary.text, () => {
      setChildren(this.head, drawScore(view, frame));
      this.felt.draw(view, frame, { viewer: seat, isArriving, tapping });
      const counter = this.isCounting && frame.counter && drawCounter(view, frame, seat);
      commentary.show([...(isAtEnd ? this.sitter.remarks() : []), drawCaption(frame), counter], this.ways(frame));
      this.drawButtons();
    });
    Object.assign(root.dataset, { at: frame.at, now: isAtEnd });
  }

  /** @param {Frame} frame */
  ways(frame) {
    if (!frame.counter) return [];
    const { labels } = this.view;
    const toggle = () => {
      this.isCounting = !this.isCounting;
      this.draw();
    };
    return [keyed(button("show_counter", this.isCounting ? labels.hide_counter : labels.counter, toggle), "counter")];
  }

  drawButtons() {
    const { labels } = this.view;
    const { previous, next } = this.steppers;
    [previous.ariaLabel, next.ariaLabel] = [labels.look_back, labels.look_on];
    [previous.disabled, next.disabled] = [this.step === 0, this.isAtEnd];
    const toNow = { key: "to_now", label: labels.to_now, run: () => this.lookAt(Infinity) };
    const own = this.sitter.actions();
    // The main button keeps its place, so that a second tap on it cannot land on another.
    const actions = this.isAtEnd ? own : own.map((action) => (action.isMain ? toNow : { ...action, run: undefined }));
    keepChildren(
      this.actions,
      /** @type {Action[]} */ (actions),
      ({ key }) => key,
      () => button("", "", () => {}),
      (node, { key, label, run, isMain }) => {
        setText(node, label);
        node.className = isMain ? `${key} primary` : key;
        node.disabled = !run;
        node.onclick = run ?? null;
      },
    );
  }
}
