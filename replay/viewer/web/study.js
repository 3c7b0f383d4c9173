// Notes, variations, quizzes and the card counter, for one frame.

/** @import { Frame, Line, ShownQuiz, TableView } from "../../messages.js" */
import { cardButton, cardList, fan, isNamed } from "./cards.js";
import { button, el, fill } from "./elements.js";

const COUNTER_ROWS = ["trumps_out", "points_out", "tops_out"];

/** @param {Frame} frame */
export function drawNotes(frame) {
  return (frame.notes ?? []).map(({ mark, meaning, text, by }) => {
    const judged = mark && el("b", mark.startsWith("?") ? "mark bad" : "mark", `${mark} ${meaning}`);
    return el("p", "note", judged, text, signature(by));
  });
}

/** @param {string} author */
function signature(author) {
  return author && el("span", "by", `— ${author}`);
}

/**
 * @param {TableView} view
 * @param {Line} line
 * @param {() => void} onLeave
 */
export function drawVariationBanner({ labels }, line, onLeave) {
  const text = el("p", "", el("b", "", `${labels.variation} ${line.label}`), el("br"), line.result);
  return el("div", "off-line", text, button("real_line", labels.real_line, onLeave));
}

/**
 * @param {Frame} frame
 * @param {(line: string) => void} onEnter
 */
export function drawBranches(frame, onEnter) {
  const chips = frame.branches?.map(([line, label]) => button("branch", `↳ ${label}`, () => onEnter(line)));
  return chips && el("div", "answers", chips);
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {number} seat
 */
export function drawCounter(view, frame, seat) {
  const { labels } = view;
  const title = el("b", "", fill(labels.counter_of, { name: view.players[seat - 1] }));
  if (!frame.counter) {
    const isInPlay = frame.next !== undefined;
    return el("div", "counter", title, el("p", "", isInPlay ? labels.counter_left_out : labels.counter_later));
  }
  const rows = frame.counter.out[seat - 1].map((cards, index) => {
    const heading = fill(labels[COUNTER_ROWS[index]], { count: cardList(cards).length });
    return el("div", "row", el("span", "", heading), fan(cards, view));
  });
  const remarks = frame.counter.shown.map((text) => el("p", "", text));
  return el("div", "counter", title, rows, remarks);
}

/**
 * Large cards to tap, and a button that hands over the chosen ones. That lets go of them, so a double tap acts once.
 * @param {TableView} view
 * @param {string} cards
 * @param {string} label
 * @param {(cards: string[]) => void} onChosen
 */
export function drawChooser(view, cards, label, onChosen) {
  const offered = cardList(cards).filter(isNamed);
  const faces = offered.map((card, place) => cardButton(card, view, () => choose(place, !isChosen(place))));
  const confirm = button("primary confirm", label, () => {
    const chosen = offered.filter((_, place) => isChosen(place));
    for (const place of offered.keys()) choose(place, false);
    onChosen(chosen);
  });

  /** @param {number} place */
  function isChosen(place) {
    return faces[place].classList.contains("chosen");
  }

  /**
   * @param {number} place
   * @param {boolean} chosen
   */
  function choose(place, chosen) {
    faces[place].classList.toggle("chosen", chosen);
    faces[place].ariaPressed = String(chosen);
    confirm.disabled = !offered.some((_, each) => isChosen(each));
  }

  confirm.disabled = true;
  return [el("div", "fan chooser", faces), confirm];
}

/**
 * @param {TableView} view
 * @param {Frame} frame
 * @param {ShownQuiz} quiz
 * @param {(cards: string[]) => void} onAnswer gets no cards from someone who gives up
 */
export function drawQuestion(view, frame, quiz, onAnswer) {
  const chooser = drawChooser(view, frame.hands[quiz.seat - 1], view.labels.answer, onAnswer);
  const giveUp = button("give_up", view.labels.give_up, () => onAnswer([]));
  return el("div", "quiz", drawPrompt(view, quiz), chooser, giveUp);
}

/**
 * @param {TableView} view
 * @param {ShownQuiz} quiz
 * @param {string[]} given
 * @param {() => void} onRetry
 */
export function drawAnswer(view, quiz, given, onRetry) {
  const { labels } = view;
  const isRight = quiz.answers.some((cards) => areTheSame(cardList(cards), given));
  const judged = el("b", "judged", isRight ? labels.right : labels.wrong);
  const answers = quiz.answers.map((cards) => fan(cards, view));
  return el(
    "div",
    isRight ? "quiz right" : "quiz wrong",
    drawPrompt(view, quiz),
    given.length && el("div", "row", judged, fan(given.join(" "), view)),
    el("div", "row", el("span", "", labels.right_answers), answers),
    quiz.note && el("p", "", quiz.note, signature(quiz.by)),
    button("retry", labels.retry, onRetry),
  );
}

/**
 * @param {TableView} view
 * @param {ShownQuiz} quiz
 */
function drawPrompt(view, quiz) {
  return el("p", "", el("b", "", `${view.labels.quiz} `), quiz.prompt);
}

/**
 * @param {string[]} some
 * @param {string[]} others
 */
function areTheSame(some, others) {
  return [...some].sort().join() === [...others].sort().join();
}
