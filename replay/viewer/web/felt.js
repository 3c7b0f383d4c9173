// Draws one frame: four seats round the felt, and the trick in the middle.
// `viewer` is the seat whose view it is, or 0 for all hands open.

/** @import { Frame, TableView } from "../../messages.js" */
import { faceDown, fan, light, playedFan } from "./cards.js";
import { el } from "./elements.js";

const SEATS = [1, 2, 3, 4];
const SIDES_OF_TABLE = ["bottom", "right", "top", "left"]; // anticlockwise, like the play

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} viewer
 */
export function drawFelt(view, frame, viewer) {
  const deck = { labels: view.labels, trumps: frame.named ? view.trumps : [] };
  const hands = frame.hands.map((cards, index) => fan(viewer && viewer !== index + 1 ? faceDown(cards) : cards, deck));
  const plays = new Map((frame.plays ?? []).map(([seat, cards]) => [seat, playedFan(cards, deck)]));
  const seesKitty = !viewer || frame.revealed || (frame.named && viewer === view.banker);
  let kitty;
  if (frame.kitty && !frame.said && !plays.size) kitty = fan(seesKitty ? frame.kitty : faceDown(frame.kitty), deck);

  const nearest = viewer || view.banker || 1;
  const sides = SEATS.map((seat) => SIDES_OF_TABLE[(seat - nearest + 4) % 4]);
  const seats = SEATS.map((seat) => drawSeat(view, frame, seat, sides[seat - 1], hands[seat - 1]));
  const spots = SEATS.map((seat) => drawSpot(frame, seat, sides[seat - 1], plays.get(seat)));
  const labelledKitty = kitty && el("div", "kitty", el("span", "", view.labels.kitty), kitty);
  const felt = el("div", "felt", seats, el("div", "middle", spots, drawWhy(view, frame), labelledKitty));

  for (const note of frame.notes ?? []) light(felt, note.cards, "marked");
  if (frame.fresh) light(hands[frame.fresh[0] - 1], frame.fresh[1], "fresh");
  for (const fault of viewer ? [] : (frame.faults ?? [])) {
    light(plays.get(fault.seat ?? 0) ?? kitty, fault.cards, "offending");
    if (fault.proof?.[0]) light(hands[fault.proof[0] - 1], fault.proof[1], "proof");
  }
  return felt;
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} seat
 * @param {string} side
 * @param {HTMLElement} hand
 */
function drawSeat(view, frame, seat, side, hand) {
  const name = view.players[seat - 1];
  const role = roleOf(view, seat);
  const badge = frame.named && el("span", `role ${role}`, view.labels[role]);
  const plate = el("div", frame.turn === seat ? "plate due" : "plate", badge, el("span", "name", name));
  const place = el("section", `seat ${side}`, plate, hand);
  place.dataset.seat = String(seat);
  place.ariaLabel = name;
  return place;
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
 * Where a seat's play or bid lies.
 * @param {Frame} frame
 * @param {number} seat
 * @param {string} side
 * @param {HTMLElement | undefined} play
 */
function drawSpot(frame, seat, side, play) {
  const said = frame.said?.[seat];
  const spot = el("div", `spot ${side}`, play, said && el("span", "said", said));
  if (frame.best === seat) spot.classList.add(frame.why ? "won" : "best");
  return spot;
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 */
function drawWhy(view, frame) {
  if (frame.gap) return el("div", "gap", el("b", "", "⋯"), frame.why);
  if (!frame.why) return null;
  return el("div", "why", frame.best && `${view.players[frame.best - 1]} · `, frame.why);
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

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} viewer
 */
export function drawCaption(view, frame, viewer) {
  const faults = (frame.faults ?? []).map((fault) =>
    // The explanation names cards that this seat could not see.
    el("p", "fault", viewer && !fault.invalid ? view.labels.fault_hidden : fault.text),
  );
  return [el("p", "said-now", frame.text), frame.result && el("p", "result", frame.result), ...faults];
}
