// Elements and card faces. Text is only ever added as text nodes.

const SUIT_SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
const COURT_SIGNS = { K: "♚", Q: "♛", J: "♞" };

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat().filter(Boolean));
  return node;
}

function button(name, label, onClick, title) {
  const node = el("button", name, label);
  node.type = "button";
  node.onclick = onClick;
  if (title) node.title = node.ariaLabel = title;
  return node;
}

function cardList(text) {
  return text ? text.split(" ") : [];
}

function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function cardFace(card, labels, isTrump, tag = "span") {
  const node = el(tag, "card");
  if (tag === "button") node.type = "button";
  else node.role = "img";
  if (card === "?" || card === "…") {
    node.classList.add("back");
    node.ariaLabel = card === "?" ? labels.hidden_card : labels.maybe_more;
    if (card === "…") node.append(el("span", "more", card));
    return node;
  }
  node.dataset.card = card;
  if (isVague(card)) {
    drawVague(node, card, labels);
  } else if (card === "BJ" || card === "LJ") {
    node.classList.add("joker", card === "BJ" ? "red" : "black");
    const face = labels[`${card}_face`];
    node.append(el("span", face.length > 2 ? "index spelt" : "index", face), el("span", "pip", card === "BJ" ? "★" : "☆"));
    node.ariaLabel = labels[card];
  } else {
    const suit = card[0], rank = card.slice(1);
    node.classList.add(suit === "H" || suit === "D" ? "red" : "black");
    const index = el("span", "index", el("b", rank === "10" ? "ten" : "", rank), SUIT_SIGNS[suit]);
    node.append(index, el("span", "pip", COURT_SIGNS[rank] ?? SUIT_SIGNS[suit]));
    node.ariaLabel = `${labels[suit]} ${rank}`;
  }
  if (isTrump) {
    node.classList.add("trump");
    if (card[0] !== "T") node.ariaLabel += `, ${labels.trump}`;
  }
  return node;
}

function isVague(card) {
  return /[?x]/.test(card);
}

// A card as it is remembered: its suit or its rank, and a mark for what is not known.
function drawVague(node, card, labels) {
  const knownRank = card.length > 1 && card[0] === "?" && card.slice(1);
  const suit = knownRank ? "" : card.slice(0, -1);
  const rank = knownRank || (card.endsWith("x") ? labels.small_face : "?");
  const sign = SUIT_SIGNS[suit] ?? labels[`${suit}_face`] ?? (knownRank ? "?" : "");
  node.classList.add("vague", suit === "H" || suit === "D" ? "red" : "black");
  const worded = (text) => (/[\u4e00-\u9fff]|off/.test(text) ? "worded" : "");
  node.append(
    el("span", "index", el("b", rank === "10" ? "ten" : worded(rank), rank), el("span", worded(sign), sign)),
    el("span", "pip", SUIT_SIGNS[suit] ?? ""));
  node.ariaLabel = labels[card];
}

// A play lies face up, so a card of it that nobody remembers is drawn as some card and not as a back.
function playedFace(card, labels, isTrump) {
  if (card !== "?") return cardFace(card, labels, isTrump);
  const node = el("span", "card");
  node.role = "img";
  node.dataset.card = card;
  drawVague(node, card, labels);
  return node;
}

// Adds a class to one face for each of the cards named.
function light(container, cards, className) {
  for (const card of cardList(cards)) {
    container?.querySelector(`[data-card="${card}"]:not(.${className})`)?.classList.add(className);
  }
}
