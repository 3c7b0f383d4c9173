/** @import { TickerMessages } from "../../messages.js" */
/** @import { Send } from "./mounting.js" */
import { component } from "./mounting.js";

class Ticker {
  timer = 0;

  /**
   * @param {ParentNode} _parent
   * @param {Send<TickerMessages>} send
   */
  constructor(_parent, send) {
    this.send = send;
  }

  /** @param {number} milliseconds */
  update(milliseconds) {
    this.timer ||= setInterval(() => this.send("tick", true), milliseconds);
  }

  destroy() {
    clearInterval(this.timer);
  }
}

export default component(Ticker);
