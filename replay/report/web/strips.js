// Lays a long picture's blocks out as strips, between which it may be cut.

/** @import { Picture, PictureBlock, PictureTable } from "../../messages.js" */
import { el } from "../../viewer/web/elements.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ height: number, paint?: (pen: Pen, top: number) => void }} Strip */
/** @typedef {{ size?: number, bold?: boolean, above?: number, colour?: string, tone?: string }} Style */

export const WIDTH = 750;
export const MARGIN = 32;
const ROOM = WIDTH - 2 * MARGIN;
const INK = "#111";
const RED = "#d01b24";
const FAMILY = 'system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';
/** @type {Partial<Record<PictureBlock["kind"], Style>>} */
const STYLES = {
  title: { size: 42, bold: true },
  headline: { size: 38, bold: true },
  heading: { size: 34, bold: true, above: 22 },
  quiet: { size: 26, colour: "#555" },
  success: { tone: "#2a9163" },
  warning: { tone: "#e8890c" },
  error: { tone: "#e5383b" },
};
const CARD = { left: MARGIN + 150, width: 62, pitch: 66, perRow: 8, size: 27 };
const CELL = { size: 26, lineHeight: 38, gap: 14 };
// A word, a card or a Chinese character, with the punctuation that clings to it.
const UNBREAKABLE = /[（“]?(?:[♠♥♣♦]?[!-~]+|.)[，。：；、）！？”]*\s*/gsu;
const RED_CARD = /([♥♦](?:10|[2-9JQKA])?)/;

const ruler = newPen(1);

/** @param {number} height */
export function newPen(height) {
  const canvas = el("canvas");
  canvas.width = WIDTH;
  canvas.height = height;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.textBaseline = "middle";
  return pen;
}

/**
 * @param {Picture} picture
 * @returns {Strip[]}
 */
export function stripsOf(picture) {
  const gap = { height: 12 };
  return picture.blocks.flatMap((block) => {
    if (block.table) return [...tableStrips(block.table), gap];
    if (block.kind === "cards") return [...cardStrips(block, picture.big_joker), gap];
    return [...textStrips(block), gap];
  });
}

/**
 * @param {PictureBlock} block
 * @returns {Strip[]}
 */
function textStrips(block) {
  const { size = 30, bold = false, above = 0, colour = INK, tone } = STYLES[block.kind] ?? {};
  const font = fontOf(size, bold);
  const height = Math.round(size * 1.5);
  const indent = tone ? 20 : 0;
  /** @type {Strip[]} */
  const lines = wrap(block.text, font, ROOM - 1.5 * indent).map((line) => ({
    height,
    paint(pen, top) {
      if (tone) {
        shade(pen, `${tone}22`, top, ROOM, height);
        shade(pen, tone, top, 8, height);
      }
      write(pen, line, MARGIN + indent, top + height / 2, font, colour);
    },
  }));
  return [{ height: above }, ...lines];
}

/**
 * @param {PictureBlock} block
 * @param {string} bigJoker
 * @returns {Strip[]}
 */
function cardStrips({ text, cards = [] }, bigJoker) {
  const labelFont = fontOf(26);
  const label = wrap(text, labelFont, CARD.left - MARGIN - 8).slice(0, 2);
  return Array.from({ length: Math.ceil(cards.length / CARD.perRow) }, (_, row) => ({
    height: 70,
    paint(pen, top) {
      const firstLine = top + 35 - 15 * (label.length - 1);
      for (const [index, line] of row ? [] : label.entries())
        write(pen, line, MARGIN, firstLine + 30 * index, labelFont);
      for (const [index, card] of cards.slice(row * CARD.perRow, (row + 1) * CARD.perRow).entries()) {
        paintCard(pen, card, CARD.left + index * CARD.pitch, top, card === bigJoker ? RED : INK);
      }
    },
  }));
}

/**
 * @param {Pen} pen
 * @param {string} card
 * @param {number} left
 * @param {number} top
 * @param {string} colour
 */
function paintCard(pen, card, left, top, colour) {
  pen.strokeStyle = "#777";
  pen.strokeRect(left, top + 2, CARD.width, 64);
  // A vague card is named in words, which must fit its box.
  const scale = Math.min(1, (CARD.width - 2) / widthOf(card, fontOf(CARD.size, true)));
  const font = fontOf(Math.floor(CARD.size * scale), true);
  write(pen, card, left + (CARD.width - widthOf(card, font)) / 2, top + 35, font, colour);
}

/**
 * @param {PictureTable} table
 * @returns {Strip[]}
 */
function tableStrips({ rows, bold, numbers }) {
  const widths = columnWidths(rows);
  return rows.map((row, index) => {
    const font = fontOf(CELL.size, index === 0 || index === bold);
    const cells = row.map((cell, column) => wrap(cell, font, widths[column] - CELL.gap + 1));
    const height = CELL.lineHeight * Math.max(...cells.map((lines) => lines.length)) + 10;
    return {
      height,
      paint(pen, top) {
        let left = MARGIN;
        for (const [column, lines] of cells.entries()) {
          for (const [place, line] of lines.entries()) {
            const start = numbers[column] ? left + widths[column] - widthOf(line, font) : left;
            write(pen, line, start, top + 5 + CELL.lineHeight * (place + 0.5), font);
          }
          left += widths[column];
        }
        shade(pen, "#ddd", top + height - 1, ROOM, 1);
      },
    };
  });
}

/**
 * Each column gets what it needs, up to a fair share, and the widest gets the rest.
 * @param {string[][]} rows
 */
function columnWidths(rows) {
  const font = fontOf(CELL.size, true);
  const needs = rows[0].map((_, column) => CELL.gap + Math.max(...rows.map((row) => widthOf(row[column], font))));
  const widths = needs.map((need) => Math.min(need, ROOM / (needs.length + 0.5)));
  const spare = ROOM - widths.reduce((sum, width) => sum + width);
  widths[needs.indexOf(Math.max(...needs))] += spare;
  return widths;
}

/**
 * @param {string} text
 * @param {string} font
 * @param {number} width
 */
function wrap(text, font, width) {
  /** @param {string} line */
  const fits = (line) => widthOf(line.trimEnd(), font) <= width;
  return text.split("\n").flatMap((paragraph) => {
    const pieces = (paragraph.match(UNBREAKABLE) ?? []).flatMap((piece) => (fits(piece) ? [piece] : [...piece]));
    const lines = [""];
    for (const piece of pieces) {
      if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines;
  });
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} left
 * @param {number} middle
 * @param {string} font
 */
function write(pen, text, left, middle, font, colour = INK) {
  pen.font = font;
  let start = left;
  for (const part of text.split(RED_CARD)) {
    pen.fillStyle = RED_CARD.test(part) ? RED : colour;
    pen.fillText(part, start, middle);
    start += pen.measureText(part).width;
  }
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
function shade(pen, colour, top, width, height) {
  pen.fillStyle = colour;
  pen.fillRect(MARGIN, top, width, height);
}

/** @param {number} size */
function fontOf(size, bold = false) {
  return `${bold ? 700 : 400} ${size}px ${FAMILY}`;
}

/**
 * @param {string} text
 * @param {string} font
 */
function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}
