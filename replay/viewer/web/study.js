// Notes, variations, quizzes and the card counter, for the frame that a player is showing.

function faces(data, cards) {
  return el("span", "fan", cardList(cards).map((card) => cardFace(card, data.labels, data.trumps.includes(card))));
}

function drawNotes(frame) {
  return (frame.notes ?? []).map((note) => el("p", "note",
    note.mark && el("b", note.mark.startsWith("?") ? "mark bad" : "mark", `${note.mark} ${note.meaning}`),
    note.text,
    note.by && el("span", "by", `— ${note.by}`)));
}

function drawBranches(player) {
  const { data, frame, line, step } = player;
  const chips = (frame.branches ?? []).map(([name, label]) => button("branch", `↳ ${label}`, () => player.go(step + 1, name)));
  const banner = line && el("div", "off-line",
    el("p", "", el("b", "", `${data.labels.variation} ${data.lines[line].label}`), el("br"), data.lines[line].result),
    button("real_line", data.labels.real_line, () => player.go(data.lines[line.split(".")[0]].start - 1, "")));
  return [banner, chips.length && el("div", "answers", chips)];
}

function drawCounter(data, frame, seat) {
  const { labels } = data;
  const title = el("b", "", fill(labels.counter_of, { name: data.players[seat - 1] }));
  if (!frame.counter) return el("div", "counter", title, el("p", "", labels.counter_later));
  const rows = ["trumps_out", "points_out", "tops_out"].map((name, index) => {
    const cards = frame.counter.out[seat - 1][index];
    return el("div", "row", el("span", "", fill(labels[name], { count: cardList(cards).length })), faces(data, cards));
  });
  return el("div", "counter", title, rows, frame.counter.shown.map((text) => el("p", "", text)));
}

// Large cards to tap, and a button that hands over the chosen ones.
function drawChooser(data, cards, label, onChosen) {
  const fan = el("div", "fan chooser");
  const chosen = () => [...fan.querySelectorAll(".chosen")].map((card) => card.dataset.card);
  const confirm = button("primary confirm", label, () => onChosen(chosen()));
  confirm.disabled = true;
  fan.append(...cardList(cards).filter((card) => !isVague(card) && card !== "…").map((card) => {
    const face = cardFace(card, data.labels, data.trumps.includes(card), "button");
    face.onclick = () => {
      face.ariaPressed = face.classList.toggle("chosen");
      confirm.disabled = !chosen().length;
    };
    return face;
  }));
  return [fan, confirm];
}

function drawQuiz(player, quiz) {
  const { data, frame } = player, { labels } = data;
  const given = player.answers.get(quiz);
  const prompt = el("p", "", el("b", "", `${labels.quiz} `), quiz.prompt);
  if (!given) {
    const answer = (cards) => { player.answers.set(quiz, cards); player.draw(); };
    return el("div", "quiz", prompt, drawChooser(data, frame.hands[quiz.seat - 1], labels.answer, answer), button("give_up", labels.give_up, () => answer([])));
  }
  const sorted = (cards) => [...cards].sort().join();
  const right = quiz.answers.some((cards) => sorted(cardList(cards)) === sorted(given));
  return el("div", `quiz ${right ? "right" : "wrong"}`, prompt,
    given.length ? el("div", "row", el("b", "judged", right ? labels.right : labels.wrong), faces(data, given.join(" "))) : "",
    el("div", "row", el("span", "", labels.right_answers), quiz.answers.map((cards) => faces(data, cards))),
    quiz.note && el("p", "", quiz.note, quiz.by && el("span", "by", `— ${quiz.by}`)),
    button("retry", labels.retry, () => { player.answers.delete(quiz); player.draw(); }));
}
