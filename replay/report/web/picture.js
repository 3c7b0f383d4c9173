// Draws blocks as a large-print long picture (长图).

/** @import { Picture } from "../../messages.js" */
/** @import { Strip } from "./strips.js" */
import { button, el, setChildren } from "../../viewer/web/elements.js";
import { MARGIN, newPen, stripsOf, WIDTH } from "./strips.js";

const TALLEST = 16000; // phones refuse a much taller canvas

/**
 * @param {ParentNode} parent
 * @param {Picture} picture
 */
export function offerPicture(parent, picture) {
  const make = button("make-picture", picture.labels.make, () => setChildren(parent, make, drawPicture(picture)));
  setChildren(parent, make);
}

/**
 * A link to each PNG, and the PNG itself, because a chat app's browser saves only by a long press.
 * @param {Picture} picture
 */
export function drawPicture(picture) {
  return pagesOf(stripsOf(picture)).flatMap((strips, index) => {
    const url = painted(strips);
    const link = el("a", "save-picture", picture.labels.save);
    link.href = url;
    link.download = `koudi-${index + 1}.png`;
    const image = el("img", "long-picture");
    image.src = url;
    image.alt = picture.blocks[0]?.text ?? "";
    return [link, image];
  });
}

/**
 * One page, or several if it would be too tall.
 * @param {Strip[]} strips
 */
function pagesOf(strips) {
  /** @type {Strip[][]} */
  const pages = [];
  let room = 0;
  for (const strip of strips) {
    if (!pages.length || strip.height > room) {
      pages.push([]);
      room = TALLEST - 2 * MARGIN;
    }
    pages[pages.length - 1].push(strip);
    room -= strip.height;
  }
  return pages;
}

/** @param {Strip[]} strips */
function painted(strips) {
  const height = strips.reduce((sum, strip) => sum + strip.height, 2 * MARGIN);
  const pen = newPen(height);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, WIDTH, height);
  let top = MARGIN;
  for (const strip of strips) {
    strip.paint?.(pen, top);
    top += strip.height;
  }
  return pen.canvas.toDataURL("image/png");
}
