// Keeps the player and Python's cursor in step.

/** @import { CardTableData, CardTableMessages, Cursor, Frame } from "../../messages.js" */
/** @import { Place } from "../../viewer/web/place.js" */
/** @import { Send } from "./mounting.js" */
import { Player } from "../../viewer/web/player.js";
import { component } from "./mounting.js";

// A rerun for each step would be wasted.
const REPORT_AFTER_MS = 300;

/**
 * Where the user last went. It outlasts the table, which Streamlit may mount afresh before Python has heard.
 * @type {Cursor | undefined}
 */
let latest;

class CardTable {
  /** @type {Player | undefined} */
  player;
  /** @type {Cursor} What Python last sent. */
  cursor = { line: "", step: 0, seeks: -1, viewer: 0 };
  shownView = "";
  timer = 0;

  /**
   * @param {ParentNode} parent
   * @param {Send<CardTableMessages>} send
   */
  constructor(parent, send) {
    this.parent = parent;
    this.send = send;
  }

  /** @param {CardTableData} data */
  update({ view, cursor, hints }) {
    const jumps = this.player !== undefined && cursor.seeks !== this.cursor.seeks;
    const wanted = latest?.seeks === cursor.seeks && !jumps ? latest : cursor;
    this.cursor = cursor;
    this.player ??= new Player(this.parent, view, {
      onMove: (place, frame) => this.moved(place, frame),
      onMissing: (place) => this.askFor(place),
      onPlay: (play) => this.send("tried", play),
    });
    const { player } = this;

    const viewText = JSON.stringify(view);
    const isMissing = !Object.hasOwn(view.lines, wanted.line);
    const isGone = isMissing && wanted.line === cursor.line;
    if (jumps) player.pause();
    player.setHints(hints);
    if (viewText !== this.shownView) player.load(view, isMissing && !isGone ? player.place : wanted);
    else if (jumps) player.go(wanted);
    else if (!isMissing) this.reportSoon();
    this.shownView = viewText;
    if (isMissing && !isGone) this.askFor(wanted);

    if (jumps) {
      // A picker would keep the arrow keys, and on a phone the table may be off screen.
      const focused = document.activeElement;
      if (focused instanceof HTMLElement && focused.role === "combobox") focused.blur();
      if (!hints) player.board.scrollIntoView({ block: "nearest" });
    }
  }

  destroy() {
    clearTimeout(this.timer);
    this.player?.destroy();
  }

  /**
   * @param {Place} place
   * @param {Frame} frame
   */
  moved({ line, step }, frame) {
    const { seeks } = this.cursor;
    latest = { line, step, seeks, viewer: this.player?.viewer ?? 0 };
    window.koudiPlace = { ...latest, at: frame.attempt_at ?? frame.at };
    window.dispatchEvent(new Event("koudi-move"));
    this.reportSoon();
  }

  /**
   * Python sends whichever line its cursor is on.
   * @param {Place} place
   */
  askFor({ line, step }) {
    latest = { ...this.cursor, line, step };
    this.report();
  }

  reportSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  report() {
    clearTimeout(this.timer);
    const { line, step } = this.cursor;
    if (latest) showInUrl(latest);
    if (latest && (latest.line !== line || latest.step !== step)) this.send("moved", latest);
  }
}

/**
 * Python can change the URL only by adding to the browser's history.
 * @param {Cursor} cursor
 */
function showInUrl({ line, step }) {
  const url = new URL(location.href);
  url.searchParams.set("step", String(step));
  if (line) url.searchParams.set("line", line);
  else url.searchParams.delete("line");
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

export default component(CardTable);
