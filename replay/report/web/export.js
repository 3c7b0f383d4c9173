// Starts the card table in an exported file.

/** @import { ExportedReplay } from "../../messages.js" */
import { quizzesOf, REAL_LINE } from "../../viewer/web/place.js";
import { Player } from "../../viewer/web/player.js";
import { offerPicture } from "./picture.js";

/** @param {ExportedReplay} replay */
export function startReplay(replay) {
  const { view, picture } = replay;
  restoreRepeatedTexts(replay);
  let viewer = 0;
  // The text and the long picture show everything, so they are folded away whenever a seat's view begins.
  const keepSecrets = () => {
    if (player.sight.viewer && player.sight.viewer !== viewer) part("text").removeAttribute("open");
    viewer = player.sight.viewer;
    part("title").hidden = player.sight.isVeiled; // it often tells the result
    const title = player.sight.isVeiled ? replay.plain_title : (part("title").textContent ?? "");
    if (document.title !== title) document.title = title;
  };
  const player = new Player(part("table"), view, { onChange: keepSecrets });
  // A pupil starts in the seat of the first question, so that the other hands do not give it away.
  player.setViewer(quizzesOf(view)[0]?.quiz.seat ?? 0);
  player.go({ line: REAL_LINE, step: 0 });
  part("text").removeAttribute("open");
  part("text").firstElementChild?.after(part("picture"));
  offerPicture(part("picture"), picture);
}

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {ExportedReplay} replay */
function restoreRepeatedTexts({ view, repeated }) {
  /** @param {string[]} numbers */
  const texts = (numbers) => numbers.map((number) => repeated[Number(number)]);
  for (const frame of Object.values(view.lines).flatMap((line) => line.frames)) {
    frame.hands = texts(frame.hands);
    if (frame.counter) frame.counter = { out: frame.counter.out.map(texts), shown: texts(frame.counter.shown) };
  }
}
