// The list of a line's tricks: who took each, and which have a fault or a comment.

/** @import { Frame, TableView } from "../../messages.js" */
import { button, el, keyed, setChildren } from "./elements.js";

/**
 * @param {TableView} view
 * @param {Frame[]} frames
 * @param {(step: number) => void} onPick
 */
export function drawTricks(view, frames, onPick) {
  const { labels } = view;
  return frames.flatMap((frame, step) => {
    if (!frame.why) return [];
    const ofTheTrick = frames.filter((other) => other.trick === frame.trick);
    const chip = button("chip", "", () => onPick(step));
    setChildren(
      chip,
      el("b", "", frame.chip ?? String(frame.trick)),
      el("span", "name", winnerName(view, frame)),
      frame.taken && `+${frame.taken}`,
      ofTheTrick.some((other) => other.faults) && sign("flag", "⚠", labels.has_fault),
      ofTheTrick.some((other) => other.notes || other.branches) && sign("", "✎", labels.has_note),
    );
    chip.dataset.trick = String(frame.trick);
    if (frame.when) chip.title = frame.when;
    if (frame.best && !view.bankers.includes(frame.best)) chip.classList.add("defenders");
    return [keyed(chip, `trick ${step}`)];
  });
}

/**
 * @param {string} className
 * @param {string} symbol
 * @param {string} meaning
 */
function sign(className, symbol, meaning) {
  const node = el("span", className, symbol);
  node.role = "img";
  node.ariaLabel = meaning;
  return node;
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 */
function winnerName(view, frame) {
  if (frame.best) return view.players[frame.best - 1];
  return frame.gap ? frame.why : "?";
}
