// Draws one frame: four seats round the felt, and the trick in the middle.

/** @import { Frame, TableView } from "../../messages.js" */
/** @import { SortedDeck, Tapping } from "./hands.js" */
import { cardBack, cardList, cardPicture, isFaceDown, light } from "./cards.js";
import { button, el, fill, group, keyed, setChildren } from "./elements.js";
import { drawFarHand, drawNearHand, drawPile, LONGEST_ROW } from "./hands.js";
import { REAL_LINE } from "./place.js";

/**
 * @typedef {object} FeltOptions
 * @property {number} viewer the seat whose view it is, or 0 for all hands open
 * @property {boolean} isArriving whether the latest play has only now been made
 * @property {(seat: number) => void} [onPlate] without it, the name plates cannot be pressed
 * @property {Tapping} [tapping] for the nearest hand
 * @property {(card?: string) => void} [onFarHand] hears of a tap on the hand in turn, if that is another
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

/** Laying out a hundred cards is most of a step's cost, so a hand that has not changed is left as it is. */
export class Felt {
  seats = SEATS.map((seat) => {
    const root = group("seat", "", el("span"), el("span"));
    root.dataset.seat = String(seat);
    return { root, drawnFrom: /** @type {unknown[]} */ ([]) };
  });
  middle = el("div", "middle");
  when = el("div", "when");
  root = el("div", "felt", [...this.seats.map(({ root }) => root), this.middle, this.when]);

  /**
   * @param {TableView} view
   * @param {Frame} frame
   * @param {FeltOptions} options
   */
  draw(view, frame, options) {
    const deck = deckAt(view, frame);
    const nearest = nearestSeat(view, options.viewer);
    const sides = SEATS.map((seat) => SIDES_OF_TABLE[(seat - nearest + 4) % 4]);
    for (const [index, place] of this.seats.entries()) {
      const [plate, hand] = place.root.children;
      const [cards, side] = [frame.hands[index], sides[index]];
      const tapping = side === "bottom" ? options.tapping : undefined;
      const drawnFrom = [view, cards, side, frame.named, tapping && [...tapping.chosen].join()];
      if (drawnFrom.some((value, part) => value !== place.drawnFrom[part])) {
        place.root.className = `seat ${side}`;
        place.root.ariaLabel = view.players[index];
        hand.replaceWith(side === "bottom" ? drawNearHand(cards, deck, tapping) : drawFarHand(cards, deck));
        place.drawnFrom = drawnFrom;
      }
      listenToFarHand(place.root, frame.turn === index + 1 ? options.onFarHand : undefined);
      plate.replaceWith(drawPlate(view, frame, index + 1, options));
    }

    const spots = SEATS.map((seat) => drawSpot(view, frame, seat, sides[seat - 1], deck));
    const kitty = drawKitty(frame, deck);
    const latest = frame.plays?.at(-1);
    if (options.isArriving && latest) spots[latest[0] - 1].classList.add("arriving");
    setChildren(this.middle, spots, frame.gap && el("div", "gap", el("b", "", "⋯"), frame.why), kitty);
    const isStacked = (frame.plays ?? []).some(([, cards]) => cardList(cards).length > LONGEST_PLAY_ABREAST);
    this.middle.classList.toggle("stacked", isStacked);
    this.when.textContent = frame.trick ? (frame.when ?? fill(view.labels.trick, { count: frame.trick })) : "";
    this.lightUp(frame, spots, kitty);
  }

  /**
   * @param {Frame} frame
   * @param {HTMLElement[]} spots
   * @param {HTMLElement | undefined} kitty
   */
  lightUp(frame, spots, kitty) {
    const hands = this.seats.map(({ root }) => root);
    for (const face of this.root.querySelectorAll(".marked, .fresh, .proof")) {
      face.classList.remove("marked", "fresh", "proof");
    }
    for (const [seat, card] of (frame.notes ?? []).flatMap((note) => note.cards ?? [])) {
      light(seat === KITTY ? [kitty] : [spots[seat - 1], hands[seat - 1]], card, "marked");
    }
    if (frame.fresh) light([hands[frame.fresh[0] - 1]], frame.fresh[1], "fresh");
    for (const { seat, cards, proof } of frame.faults ?? []) {
      if (seat) light([spots[seat - 1], kitty], cards, "offending");
      if (proof?.[0]) light([hands[proof[0] - 1]], proof[1], "proof");
    }
  }
}

/**
 * Its cards are small, so a row with one card counts as that card. A keyboard has the large cards under the table.
 * @param {HTMLElement} seat
 * @param {FeltOptions["onFarHand"]} onTap
 */
function listenToFarHand(seat, onTap) {
  seat.classList.toggle("tappable", Boolean(onTap));
  seat.onclick = ({ target }) => {
    if (!onTap || !(target instanceof Element) || !target.closest(".far-hand")) return;
    const inRow = target.closest(".suit-row")?.querySelectorAll("[data-card]");
    const face = inRow?.length === 1 ? inRow[0] : target.closest("[data-card]");
    onTap(face?.getAttribute("data-card") ?? undefined);
  };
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
