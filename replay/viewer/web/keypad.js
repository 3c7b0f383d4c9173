// The recorder's screen. Keys are built once and only restyled, so none is replaced under a finger.

/** @import { Keypad } from "../../messages.js" */
/** @import { NumberedTap } from "./pad.js" */
import { fan } from "./cards.js";
import { button, el, setChildren } from "./elements.js";
import { drawScore } from "./felt.js";
import { CardPad, queuedTaps, Sheet, withJokersInSuits } from "./pad.js";

/** @typedef {[string, () => void]} Answer  A label, and what choosing it does. */

const MOST_POINTS_OFFERED = 150;

export class KeypadScreen {
  root = el("div", "koudi recorder");
  head = el("div", "head");
  latest = el("div", "latest");
  prompt = el("div", "prompt");
  queue = el("div", "queue");
  refusal = el("div", "refusal");
  notices = el("div", "notices");
  /** @type {HTMLButtonElement[]} */
  seats = [];
  /** @type {Record<string, HTMLButtonElement>} */
  keys = {};
  builtFor = "";
  noticesFor = "";

  /**
   * @param {ParentNode} parent
   * @param {(tap: string) => void} onTap
   */
  constructor(parent, onTap) {
    this.onTap = onTap;
    this.pad = new CardPad(onTap);
    this.sheet = new Sheet(this.pad.root);
    this.prompt.ariaLive = "polite";
    this.refusal.ariaLive = "polite";
    parent.append(this.root);
  }

  /**
   * @param {Keypad | null} keypad null hides the screen
   * @param {NumberedTap[]} waiting the taps that Python has not heard yet
   */
  show(keypad, waiting) {
    this.root.hidden = !keypad;
    this.root.dataset.waiting = String(waiting.length);
    if (!keypad) return;

    const layout = JSON.stringify([keypad.labels.done, keypad.rows, keypad.trumps, keypad.players, keypad.most_points]);
    if (layout !== this.builtFor) this.build(keypad);
    this.builtFor = layout;

    this.drawTrick(keypad, waiting);
    this.pad.restyle(keypad, waiting);
    this.pad.root.hidden = !keypad.takes_cards;
    this.restyleActions(keypad, waiting);

    // Redrawn only on a change, since these hold buttons too.
    const { refused, refused_lately, result, remarks, questions, flags } = keypad;
    const notices = JSON.stringify([refused, refused_lately, result, remarks, questions, flags]);
    if (notices !== this.noticesFor) this.drawNotices(keypad);
    this.noticesFor = notices;
  }

  /**
   * @param {string} tap
   * @param {Node | string} label
   */
  key(tap, label, className = tap) {
    return button(className, label, () => this.onTap(tap));
  }

  /** @param {Keypad} keypad */
  build(keypad) {
    const { labels, players, rows } = keypad;
    this.seats = players.map((name, index) => {
      const seat = this.key(`seat:${index + 1}`, el("span", "name", name), "place");
      seat.append(el("div", "fan"));
      return seat;
    });

    this.pad.layOut(withJokersInSuits(rows), keypad);
    this.sheet.close();

    for (const tap of ["undo", "redo", "irregular", "sent_back", "done", "finished"]) {
      this.keys[tap] = this.key(tap, labels[tap]);
    }
    this.keys.done.classList.add("primary");
    this.keys.missed = button("missed", labels.missed, () => this.askMissed(keypad));
    this.keys.end = button("end", labels.end, () => this.askEnding(keypad));

    const { undo, redo, irregular, sent_back, done, missed, finished, end } = this.keys;
    const status = el("div", "status", this.latest, this.queue);
    setChildren(
      this.root,
      this.head,
      el("div", "trick", el("div", "places", this.seats), status, this.refusal),
      this.prompt,
      el("div", "keys", this.pad.root, this.sheet.root),
      el("div", "actions", undo, irregular, sent_back, done),
      el("div", "actions", redo, missed, finished, end),
      this.notices,
    );
  }

