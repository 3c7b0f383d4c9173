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
  if (card === "?") {
    node.classList.add("back");
    node.ariaLabel = labels.hidden_card;
    return node;
  }
  node.dataset.card = card;
  if (card === "BJ" || card === "LJ") {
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
    node.ariaLabel += `, ${labels.trump}`;
  }
  return node;
}

// Adds a class to one face for each of the cards named.
function light(container, cards, className) {
  for (const card of cardList(cards)) {
    container?.querySelector(`[data-card="${card}"]:not(.${className})`)?.classList.add(className);
  }
}
