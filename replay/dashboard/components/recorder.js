// Shows each tap at once, and sends it until Python has heard it. Unheard taps outlast a reload.

/** @import { RecorderData, RecorderMessages, Tap } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { KeypadScreen } from "../../viewer/web/keypad.js";
import { Kept, randomId } from "./kept.js";
import { beforeAnyPress, component } from "./mounting.js";

const RESEND_MS = 1500;

const outbox = new Kept("localStorage", "koudi.taps");
const sender = randomId();
let tapsMade = 0;

function unheardTaps() {
  return /** @type {Tap[]} */ (outbox.list());
}

class Recorder {
  /** @type {RecorderData | undefined} */
  data;
  awaitsAnswer = false;

  /**
   * @param {ParentNode} parent
   * @param {Send<RecorderMessages>} send
   */
  constructor(parent, send) {
    this.send = send;
    this.screen = new KeypadScreen(parent, (key) => this.tap(key));
    this.timer = setInterval(() => this.report(), RESEND_MS);
    this.stopWatching = beforeAnyPress((event) => {
      if (!event.composedPath().includes(this.screen.root)) this.report();
    });
  }

  /** @param {RecorderData} data */
  update(data) {
    if (data.hand !== this.data?.hand) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    this.data = data;
    this.awaitsAnswer = false;
    const unheard = unheardTaps().filter((tap) => tap.hand === data.hand && tap.number > (data.heard[tap.sender] ?? 0));
    outbox.keep(JSON.stringify(unheard));
    this.refresh();
  }

  destroy() {
    clearInterval(this.timer);
    this.stopWatching();
    this.screen.root.remove();
  }

  /** @param {string} key */
  tap(key) {
    if (!this.data) return;
    outbox.keep(JSON.stringify([...unheardTaps(), { hand: this.data.hand, sender, number: ++tapsMade, key }]));
    this.refresh();
  }

  refresh() {
    if (!this.data) return;
    const { keypad, taps } = this.data;
    this.screen.show(
      keypad,
      unheardTaps().map((tap, place) => [taps + place + 1, tap.key]),
    );
    if (!this.awaitsAnswer) this.report();
  }

  report() {
    const taps = unheardTaps();
    if (taps.length === 0 && !this.awaitsAnswer) return;
    // If another tab got the answer first, an empty outbox fetches it for this one.
    this.awaitsAnswer = taps.length > 0;
    this.send("outbox", { taps });
  }
}

export default component(Recorder);