  /**
   * @param {Keypad} keypad
   * @param {NumberedTap[]} waiting
   */
  drawTrick(keypad, waiting) {
    setChildren(this.head, drawScore(keypad, { named: true, points: keypad.points }));
    this.seats.forEach((seat, index) => {
      const isDue = keypad.seat === index + 1;
      const cards = isDue && keypad.pending ? keypad.pending : keypad.plays[index + 1];
      seat.classList.toggle("due", isDue);
      seat.lastChild?.replaceWith(fan(cards, keypad));
    });
    this.latest.textContent = keypad.latest;
    setChildren(this.prompt, keypad.prompt, !keypad.seat && fan(keypad.pending, keypad));
    setChildren(this.queue, queuedTaps(waiting, keypad));
  }

  /**
   * @param {Keypad} keypad
   * @param {NumberedTap[]} waiting
   */
  restyleActions({ can, takes_cards, held_open }, waiting) {
    const { keys } = this;
    for (const key of [keys.done, keys.irregular, keys.missed]) key.hidden = !takes_cards;
    keys.irregular.ariaPressed = String(held_open);
    keys.undo.disabled = !can.undo && !waiting.length;
    keys.redo.disabled = !can.redo && !waiting.length;
    keys.sent_back.hidden = !can.sent_back || !takes_cards;
    keys.end.hidden = !can.end;
    keys.finished.hidden = !can.finished;
  }

  /** @param {Keypad} keypad */
  drawNotices(keypad) {
    const refusal = keypad.refused && this.key("dismiss", `${keypad.refused} ✕`);
    const questions = keypad.questions.map(({ text, answers }) => {
      const keys = Object.entries(answers).map(([tap, label]) => this.key(tap, label, ""));
      return el("div", "", el("p", "", text), el("div", "answers", keys));
    });
    setChildren(this.refusal, keypad.refused_lately && refusal);
    setChildren(
      this.notices,
      !keypad.refused_lately && refusal,
      keypad.result && el("p", "result", keypad.result),
      questions,
      keypad.flags.map((flag) => el("p", "fault", flag)).reverse(),
      keypad.remarks.map((remark) => el("p", "", remark)),
    );
  }

  /**
   * Covers the pad with a question; choosing an answer closes it.
   * @param {Keypad} keypad
   * @param {string} text
   * @param {Answer[]} answers
   */
  ask({ labels }, text, answers) {
    const choices = answers.map(([label, act]) => ({ label, act }));
    this.sheet.ask(text, choices, labels.cancel);
  }

  /**
   * @param {Keypad} keypad
   * @param {string} text
   * @param {(seat: number) => void} onSeat
   */
  askSeat(keypad, text, onSeat) {
    /** @type {Answer[]} */
    const answers = keypad.players.map((name, index) => [name, () => onSeat(index + 1)]);
    this.ask(keypad, text, answers);
  }

  /** @param {Keypad} keypad */
  askMissed(keypad) {
    this.askSeat(keypad, keypad.labels.who_won, (seat) => {
      /** @type {Answer[]} */
      const answers = [];
      for (let points = 0; points <= Math.min(keypad.most_points, MOST_POINTS_OFFERED); points += 5) {
        answers.push([String(points), () => this.onTap(`missed:${seat}:${points}`)]);
      }
      this.ask(keypad, keypad.labels.how_many, answers);
    });
  }

  /** @param {Keypad} keypad */
  askEnding(keypad) {
    const { labels } = keypad;
    /** @param {string} kind */
    const askWho = (kind) => this.askSeat(keypad, labels.who, (seat) => this.onTap(`end:${kind}:${seat}`));
    this.ask(keypad, labels.end, [
      [labels.concede, () => askWho("concede")],
      [labels.claim, () => askWho("claim")],
      [labels.redeal, () => this.onTap("end:redeal")],
    ]);
  }
}
