// Draws blocks as a large-print long picture (长图).

const PICTURE = { width: 750, margin: 32, tallest: 16000 }; // phones refuse a much taller canvas
const PICTURE_FONT = 'system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';
const PICTURE_STYLES = {
  title: { size: 42, bold: true }, headline: { size: 38, bold: true }, heading: { size: 34, bold: true, above: 22 },
  quiet: { size: 26, colour: "#555" }, success: { tone: "#2a9163" }, warning: { tone: "#e8890c" }, error: { tone: "#e5383b" },
};

// Lays blocks out as strips, each with a height and a function that paints it at a given y.
class PictureLayout {
  constructor(data) {
    this.data = data;
    this.ruler = document.createElement("canvas").getContext("2d");
    this.room = PICTURE.width - 2 * PICTURE.margin;
    this.strips = data.blocks.flatMap((block) => [...(this[block.kind] ?? this.paragraph).call(this, block), { height: 12 }]);
  }

  font(size, bold) { return `${bold ? 700 : 400} ${size}px ${PICTURE_FONT}`; }

  // Breaks between words or Chinese characters, never inside a card or before closing punctuation.
  wrap(text, font, width) {
    this.ruler.font = font;
    const fits = (line) => this.ruler.measureText(line.trimEnd()).width <= width;
    return String(text ?? "").split("\n").flatMap((paragraph) => {
      const lines = [""];
      const pieces = paragraph.match(/[（“]?(?:[♠♥♣♦]?[!-~]+|[^])[，。：；、）！？”]*\s*/gu) ?? [];
      for (const piece of pieces.flatMap((whole) => (fits(whole) ? [whole] : [...whole]))) {
        if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
        else lines.push(piece);
      }
      return lines;
    });
  }

  write(pen, text, x, y, font, colour = "#111") {
    pen.font = font;
    for (const part of text.split(/([♥♦](?:10|[2-9JQKA])?)/)) {
      pen.fillStyle = /^[♥♦]/.test(part) ? "#d01b24" : colour;
      pen.fillText(part, x, y);
      x += pen.measureText(part).width;
    }
  }

  paragraph(block) {
    const { size = 30, bold, above = 0, colour, tone } = PICTURE_STYLES[block.kind] ?? {};
    const font = this.font(size, bold), height = Math.round(size * 1.5), indent = tone ? 20 : 0;
    return [{ height: above }, ...this.wrap(block.text, font, this.room - 1.5 * indent).map((line) => ({
      height,
      paint: (pen, y) => {
        for (const [shade, width] of tone ? [[`${tone}22`, this.room], [tone, 8]] : []) {
          pen.fillStyle = shade;
          pen.fillRect(PICTURE.margin, y, width, height);
        }
        this.write(pen, line, PICTURE.margin + indent, y + height / 2, font, colour);
      },
    }))];
  }

  cards(block) {
    const cards = block.cards ?? [], left = PICTURE.margin + 150, step = 66, perRow = 8, strips = [];
    const label = this.wrap(block.text, this.font(26), 142).slice(0, 2);
    for (let start = 0; start < cards.length; start += perRow) {
      const paint = (pen, y) => {
        if (!start) label.forEach((line, index) => this.write(pen, line, PICTURE.margin, y + 35 + 30 * index - 15 * (label.length - 1), this.font(26)));
        cards.slice(start, start + perRow).forEach((card, index) => {
          const x = left + index * step;
          pen.strokeStyle = "#777";
          pen.strokeRect(x, y + 2, step - 4, 64);
          pen.font = this.font(27, true);
          // A vague card is named in words, which must fit its box.
          pen.font = this.font(Math.min(27, Math.floor((27 * (step - 6)) / pen.measureText(card).width)), true);
          this.write(pen, card, x + (step - 4 - pen.measureText(card).width) / 2, y + 35, pen.font, card === this.data.big_joker ? "#d01b24" : "#111");
        });
      };
      strips.push({ height: 70, paint });
    }
    return strips;
  }

  table({ rows, bold, numbers }) {
    const size = 26, lineHeight = 38, gap = 14;
    this.ruler.font = this.font(size, true);
    const widths = rows[0].map((_, column) => gap + Math.max(...rows.map((row) => this.ruler.measureText(String(row[column] ?? "")).width)));
    const widest = widths.indexOf(Math.max(...widths));
    widths.forEach((width, column) => { widths[column] = Math.min(width, this.room / (widths.length + 0.5)); });
    widths[widest] += this.room - widths.reduce((sum, width) => sum + width);
    return rows.map((row, index) => {
      const font = this.font(size, index === 0 || index === bold);
      const cells = row.map((cell, column) => this.wrap(cell, font, widths[column] - gap + 1));
      const height = lineHeight * Math.max(...cells.map((lines) => lines.length)) + 10;
      const paint = (pen, y) => {
        let x = PICTURE.margin;
        pen.font = font;
        cells.forEach((lines, column) => {
          const start = (line) => (numbers[column] ? x + widths[column] - pen.measureText(line).width : x);
          lines.forEach((line, at) => this.write(pen, line, start(line), y + 5 + lineHeight * (at + 0.5), font));
          x += widths[column];
        });
        pen.fillStyle = "#ddd";
        pen.fillRect(PICTURE.margin, y + height - 1, this.room, 1);
      };
      return { height, paint };
    });
  }
}

// One PNG, or several if it would be too tall for one.
function longPictures(data) {
  const pages = [{ height: 2 * PICTURE.margin, strips: [] }];
  for (const strip of new PictureLayout(data).strips) {
    if (pages[pages.length - 1].height + strip.height > PICTURE.tallest) pages.push({ height: 2 * PICTURE.margin, strips: [] });
    pages[pages.length - 1].strips.push(strip);
    pages[pages.length - 1].height += strip.height;
  }
  return pages.map(({ height, strips }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: PICTURE.width, height });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", textBaseline: "middle" });
    pen.fillRect(0, 0, PICTURE.width, height);
    strips.reduce((y, strip) => { strip.paint?.(pen, y); return y + strip.height; }, PICTURE.margin);
    return canvas.toDataURL("image/png");
  });
}

// The picture is also shown, because a chat app's browser saves only by a long press.
function offerPicture(parent, data) {
  const make = (tag, properties, style = "") => Object.assign(document.createElement(tag), properties, { style });
  const button = make("button", { type: "button", textContent: data.labels.make },
    "min-height: 40px; padding: 0 12px; border: 1px solid #8888; border-radius: 8px; background: none; color: inherit; font: inherit; cursor: pointer");
  button.onclick = () => parent.replaceChildren(button, ...longPictures(data).flatMap((url, index) => [
    make("a", { href: url, download: `koudi-${index + 1}.png`, textContent: data.labels.save }, "display: block; margin: 8px 0; color: #2a9163"),
    make("img", { src: url, alt: data.blocks[0].text }, "width: 100%; max-width: 420px; border: 1px solid #8888"),
  ]));
  parent.replaceChildren(button);
}
