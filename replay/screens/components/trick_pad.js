// The keypad for one trick. Each tab has a trick of its own, and so keeps its unheard taps to itself.

/** @import { TrickKeypad, TrickPadData, TrickPadMessages } from "../../messages.js" */
/** @import { NumberedTap } from "../../viewer/web/pad.js" */
/** @import { Send } from "./mounting.js" */
import { fan } from "../../viewer/web/cards.js";
import { button, el, setChildren } from "../../viewer/web/elements.js";
import { Kept } from "../../viewer/web/kept.js";
import { setText } from "../../viewer/web/keyed.js";
import { CardPad, queuedTaps, withJokersInSuits } from "../../viewer/web/pad.js";
import { component } from "./mounting.js";
import { TapOutbox } from "./outbox.js";

const unheard = new Kept("sessionStorage", "koudi.trick.taps");
const SIGNS = { legal: "✓", depends: "?", illegal: "✕" };

class TrickPad {
  /** @type {TrickKeypad | undefined} */
  keypad;
  seats = [1, 2, 3, 4].map((seat) => this.key(`seat:${seat}`, "place"));
  actions = ["undo", "empty", "clear", "keeping", "next"].map((tap) => this.key(tap, tap));
  ruling = el("div", "ruling");
  prompt = el("span");
  queue = el("div", "queue");
  pad = new CardPad((tap) => this.outbox.tap(tap));
  root = el(
    "div",
    "koudi recorder one-trick",
    el("div", "trick", el("div", "places", this.seats)),
    this.ruling,
    el("div", "prompt", this.prompt, this.queue),
    el("div", "keys", this.pad.root),
    el("div", "actions", this.actions),
  );
  shownRuling = "";

  /**
   * @param {ParentNode} parent
   * @param {Send<TrickPadMessages>} send
   */
  constructor(parent, send) {
    this.ruling.ariaLive = "polite";
    this.ruling.tabIndex = 0;
    /** @type {TapOutbox} */
    this.outbox = new TapOutbox(unheard, send, this.root, (waiting) => this.draw(waiting));
    parent.append(this.root);
  }

  /**
   * @param {string} tap
   * @param {string} className
   * @returns {HTMLButtonElement}
   */
  key(tap, className) {
    return button(className, "", () => this.outbox.tap(tap));
  }

  /** @param {TrickPadData} data */
  update({ keypad, taps, heard }) {
    this.keypad = keypad;
    this.outbox.update({ hand: "trick", taps, heard });
  }

  /** @param {NumberedTap[]} waiting */
  draw(waiting) {
    const { keypad } = this;
    if (!keypad) return;
    this.root.dataset.waiting = String(waiting.length);
    this.pad.layOut(withJokersInSuits(keypad.rows), keypad);
    this.pad.restyle({ unused: keypad.unused, held: [] }, waiting);
    this.drawSeats(keypad);
    setText(this.prompt, keypad.prompt);
    setChildren(this.queue, queuedTaps(waiting, keypad));
    for (const action of this.actions) {
      setText(action, keypad.labels[action.className]);
      if (action.className === "keeping") action.ariaPressed = String(keypad.is_keeping);
    }
    const ruling = JSON.stringify(keypad.ruling);
    const sentences = keypad.ruling.map(({ kind, text }) => el("p", kind, text));
    if (ruling !== this.shownRuling) setChildren(this.ruling, sentences);
    this.shownRuling = ruling;
  }

  /** @param {TrickKeypad} keypad */
  drawSeats(keypad) {
    keypad.places.forEach(({ name, played, kept, mark, wins }, index) => {
      const seat = this.seats[index];
      const sign = mark && el("b", `mark ${mark}`, SIGNS[mark]);
      seat.classList.toggle("due", keypad.seat === index + 1);
      seat.classList.toggle("wins", wins);
      seat.ariaPressed = String(keypad.seat === index + 1);
      setChildren(seat, el("span", "name", sign, name), fan(played, keypad), kept && el("small", "", `+ ${kept}`));
    });
  }

  destroy() {
    this.outbox.destroy();
    this.root.remove();
  }
}

export default component(TrickPad);
