// One seat's view, as a function of the frame. Whatever is drawn for a seat is drawn from what this returns.

/** @import { Frame } from "../../messages.js" */
import { faceDown } from "./cards.js";

/**
 * @typedef {object} Sight
 * @property {number} viewer the seat whose view it is, or 0 for all hands open
 * @property {boolean} isVeiled whether to leave out what others say, since they saw all four hands
 */

/**
 * @param {Frame} frame
 * @param {Sight} sight
 * @returns {Frame}
 */
export function seenFrom(frame, { viewer, isVeiled }) {
  if (!viewer) return frame;
  const seesKitty = frame.revealed || viewer === frame.burier;
  const seen = {
    ...frame,
    hands: frame.hands.map((cards, index) => (index + 1 === viewer ? cards : faceDown(cards))),
    kitty: seesKitty ? frame.kitty : faceDown(frame.kitty ?? ""),
  };
  if (!isVeiled) return seen;

  const faults = frame.seen_faults?.filter(({ seats }) => seats.includes(viewer));
  const tellsOfKitty = frame.result !== undefined && !seesKitty;
  return {
    ...seen,
    text: tellsOfKitty ? "" : frame.text,
    kept: frame.kept?.[0] === viewer ? frame.kept : undefined,
    faults: faults?.length ? faults : undefined,
    quizzes: frame.quizzes?.filter(({ seat }) => seat === viewer),
    open: frame.open && frame.turn === viewer,
    notes: undefined,
    branches: undefined,
  };
}
