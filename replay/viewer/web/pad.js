// What the recorder and the editor share: the pad of cards, the sheet that covers it, and the taps that are on their way.

/** @import { Deck } from "./cards.js" */
import { cardButton, cardName, isNamed } from "./cards.js";
import { button, el, setChildren } from "./elements.js";

/** @typedef {[number, string]} NumberedTap */
/** @typedef {{ label: string, act: () => void, chosen?: boolean }} Choice */

const MOST_TAPS_SHOWN = 5;

/**
 * A vague key's name ends with the letters on its face, so that voice control finds it by what it shows.
 * @param {string} card
 * @param {Deck} deck
 * @param {() => void} onClick
 */
export function cardKey(card, deck, onClick) {
  const key = cardButton(card, deck, onClick);
  const face = key.querySelector(".index")?.textContent ?? "";
  if (!isNamed(card) && /[a-z]/i.test(face)) key.ariaLabel += `, ${face}`;
  return key;
}

/**
 * The jokers, which are the last row, fill the gaps at the ends of the first two suits.
 * @param {string[][]} rows
 */
export function withJokersInSuits(rows) {
  const jokers = rows[rows.length - 1];
  return rows.slice(0, -1).map((row, index) => [...row, ...jokers.slice(index, index + 1)]);
}

/** Keys are built once and only restyled, so none is replaced under a finger. */
export class CardPad {
  root = el("div", "pad");
  builtFor = "";

  /** @param {(tap: string) => void} onTap */
  constructor(onTap) {
    this.onTap = onTap;
    this.root.role = "group";
  }

  /**
   * @param {string[][]} rows the keys of each suit
   * @param {Deck} deck
   */
  layOut(rows, deck) {
    const layout = JSON.stringify([rows, deck.trumps, deck.labels.pad]);
    if (layout === this.builtFor) return;
    this.builtFor = layout;
    this.root.ariaLabel = deck.labels.pad;
    // On a phone a suit takes two lines.
    this.root.style.setProperty("--half", String(Math.ceil(Math.max(...rows.map((row) => row.length)) / 2)));
    /** @param {string} card */
    const key = (card) => cardKey(card, deck, () => this.onTap(`card:${card}`));
    setChildren(
      this.root,
      rows.map((row) => el("div", "suit", row.map(key))),
    );
  }

  /**
   * @param {{ unused: Record<string, number>, held: string[], takes_vague?: boolean }} cards
   * @param {NumberedTap[]} waiting
   */
  restyle({ unused, held, takes_vague }, waiting) {
    for (const key of this.root.querySelectorAll("button")) {
      const card = key.dataset.card ?? "";
      const tapped = waiting.filter(([, tap]) => tap === `card:${card}`).length;
      key.classList.toggle("used", isNamed(card) && (unused[card] ?? 0) <= tapped);
      key.classList.toggle("held", !waiting.length && held.includes(card));
      key.disabled = !isNamed(card) && !takes_vague;
    }
  }
}

/** A question that covers the pad until it is answered. */
export class Sheet {
  root = el("div", "sheet");
  /** @type {HTMLElement | null} */
  opener = null;

  /** @param {HTMLElement[]} covered */
  constructor(...covered) {
    this.covered = covered;
    this.root.role = "group";
    this.root.onkeydown = (event) => {
      if (event.key === "Escape") this.close();
    };
  }

  get isOpen() {
    return this.root.hasChildNodes();
  }

  /**
   * @param {string} text
   * @param {Choice[]} choices
   * @param {string} cancel
   */
  ask(text, choices, cancel, note = "") {
    if (!this.isOpen) this.opener = focusedIn(this.root);
    const keys = choices.map(({ label, act, chosen }) => {
      const key = button("", label, () => {
        this.close();
        act();
      });
      if (chosen !== undefined) key.ariaPressed = String(chosen);
      return key;
    });
    const close = button("close", "✕", () => this.close(), cancel);
    setChildren(this.root, close, el("p", "asked", text), note && el("p", "", note), el("div", "answers", keys));
    this.root.ariaLabel = text;
    for (const part of this.covered) part.inert = true;
    (keys[0] ?? close).focus({ preventScroll: true });
  }

  close() {
    const hadFocus = this.root.contains(focusedIn(this.root));
    setChildren(this.root);
    for (const part of this.covered) part.inert = false;
    if (hadFocus) this.opener?.focus({ preventScroll: true });
  }
}

/**
 * Within a component, the document knows only that the focus is somewhere inside.
 * @param {Node} node
 */
export function focusedIn(node) {
  const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
  return /** @type {HTMLElement | null} */ (root.activeElement);
}

/**
 * The latest taps that Python has not heard yet, each with its number.
 * @param {NumberedTap[]} waiting
 * @param {Deck} deck
 */
export function queuedTaps(waiting, { labels }) {
  return waiting.slice(-MOST_TAPS_SHOWN).map(([number, tap]) => {
    const [action, card] = tap.split(":");
    const name = action === "card" ? cardName(card, labels) : (labels[action] ?? "…");
    return el("span", "queued", el("small", "", String(number)), name);
  });
}
