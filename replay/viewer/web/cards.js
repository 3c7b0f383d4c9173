// Card faces.

import { el } from "./elements.js";

/** @typedef {Record<string, string>} Labels */
/** @typedef {{ labels: Labels, trumps: string[] }} Deck  What it takes to draw a hand's cards. */

export const UNKNOWN = "?";
export const MAYBE_MORE = "…";

// U+FE0E keeps iOS from drawing a suit as an emoji.
/** @type {Record<string, string>} */
export const SUIT_SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };

/** @param {string | undefined} cards */
export function cardList(cards) {
  return cards ? cards.split(" ") : [];
}

/** @param {string} card */
export function isNamed(card) {
  return !/[?x…]/.test(card);
}

/** @param {string} card */
export function isFaceDown(card) {
  return card === UNKNOWN || card === MAYBE_MORE;
}

/**
 * @param {string} card
 * @param {Labels} labels
 */
export function cardName(card, labels) {
  return labels[card] ?? SUIT_SIGNS[card[0]] + card.slice(1);
}

/**
 * Cards in a hand, where an unknown one lies face down.
 * @param {string | undefined} cards
 * @param {Deck} deck
 */
export function fan(cards, deck) {
  const faces = cardList(cards).map((card) =>
    isFaceDown(card) ? cardBack(card, deck.labels) : cardPicture(card, deck),
  );
  return el("div", "fan", faces);
}

/** @param {string} cards */
export function faceDown(cards) {
  return cardList(cards)
    .map((card) => (card === MAYBE_MORE ? card : UNKNOWN))
    .join(" ");
}

/**
 * @param {string} card
 * @param {Deck} deck
 * @param {() => void} onClick
 */
export function cardButton(card, deck, onClick) {
  const node = el("button", "card");
  node.type = "button";
  node.onclick = onClick;
  drawFace(node, card, deck);
  return node;
}

/**
 * Adds a class to one face for each of the cards named, in the first of these places that has one.
 * @param {(Element | undefined)[]} places
 * @param {string | undefined} cards
 * @param {string} className
 */
export function light(places, cards, className) {
  for (const card of cardList(cards)) {
    const faces = places.map((place) => place?.querySelector(`[data-card="${card}"]:not(.${className})`));
    faces.find(Boolean)?.classList.add(className);
  }
}

/**
 * @param {string} card
 * @param {Labels} labels
 */
export function cardBack(card, labels) {
  const node = el("span", "card back", card === MAYBE_MORE && el("span", "more", card));
  node.role = "img";
  node.ariaLabel = card === MAYBE_MORE ? labels.maybe_more : labels.hidden_card;
  return node;
}

/**
 * @param {string} card
 * @param {Deck} deck
 */
export function cardPicture(card, deck) {
  const node = el("span", "card");
  node.role = "img";
  drawFace(node, card, deck);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {string} card
 * @param {Deck} deck
 */
function drawFace(node, card, { labels, trumps }) {
  node.dataset.card = card;
  if (!isNamed(card)) drawVague(node, card, labels);
  else if (card === "BJ" || card === "LJ") drawJoker(node, card, labels);
  else drawSuited(node, card, labels);
  if (trumps.includes(card)) {
    node.classList.add("trump");
    const isCalledTrump = card[0] === "T";
    if (!isCalledTrump) node.ariaLabel += `, ${labels.trump}`;
  }
}

/**
 * @param {HTMLElement} node
 * @param {string} card
 * @param {Labels} labels
 */
function drawJoker(node, card, labels) {
  const isBig = card === "BJ";
  const face = labels[`${card}_face`];
  node.classList.add("joker", isBig ? "red" : "black");
  node.append(el("span", face.length > 2 ? "index spelt" : "index", face), el("span", "pip", isBig ? "★" : "☆"));
  node.ariaLabel = labels[card];
}

/**
 * @param {HTMLElement} node
 * @param {string} card
 * @param {Labels} labels
 */
function drawSuited(node, card, labels) {
  const [suit, rank] = [card[0], card.slice(1)];
  node.classList.add(colourOf(suit));
  node.append(
    el("span", "index", el("b", textClass(rank), rank), el("span", "sign", SUIT_SIGNS[suit])),
    el("span", "pip", SUIT_SIGNS[suit]),
  );
  node.ariaLabel = `${labels[suit]} ${rank}`;
}

/**
 * A card as it is remembered: its suit or its rank, and a mark for what is not known.
 * @param {HTMLElement} node
 * @param {string} card
 * @param {Labels} labels
 */
function drawVague(node, card, labels) {
  const knowsRank = card.length > 1 && card[0] === UNKNOWN;
  const suit = knowsRank ? "" : card.slice(0, -1);
  let rank = card.endsWith("x") ? labels.small_face : UNKNOWN;
  let sign = SUIT_SIGNS[suit] ?? labels[`${suit}_face`] ?? "";
  if (knowsRank) {
    rank = card.slice(1);
    sign = UNKNOWN;
  }
  node.classList.add("vague", colourOf(suit));
  node.append(
    el("span", "index", el("b", textClass(rank), rank), el("span", textClass(sign), sign)),
    el("span", "pip", SUIT_SIGNS[suit]),
  );
  node.ariaLabel = labels[card];
}

/** @param {string} suit */
function colourOf(suit) {
  return suit === "H" || suit === "D" ? "red" : "black";
}

/**
 * Wide texts are squeezed to fit a card's corner.
 * @param {string} text
 */
function textClass(text) {
  if (text === "10") return "ten";
  if (/[a-z]/.test(text)) return "worded spelt-out";
  return /[\u4e00-\u9fff]/.test(text) ? "worded" : "";
}
