// The recorder's screen. Keys are built once and only restyled, so none is replaced under a finger.

class Keypad {
  constructor(parent, onTap) {
    this.onTap = onTap;
    this.root = el("div", "koudi recorder");
    parent.append(this.root);
  }

  show(labels, view, waiting) {
    this.root.hidden = !view;
    this.root.dataset.waiting = waiting.length;
    if (!view) return;
    const layout = JSON.stringify([labels.done, view.rows, view.trumps, view.players]);
    if (layout !== this.layout) this.build(labels, view);
    this.layout = layout;
    const { parts } = this;

    parts.head.replaceChildren(...drawScore({ ...view, labels }, { named: true, points: view.points }));
    const faces = (cards) => el("div", "fan", cardList(cards).map((card) => cardFace(card, labels, view.trumps.includes(card))));
    this.seats.forEach((seat, index) => {
      const due = view.seat === index + 1;
      seat.classList.toggle("due", due);
      seat.lastChild.replaceWith(faces(due && view.pending ? view.pending : view.plays[index + 1]));
    });
    parts.latest.textContent = view.latest ?? "";
    parts.prompt.replaceChildren(view.prompt, view.seat ? "" : faces(view.pending));
    parts.queue.replaceChildren(...waiting.slice(-8).map(([number, tap]) => {
      const [action, card] = tap.split(":");
      return el("span", "queued", el("small", "", number), action === "card" ? labels[card] ?? SUIT_SIGNS[card[0]] + card.slice(1) : labels[action] ?? "…");
    }));

    const unused = { ...view.unused };
    for (const [, tap] of waiting) if (tap.startsWith("card:")) unused[tap.slice(5)] -= 1;
    for (const key of parts.pad.querySelectorAll(".card")) {
      key.classList.toggle("used", !(unused[key.dataset.card] > 0));
      key.classList.toggle("held", !waiting.length && view.held.includes(key.dataset.card));
    }
    parts.pad.hidden = !view.takes_cards;
    for (const name of ["done", "irregular", "missed"]) this.keys[name].hidden = !view.takes_cards;
    this.keys.irregular.ariaPressed = view.held_open;
    for (const name of ["undo", "redo"]) this.keys[name].disabled = !view.can[name] && !waiting.length;
    this.keys.sent_back.hidden = !view.can.sent_back || !view.takes_cards;
    this.keys.end.hidden = !view.can.end;
    this.keys.finished.hidden = !view.can.finished;

    // Redrawn only on a change, since these hold buttons too.
    const notices = JSON.stringify([view.refused, view.refused_lately, view.result, view.remarks, view.questions, view.flags]);
    if (notices !== this.notices) this.drawNotices(labels, view);
    this.notices = notices;
  }

  key(tap, label, name = tap) {
    return button(name, label, () => this.onTap(tap));
  }

  build(labels, view) {
    const names = ["head", "latest", "prompt", "queue", "pad", "sheet", "refusal", "notices"];
    const parts = (this.parts = Object.fromEntries(names.map((name) => [name, el("div", name)])));
    this.seats = view.players.map((name, index) => {
      const seat = this.key(`seat:${index + 1}`, el("span", "name", name), "place");
      seat.append(el("div", "fan"));
      return seat;
    });
    const cardKey = (card) => {
      const key = cardFace(card, labels, view.trumps.includes(card), "button");
      key.onclick = () => this.onTap(`card:${card}`);
      return key;
    };
    // On a phone a suit takes two rows of seven, and the jokers fill the gaps.
    const jokers = view.rows.at(-1);
    parts.pad.append(...view.rows.slice(0, -1).map((row, index) => el("div", "suit", [...row, jokers[index]].filter(Boolean).map(cardKey))));
    this.keys = Object.fromEntries(["undo", "redo", "irregular", "sent_back", "done", "finished"].map((tap) => [tap, this.key(tap, labels[tap])]));
    this.keys.done.classList.add("primary");
    this.keys.missed = button("missed", labels.missed, () => this.askMissed(labels, view));
    this.keys.end = button("end", labels.end, () => this.askEnding(labels, view));
    const { undo, redo, irregular, sent_back, done, missed, finished, end } = this.keys;
    parts.prompt.ariaLive = parts.refusal.ariaLive = "polite";
    this.notices = null;
    this.root.replaceChildren(
      parts.head,
      el("div", "trick", el("div", "places", this.seats), el("div", "status", parts.latest, parts.queue), parts.refusal),
      parts.prompt,
      el("div", "keys", parts.pad, parts.sheet),
      el("div", "actions", undo, irregular, sent_back, done),
      el("div", "actions", redo, missed, finished, end),
      parts.notices,
    );
  }

  // Covers the pad with a question; choosing an answer closes it.
  ask(labels, text, answers) {
    const { sheet } = this.parts;
    const choice = ([label, action]) => button("", label, () => { sheet.replaceChildren(); action(); });
    sheet.replaceChildren(el("p", "", text), el("div", "answers", [...answers, [labels.cancel, () => {}]].map(choice)));
  }

  askMissed(labels, view) {
    const amounts = Array.from({ length: Math.min(view.most_points, 150) / 5 + 1 }, (_, step) => 5 * step);
    const askPoints = (seat) =>
      this.ask(labels, labels.how_many, amounts.map((points) => [String(points), () => this.onTap(`missed:${seat}:${points}`)]));
    this.ask(labels, labels.who_won, view.players.map((name, index) => [name, () => askPoints(index + 1)]));
  }

  askEnding(labels, view) {
    const askWho = (kind) => this.ask(labels, labels.who, view.players.map((name, index) => [name, () => this.onTap(`end:${kind}:${index + 1}`)]));
    const named = ["concede", "claim"].map((kind) => [labels[kind], () => askWho(kind)]);
    this.ask(labels, labels.end, [...named, [labels.redeal, () => this.onTap("end:redeal")]]);
  }

  drawNotices(labels, view) {
    const refusal = view.refused && this.key("dismiss", `${view.refused} ✕`);
    this.parts.refusal.replaceChildren(view.refused_lately ? refusal : "");
    this.parts.notices.replaceChildren(...[
      !view.refused_lately && refusal,
      view.result && el("p", "result", view.result),
      ...view.questions.map(({ text, answers }) =>
        el("div", "", el("p", "", text), el("div", "answers", Object.entries(answers).map(([tap, label]) => this.key(tap, label, ""))))),
      ...[...view.flags].reverse().map((flag) => el("p", "fault", flag)),
      ...view.remarks.map((remark) => el("p", "", remark)),
    ].filter(Boolean));
  }
}
