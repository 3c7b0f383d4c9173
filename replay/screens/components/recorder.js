// The recorder's keypad. All of a browser's tabs record the same hand, so they share their unheard taps.

import { Kept } from "../../viewer/web/kept.js";
/** @import { RecorderData, RecorderMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { KeypadScreen } from "../../viewer/web/keypad.js";
import { component } from "./mounting.js";
import { TapOutbox } from "./outbox.js";

const unheard = new Kept("localStorage", "koudi.taps");

class Recorder {
  /** @type {RecorderData | undefined} */
  data;

  /**
   * @param {ParentNode} parent
   * @param {Send<RecorderMessages>} send
   */
  constructor(parent, send) {
    this.screen = new KeypadScreen(parent, (key) => this.outbox.tap(key));
    /** @type {TapOutbox} */
    this.outbox = new TapOutbox(unheard, send, this.screen.root, (waiting) =>
      this.screen.show(this.data?.keypad ?? null, waiting),
    );
  }

  /** @param {RecorderData} data */
  update(data) {
    this.data = data;
    this.outbox.update(data);
  }

  destroy() {
    this.outbox.destroy();
    this.screen.root.remove();
  }
}

export default component(Recorder);
