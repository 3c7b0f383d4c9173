// Keeps the player and Python's cursor in step.

/** @import { CardTableData, CardTableMessages, Cursor } from "../../messages.js" */
/** @import { Place } from "../../viewer/web/place.js" */
/** @import { Send } from "./mounting.js" */
import { Player } from "../../viewer/web/player.js";
import { beforeAnyPress, component } from "./mounting.js";

// A rerun for each step would be wasted.
const REPORT_AFTER_MS = 300;
// An ending is solved at once, and a whole hand is slowed by every rerun.
const FIRST_WAIT_FOR_ADVICE_MS = 500;
const LONGEST_WAIT_FOR_ADVICE_MS = 2000;

/**
 * Where the user last went. It outlasts the table, which Streamlit may mount afresh before Python has heard.
 * @type {Cursor | undefined}
 */
let latest;

class CardTable {
  /** @type {Player | undefined} */
  player;
  /** @type {Cursor} What Python last sent, or has been told since. */
  cursor = { line: "", step: 0, seeks: -1, viewer: 0, quiz_seat: 0 };
  shownView = "";
  isUpdating = false;
  timer = 0;
  adviceTimer = 0;

  /**
   * @param {ParentNode} parent
   * @param {Send<CardTableMessages>} send
   */
  constructor(parent, send) {
    this.parent = parent;
    this.send = send;
    addEventListener("koudi-writing", this.makeRoom);
    // Whatever is pressed elsewhere, such as the editor's tab, acts on the step that is on show.
    this.stopWatching = beforeAnyPress((event) => {
      const isOnTable = this.player && event.composedPath().includes(this.player.root);
      if (event.type !== "keydown" && !isOnTable) this.report();
    });
  }

  /** @param {CardTableData} data */
  update({ view, cursor, hints, advice }) {
    const jumps = this.player !== undefined && cursor.seeks !== this.cursor.seeks;
    const wanted = latest?.seeks === cursor.seeks && !jumps ? latest : cursor;
    this.cursor = cursor;
    this.player ??= new Player(this.parent, view, {
      onChange: () => this.changed(),
      onMissing: (place) => this.askFor(place),
      onPlay: (play) => this.send("tried", play),
    });
    const { player } = this;

    const viewText = JSON.stringify(view);
    const isMissing = !Object.hasOwn(view.lines, wanted.line);
    const isAwaited = isMissing && wanted.line !== cursor.line;
    // The player may draw more than once, and only where it ends up is announced.
    this.isUpdating = true;
    if (jumps) player.pause();
    player.setViewer(wanted.viewer);
    player.setHelp(hints, advice);
    if (viewText !== this.shownView) player.load(view, isAwaited ? player.place : wanted);
    else if (jumps) player.go(wanted);
    this.isUpdating = false;
    this.shownView = viewText;
    if (isAwaited) this.askFor(wanted);
    else this.changed();

    if (!advice.is_growing) this.stopAsking();
    else if (!this.adviceTimer) this.askForAdvice(FIRST_WAIT_FOR_ADVICE_MS);
    if (jumps) {
      // A picker would keep the arrow keys, and on a phone the table may be off screen.
      const focused = document.activeElement;
      if (focused instanceof HTMLElement && focused.role === "combobox") focused.blur();
      if (!hints?.is_coaching) player.root.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {number} wait */
  askForAdvice(wait) {
    this.adviceTimer = setTimeout(() => {
      this.send("waiting", true);
      this.askForAdvice(Math.min(2 * wait, LONGEST_WAIT_FOR_ADVICE_MS));
    }, wait);
  }

  stopAsking() {
    clearTimeout(this.adviceTimer);
    this.adviceTimer = 0;
  }

  destroy() {
    clearTimeout(this.timer);
    this.stopAsking();
    removeEventListener("koudi-writing", this.makeRoom);
    this.stopWatching();
    this.player?.destroy();
  }

  /** @param {CustomEvent<boolean>} event */
  makeRoom = ({ detail }) => this.player?.root.classList.toggle("writing", detail);

  changed() {
    if (!this.player || this.isUpdating) return;
    const { place, frame, viewer, asking } = this.player;
    const { seeks } = this.cursor;
    latest = { ...place, seeks, viewer, quiz_seat: asking?.seat ?? 0 };
    const announced = { ...place, at: frame.attempt_at ?? frame.at, seeks, viewer };
    if (JSON.stringify(announced) !== JSON.stringify(window.koudiPlace)) {
      window.koudiPlace = announced;
      window.dispatchEvent(new Event("koudi-move"));
    }
    clearTimeout(this.timer);
    // The page hides its panels from a seat, and must not be late in that.
    if (viewer !== this.cursor.viewer || latest.quiz_seat !== this.cursor.quiz_seat) this.report();
    else this.timer = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  /**
   * Python sends whichever line its cursor is on.
   * @param {Place} place
   */
  askFor({ line, step }) {
    latest = { ...this.cursor, viewer: this.player?.viewer ?? 0, line, step };
    this.report();
  }

  report() {
    clearTimeout(this.timer);
    const { cursor } = this;
    if (!latest) return;
    const isSamePlace = latest.line === cursor.line && latest.step === cursor.step;
    if (isSamePlace && latest.viewer === cursor.viewer && latest.quiz_seat === cursor.quiz_seat) return;
    this.cursor = latest;
    this.send("moved", latest);
  }
}

export default component(CardTable);
