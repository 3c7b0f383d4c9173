// A game against the engine. Python says what may be done, and judges whatever is sent.

/** @import { GameTableMessages, GameView } from "../../messages.js" */
/** @import { Action } from "../../viewer/web/seat_table.js" */
/** @import { Send } from "./mounting.js" */
import { button, el, keyed } from "../../viewer/web/elements.js";
import { REAL_LINE } from "../../viewer/web/place.js";
import { SeatTable } from "../../viewer/web/seat_table.js";
import { component } from "./mounting.js";

// After this a press may be made again. It names its table, so it acts once even if both arrive.
const LONGEST_WAIT_MS = 4000;

class Game {
  /** Until Python has answered a press. */
  waiting = 0;

  /**
   * @param {ParentNode} parent
   * @param {GameView} data
   * @param {Send<GameTableMessages>} send
   */
  constructor(parent, data, send) {
    this.data = data;
    this.send = send;
    this.table = new SeatTable(parent, data.table, data.seat, this);
    // A game that is taken up again opens where it stands.
    this.table.show(data.table.lines[REAL_LINE].frames, data.can_take_back ? Infinity : data.since);
  }

  /** @param {GameView} data */
  update(data) {
    const { table, data: before } = this;
    const { frames } = data.table.lines[REAL_LINE];
    this.stopWaiting();
    this.data = data;
    table.view = data.table;
    if (data.version !== before.version) table.choice.chosen.clear();
    if (data.said?.cards && data.presses !== before.presses) table.choose(data.said.cards);
    const hasGrown = frames.length > table.frames.length;
    table.show(frames, hasGrown ? Math.max(data.since, table.frames.length) : Infinity);
  }

  stopWaiting() {
    clearTimeout(this.waiting);
    this.waiting = 0;
  }

  /**
   * @param {string} key
   * @param {string[] | null} cards
   */
  press(key, cards = null) {
    if (this.waiting) return;
    this.send("pressed", { game: this.data.game, version: this.data.version, key, cards });
    this.waiting = setTimeout(() => {
      this.stopWaiting();
      this.table.draw();
    }, LONGEST_WAIT_MS);
    this.table.draw();
  }

  canChoose() {
    return Boolean(this.data.confirm);
  }

  /** @returns {Action[]} */
  actions() {
    const { table, prompt, confirm, can_take_back } = this.data;
    const { labels } = table;
    const { cards } = this.table.choice;
    /** @type {(key: string, isOn: unknown, cards?: string[]) => (() => void) | undefined} */
    const pressing = (key, isOn, cards) => (isOn && !this.waiting ? () => this.press(key, cards) : undefined);
    const play = pressing("cards", confirm && cards.length, cards);
    return [
      { key: "take_back", label: labels.take_back, run: pressing("take_back", can_take_back) },
      { key: "hint", label: labels.hint, run: pressing("hint", prompt) },
      { key: "confirm", label: confirm || labels.try_play, run: play, isMain: true },
    ];
  }

  remarks() {
    const { table, prompt, options, said } = this.data;
    const buttons = options.map(({ key, label }) => {
      const option = button("option", label, () => this.press(key));
      option.disabled = this.waiting > 0;
      return keyed(option, `option ${key}`);
    });
    return [
      prompt && el("p", "prompt", this.waiting ? table.labels.thinking : prompt),
      buttons.length && el("div", "answers", buttons),
      said && el("p", `advice ${said.tone}`, said.text),
    ];
  }

  destroy() {
    this.stopWaiting();
    this.table.destroy();
  }
}

class GameTable {
  /** @type {Game | undefined} */
  game;

  /**
   * @param {ParentNode} parent
   * @param {Send<GameTableMessages>} send
   */
  constructor(parent, send) {
    this.parent = parent;
    this.send = send;
  }

  /** @param {GameView} data */
  update(data) {
    if (this.game?.data.game === data.game) return this.game.update(data);
    this.game?.destroy();
    this.game = new Game(this.parent, data, this.send);
    this.game.table.root.scrollIntoView({ block: "nearest" });
  }

  destroy() {
    this.game?.destroy();
  }
}

export default component(GameTable);
