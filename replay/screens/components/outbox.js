// Numbers each tap, and sends it until Python has heard it. Unheard taps outlast a reload.

/** @import { RecorderMessages, Tap } from "../../messages.js" */
/** @import { NumberedTap } from "../../viewer/web/pad.js" */
/** @import { Kept } from "../../viewer/web/kept.js" */
/** @import { Send } from "./mounting.js" */
import { randomId } from "../../viewer/web/kept.js";
import { beforeAnyPress, scrollToTop } from "./mounting.js";

/** @typedef {{ hand: string, taps: number, heard: Record<string, number> }} Receipt  What Python has heard. */

const RESEND_MS = 1500;

const sender = randomId();
let tapsMade = 0;

export class TapOutbox {
  /** @type {Receipt | undefined} */
  receipt;
  awaitsAnswer = false;

  /**
   * @param {Kept} kept
   * @param {Send<RecorderMessages>} send
   * @param {HTMLElement} keypad a press anywhere else sends the taps first
   * @param {(waiting: NumberedTap[]) => void} draw
   */
  constructor(kept, send, keypad, draw) {
    this.kept = kept;
    this.send = send;
    this.draw = draw;
    this.timer = setInterval(() => this.report(), RESEND_MS);
    this.stopWatching = beforeAnyPress((event) => {
      if (!event.composedPath().includes(keypad)) this.report();
    });
  }

  get unheard() {
    return /** @type {Tap[]} */ (this.kept.list());
  }

  /** @param {Receipt} receipt */
  update(receipt) {
    if (receipt.hand !== this.receipt?.hand) scrollToTop();
    this.receipt = receipt;
    this.awaitsAnswer = false;
    const { hand, heard } = receipt;
    const unheard = this.unheard.filter((tap) => tap.hand === hand && tap.number > (heard[tap.sender] ?? 0));
    this.kept.keep(JSON.stringify(unheard));
    this.refresh();
  }

  /** @param {string} key */
  tap(key) {
    if (!this.receipt) return;
    this.kept.keep(JSON.stringify([...this.unheard, { hand: this.receipt.hand, sender, number: ++tapsMade, key }]));
    this.refresh();
  }

  refresh() {
    const heardSoFar = this.receipt?.taps ?? 0;
    this.draw(this.unheard.map((tap, place) => [heardSoFar + place + 1, tap.key]));
    if (!this.awaitsAnswer) this.report();
  }

  report() {
    const taps = this.unheard;
    if (taps.length === 0 && !this.awaitsAnswer) return;
    // If another tab got the answer first, an empty outbox fetches it for this one.
    this.awaitsAnswer = taps.length > 0;
    this.send("outbox", { taps });
  }

  destroy() {
    clearInterval(this.timer);
    this.stopWatching();
  }
}
