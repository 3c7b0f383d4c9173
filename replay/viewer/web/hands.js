// Lays out hands and plays. Python says which cards make a suit; a row of cards shrinks to fit, and never wraps.

/** @import { SuitRow } from "../../messages.js" */
/** @import { Deck } from "./cards.js" */
import { cardBack, cardButton, cardList, cardPicture, isFaceDown, isNamed, MAYBE_MORE, SUIT_SIGNS } from "./cards.js";
import { el, fill, keyed } from "./elements.js";

/** @typedef {Deck & { rows: SuitRow[], isLong: boolean }} SortedDeck  Long hands have room for two rows. */

/**
 * Makes a hand's cards buttons. A card is named by its place in the hand, since two may be alike.
 * @typedef {{ chosen: Set<number>, onTap: (place: number) => void }} Tapping
 */

export const LONGEST_ROW = 14;
// With more, as before a burial, uneven rows would leave cards too narrow to tap.
const MOST_HELD = 27;
const TRUMPS = "T";

/**
 * The hand nearest to the viewer, in large cards.
 * @param {string} hand
 * @param {SortedDeck} deck
 * @param {Tapping} [tapping]
 */
export function drawNearHand(hand, deck, tapping) {
  const cards = cardList(hand);
  const faces = cards.map((card, place) => {
    if (isFaceDown(card)) return cardBack(card, deck.labels);
    if (!tapping || !isNamed(card)) return cardPicture(card, deck);
    const face = cardButton(card, deck, () => tapping.onTap(place));
    face.ariaPressed = String(tapping.chosen.has(place));
    face.classList.toggle("chosen", tapping.chosen.has(place));
    return keyed(face, `card ${place}`);
  });
  const cut = deck.isLong && cards.length > LONGEST_ROW ? evenestCut(cards, deck.rows) : 0;
  const rows = cut ? [faces.slice(0, cut), faces.slice(cut)] : [faces];
  const node = el("div", tapping ? "near-hand chooser" : "near-hand", rows.map(overlapped));
  node.style.setProperty("--count", String(Math.max(...rows.map((row) => row.length))));
  node.style.setProperty("--all", String(cards.length));
  return node;
}

/**
 * The place between two suits that is nearest to the middle and leaves no card alone, or 0 if there is none.
 * @param {string[]} cards
 * @param {SuitRow[]} rows
 */
function evenestCut(cards, rows) {
  const suits = cards.map((card) => rows.find((row) => cardList(row.cards).includes(card)));
  const isBetweenSuits = (/** @type {number} */ place) => !suits[place] || suits[place] !== suits[place - 1];
  const cuts = [...cards.keys()].slice(2, -1).filter(isBetweenSuits);
  const middle = cards.length / 2;
  const cut = cuts.sort((one, other) => Math.abs(one - middle) - Math.abs(other - middle))[0] ?? 0;
  return cards.length > MOST_HELD && Math.abs(cut - middle) > 1 ? Math.floor(middle) : cut;
}

/**
 * Any other hand: a row for each suit. Only a hand that is wholly known shows its empty suits.
 * @param {string} hand
 * @param {SortedDeck} deck
 */
export function drawFarHand(hand, deck) {
  const cards = cardList(hand);
  if (cards.every(isFaceDown)) return drawBacks(cards, deck);
  const isKnown = cards.every(isNamed);
  const rows = [];
  let others = cards.filter((card) => !isFaceDown(card));
  for (const { suit, cards: members } of deck.rows) {
    const ofTheSuit = cardList(members);
    const held = others.filter((card) => ofTheSuit.includes(card));
    others = others.filter((card) => !held.includes(card));
    if (held.length || isKnown) rows.push(drawSuit(suit, held, deck));
  }
  if (others.length) rows.push(drawSuit("", others, deck));
  const unknown = cards.filter(isFaceDown);
  if (unknown.length) rows.push(el("div", "unknown", `+ ${countText(unknown, deck)}`));
  const node = el("div", "far-hand", rows);
  node.style.setProperty("--rows", String(rows.length));
  return node;
}

/**
 * A plain suit has its sign once, at the start. Trumps are of several suits, so each shows its own.
 * @param {string} suit empty for cards of any suits
 * @param {string[]} cards
 * @param {Deck} deck
 */
export function drawSuit(suit, cards, deck) {
  const isPlain = suit in SUIT_SIGNS;
  const sign = isPlain ? SUIT_SIGNS[suit] : suit === TRUMPS && !cards.length && deck.labels.trump_row;
  const heading = sign && el("span", "suit-sign", sign);
  if (heading) heading.ariaHidden = "true";
  const faces = cards.map((card) => cardPicture(card, deck));
  const row = el("div", isPlain ? "suit-row plain" : "suit-row mixed", heading, faces);
  row.dataset.suit = suit;
  row.classList.toggle("trumps", suit === TRUMPS && deck.trumps.length > 0);
  row.classList.toggle("void", !cards.length);
  // A ten is half as wide again as another rank.
  const tens = cards.filter((card) => card.endsWith("10")).length;
  row.style.setProperty("--count", String(cards.length + tens / 2 + (heading ? 1.4 : 0)));
  return row;
}

/**
 * @param {string[]} cards
 * @param {Deck} deck
 */
function drawBacks(cards, deck) {
  if (!cards.length) return el("div", "backs");
  const pile = overlapped(cards.map((card) => cardBack(card, deck.labels)));
  pile.ariaHidden = "true";
  const node = el("div", "backs", pile, el("span", "", countText(cards, deck)));
  node.style.setProperty("--count", String(cards.length));
  return node;
}

/**
 * @param {string[]} cards
 * @param {Deck} deck
 */
function countText(cards, { labels }) {
  if (cards.includes(MAYBE_MORE)) return labels.count_unknown;
  return fill(cards.length === 1 ? labels.one_card : labels.several_cards, { count: cards.length });
}

/**
 * Cards on the felt, in rows of nearly equal length.
 * @param {HTMLElement[]} faces
 * @param {number} longestRow
 */
export function drawPile(faces, longestRow) {
  const count = Math.ceil(faces.length / longestRow);
  const start = (/** @type {number} */ row) => Math.ceil((row * faces.length) / count);
  const rows = Array.from({ length: count }, (_, row) => faces.slice(start(row), start(row + 1)));
  const node = el("div", "pile", rows.map(overlapped));
  node.style.setProperty("--count", String(start(1)));
  return node;
}

/** @param {HTMLElement[]} faces */
function overlapped(faces) {
  return el("div", "overlapped", faces);
}
