// Draws one frame: four seats round the felt, and the trick in the middle.

/** @import { Frame, TableView } from "../../messages.js" */
/** @import { SortedDeck, Tapping } from "./hands.js" */
import { cardBack, cardList, cardPicture, isFaceDown, light } from "./cards.js";
import { button, el, fill, group, keyed } from "./elements.js";
import { drawFarHand, drawNearHand, drawPile, LONGEST_ROW } from "./hands.js";
import { REAL_LINE } from "./place.js";

/**
 * @typedef {object} FeltOptions
 * @property {number} viewer the seat whose view it is, or 0 for all hands open
 * @property {boolean} isArriving whether the latest play has only now been made
 * @property {(seat: number) => void} [onPlate] without it, the name plates cannot be pressed
 * @property {Tapping} [tapping] for the nearest hand
 */

const SEATS = [1, 2, 3, 4];
const KITTY = 0;
const SIDES_OF_TABLE = ["bottom", "right", "top", "left"]; // anticlockwise, like the play
// Two longer plays do not fit side by side on a phone.
const LONGEST_PLAY_ABREAST = 3;
const LONGEST_PLAY_ROW = 12;
const LONGEST_KITTY_ROW = 6;

/**
 * The seat at the bottom.
 * @param {TableView} view
 * @param {number} viewer
 */
export function nearestSeat(view, viewer) {
  return viewer || view.banker || 1;
}

/** @param {TableView} view */
export function hasLongHands(view) {
  return view.lines[REAL_LINE].frames[0].hands.some((hand) => cardList(hand).length > LONGEST_ROW);
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @returns {SortedDeck}
 */
export function deckAt(view, frame) {
  const [trumps, rows] = frame.named ? [view.trumps, view.rows] : [[], view.dealt_rows];
  return { labels: view.labels, trumps, rows, isLong: hasLongHands(view) };
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {FeltOptions} options
 */
export function drawFelt(view, frame, options) {
  const deck = deckAt(view, frame);
  const nearest = nearestSeat(view, options.viewer);
  const sides = SEATS.map((seat) => SIDES_OF_TABLE[(seat - nearest + 4) % 4]);
  const hands = frame.hands.map((cards, index) =>
    index + 1 === nearest ? drawNearHand(cards, deck, options.tapping) : drawFarHand(cards, deck),
  );
  const spots = SEATS.map((seat) => drawSpot(view, frame, seat, sides[seat - 1], deck));
  const seats = SEATS.map((seat) => {
    const plate = drawPlate(view, frame, seat, options);
    const place = group(`seat ${sides[seat - 1]}`, view.players[seat - 1], plate, hands[seat - 1]);
    place.dataset.seat = String(seat);
    return place;
  });
  const kitty = drawKitty(frame, deck);
  const gap = frame.gap && el("div", "gap", el("b", "", "⋯"), frame.why);

  const latest = frame.plays?.at(-1);
  if (options.isArriving && latest) spots[latest[0] - 1].classList.add("arriving");
  for (const [seat, card] of (frame.notes ?? []).flatMap((note) => note.cards ?? [])) {
    light(seat === KITTY ? [kitty] : [spots[seat - 1], hands[seat - 1]], card, "marked");
  }
  if (frame.fresh) light([hands[frame.fresh[0] - 1]], frame.fresh[1], "fresh");
  for (const { seat, cards, proof } of frame.faults ?? []) {
    if (seat) light([spots[seat - 1], kitty], cards, "offending");
    if (proof?.[0]) light([hands[proof[0] - 1]], proof[1], "proof");
  }
  const isStacked = frame.plays?.some(([, cards]) => cardList(cards).length > LONGEST_PLAY_ABREAST);
  const middle = el("div", isStacked ? "middle stacked" : "middle", spots, gap, kitty);
  return el("div", "felt", seats, middle, drawWhen(view, frame));
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} seat
 * @param {FeltOptions} options
 */
function drawPlate(view, frame, seat, { viewer, onPlate }) {
  const { labels, players } = view;
  const role = roleOf(view, seat);
  const plate = button("plate", "", () => onPlate?.(seat));
  if (frame.named) plate.append(el("span", `role ${role}`, labels[role]));
  plate.append(el("span", "name", players[seat - 1]));
  if (frame.turn === seat) {
    plate.classList.add("due");
    plate.append(el("span", "spoken", labels.to_play));
  }
  plate.title = viewer === seat ? labels.all_hands : fill(labels.view_of, { name: players[seat - 1] });
  plate.disabled = !onPlate;
  return keyed(plate, `plate ${seat}`);
}

/**
 * @param {TableView} view
 * @param {number} seat
 */
function roleOf(view, seat) {
  if (seat === view.banker) return "banker";
  return view.bankers.includes(seat) ? "partner" : "defender";
}

/**
 * Where a seat's play or bid lies. A play is face up, so a card of it that nobody remembers is not drawn as a back.
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} seat
 * @param {string} side
 * @param {SortedDeck} deck
 */
function drawSpot({ labels, players }, frame, seat, side, deck) {
  const said = frame.said?.[seat];
  const cards = frame.plays?.find(([player]) => player === seat)?.[1];
  const faces = cardList(cards).map((card) => cardPicture(card, deck));
  const hasWon = frame.best === seat && frame.why !== undefined;
  if (!said && !faces.length && !hasWon) return el("div", `spot ${side}`);
  const spot = group(
    `spot ${side}`,
    fill(labels.play_of, { name: players[seat - 1] }),
    faces.length && drawPile(faces, LONGEST_PLAY_ROW),
    said && el("span", "said", said),
    hasWon && el("span", "winner", labels.wins, frame.taken && ` +${frame.taken}`),
  );
  if (frame.best === seat) spot.classList.add(hasWon ? "won" : "best");
  return spot;
}

/**
 * It lies in the middle while nothing else does.
 * @param {Frame} frame
 * @param {SortedDeck} deck
 */
function drawKitty(frame, deck) {
  if (!frame.kitty || frame.said || frame.plays?.length) return undefined;
  const faces = cardList(frame.kitty).map((card) =>
    isFaceDown(card) ? cardBack(card, deck.labels) : cardPicture(card, deck),
  );
  return el("div", "kitty", el("span", "", deck.labels.kitty), drawPile(faces, LONGEST_KITTY_ROW));
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 */
function drawWhen(view, frame) {
  return frame.trick && el("div", "when", frame.when ?? fill(view.labels.trick, { count: frame.trick }));
}

/**
 * The contract, and the defenders' points against their target.
 * @param {Pick<TableView, "labels" | "facts" | "target">} view
 * @param {Pick<Frame, "named" | "points">} frame
 */
export function drawScore(view, frame) {
  const known = frame.named ? view.facts : view.facts.slice(0, 1);
  const facts = known.map((fact) => el("span", "fact", fact));
  const target = frame.named && view.target;
  const points = [frame.points].flat(); // points that are open come as the two ends of their range
  const score = el("div", "score", view.labels.defenders_have, el("b", "", points.join("–")), target && `/ ${target}`);
  if (target) {
    const share = Math.max(0, Math.min(1, points[0] / target));
    score.style.setProperty("--filled", `${100 * share}%`);
    score.classList.toggle("reached", points[0] >= target);
  }
  return [el("div", "facts", facts), score];
}
