// A place in a hand's lines of play. A step counts frames from the deal, those shared with a parent included.

/** @import { Frame, TableView } from "../../messages.js" */
/** @typedef {{ line: string, step: number }} Place */

export const REAL_LINE = "";

/**
 * @param {TableView} view
 * @param {string} line
 * @returns {Frame[]}
 */
export function framesOf(view, line) {
  const { parent, start, frames } = view.lines[line];
  return parent === undefined ? frames : [...framesOf(view, parent).slice(0, start), ...frames];
}

/**
 * The nearest place that exists, named by the line that owns its frame.
 * @param {TableView} view
 * @param {Place} place
 * @returns {Place}
 */
export function nearestPlace(view, { line, step }) {
  if (!Object.hasOwn(view.lines, line)) return nearestPlace(view, { line: REAL_LINE, step });
  const { parent, start, frames } = view.lines[line];
  if (parent !== undefined && step < start) return nearestPlace(view, { line: parent, step });
  return { line, step: Math.max(0, Math.min(step, start + frames.length - 1)) };
}

/**
 * The last place on the real line before a variation leaves it.
 * @param {TableView} view
 * @param {string} line
 * @returns {Place}
 */
export function placeOfLeaving(view, line) {
  const before = nearestPlace(view, { line, step: view.lines[line].start - 1 });
  return before.line === REAL_LINE ? before : placeOfLeaving(view, before.line);
}

/**
 * Whether the real line has no play, as in an ending that has only been set up.
 * @param {TableView} view
 */
export function isUnplayed(view) {
  return !view.lines[REAL_LINE].frames.some((frame) => frame.trick);
}

/**
 * Those of every line, in order of play.
 * @param {TableView} view
 */
export function quizzesOf({ lines, quizzes }) {
  return quizzes.map(({ line, step, index }) => {
    const frame = lines[line].frames[step - lines[line].start];
    return { line, step, frame, quiz: (frame.quizzes ?? [])[index] };
  });
}
