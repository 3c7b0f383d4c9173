// A lesson set or a match, a chapter at a time. A hand's questions are asked before its title or any note is shown.

/** @import { Book, BookChapter, BookQuestion, TableView } from "../../messages.js" */
import { button, el, fill, setChildren } from "../../viewer/web/elements.js";
import { framesOf, quizzesOf, REAL_LINE } from "../../viewer/web/place.js";
import { Player } from "../../viewer/web/player.js";
import { PuzzleBoard } from "../../viewer/web/puzzle_board.js";
import { seenFrom } from "../../viewer/web/secrets.js";
import { drawHandIn } from "./hand_in.js";
import { Pupil } from "./pupil.js";

/** @param {string} packed the book as JSON, gzipped, in base 64 */
export async function openBook(packed) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("cannot"));
  if (!("DecompressionStream" in window)) return;
  notice.hidden = true;
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const reader = new Reader(await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).json());
  notice.after(reader.root);
  reader.turnTo(reader.pupil.progress.page);
}

class Reader {
  contents = el("nav", "contents");
  page = el("section", "chapter");
  root = el("main", "koudi book", this.contents, this.page);
  sheet = document.getElementById("sheet");
  /** @type {{ destroy(): void } | undefined} */
  table;

  /** @param {Book} book */
  constructor(book) {
    this.book = book;
    const { chapters, labels } = book;
    this.pupil = new Pupil(book.id);
    this.names = chapters.map((_, place) => fill(this.sheet ? labels.hand : labels.chapter, { count: place + 1 }));
    if (this.sheet) this.names.push(labels.totals);
    else if (chapters.some((chapter) => chapter.questions.length)) this.names.push(labels.hand_in);
    this.sheet?.remove();
    this.contents.ariaLabel = labels.contents;
    const tabs = this.names.map((name, place) =>
      button("", chapters[place] ? String(place + 1) : name, () => this.turnTo(place)),
    );
    setChildren(this.contents, tabs);
  }

  /**
   * How far into its hand a chapter would now show: to its first open question, or else all of it.
   * @param {BookChapter} chapter
   */
  nextPlace({ questions }) {
    return questions[this.pupil.answers(questions).length]?.place ?? Infinity;
  }

  /**
   * The place of a chapter that asks about an earlier play of the same hand, or -1.
   * @param {BookChapter} chapter
   */
  givenAwayBy(chapter) {
    const shownTo = chapter.puzzle ? chapter.questions[0].place : this.nextPlace(chapter);
    const { chapters } = this.book;
    return chapters.findIndex((other) => other.hand === chapter.hand && this.nextPlace(other) < shownTo);
  }

  markContents() {
    const { chapters, labels } = this.book;
    for (const [place, tab] of [...this.contents.children].entries()) {
      const isDone = chapters[place]?.questions.length > 0 && this.nextPlace(chapters[place]) === Infinity;
      tab.classList.toggle("done", isDone);
      tab.ariaLabel = isDone ? `${this.names[place]}, ${labels.done}` : this.names[place];
    }
  }

  /** @param {number} wanted */
  turnTo(wanted) {
    const place = this.names[wanted] ? wanted : 0;
    const { book, pupil, page } = this;
    const chapter = book.chapters[place];
    pupil.change({ page: place });
    this.table?.destroy();
    this.markContents();
    for (const [index, tab] of [...this.contents.children].entries()) tab.ariaCurrent = index === place ? "page" : null;
    this.contents.children[place].scrollIntoView({ block: "nearest", inline: "center" });
    const body = el("div");
    const next = this.names[place + 1];
    setChildren(
      page,
      el("h2", "spoken", this.names[place]),
      !pupil.kept.isStored && !this.sheet && el("p", "fault", book.labels.not_kept),
      chapter?.words && el("p", "words", chapter.words),
      body,
      next && button("onward", `${next} ›`, () => this.turnTo(place + 1)),
    );
    if (chapter) this.showChapter(body, chapter, place);
    else body.append(this.sheet ?? drawHandIn(book, pupil, () => this.turnTo(0)));
    scrollTo(0, 0);
  }

  /**
   * @param {HTMLElement} body
   * @param {BookChapter} chapter
   * @param {number} place
   */
  showChapter(body, chapter, place) {
    const { puzzle, replay, questions } = chapter;
    const { labels } = this.book;
    const given = this.pupil.answers(questions);
    const first = this.givenAwayBy(chapter);
    if (first >= 0) {
      const name = this.names[first];
      const goThere = button("primary", `${name} ›`, () => this.turnTo(first));
      body.append(el("p", "words", fill(labels.waits, { name })), goThere);
    } else if (puzzle) {
      const asked = { ...puzzle, frames: puzzle.table.lines[REAL_LINE].frames };
      const next = this.names[place + 1];
      const onward = next ? { key: "turn_page", label: `${next} ›`, run: () => this.turnTo(place + 1) } : undefined;
      this.ask(body, asked, questions, onward);
    } else if (!replay) {
      body.append(el("p", "words", chapter.summary));
    } else if (given.length < questions.length) {
      const label = given.length + 1 < questions.length ? labels.next_question : labels.see_hand;
      const onward = { key: "turn_page", label, run: () => this.turnTo(place) };
      this.ask(body, quizOf(replay, given.length), [questions[given.length]], onward);
    } else {
      body.append(el("h3", "", chapter.title));
      const player = new Player(body, replay);
      for (const [index, { frame, quiz }] of quizzesOf(replay).entries()) player.answers.set(frame, quiz, given[index]);
      player.go({ line: REAL_LINE, step: 0 });
      this.table = player;
    }
  }

  /**
   * @param {HTMLElement} body
   * @param {PuzzleBoard["asked"]} asked
   * @param {BookQuestion[]} questions
   * @param {ReturnType<PuzzleBoard["onward"]>} onward
   */
  ask(body, asked, questions, onward) {
    const record = (/** @type {string[][]} */ answers) => {
      this.pupil.answer(questions, answers);
      this.markContents();
      const standing = this.pupil.answers(questions);
      if (JSON.stringify(standing) !== JSON.stringify(answers)) board.resume(standing); // another tab was first
    };
    const board = new PuzzleBoard(body, asked, record, () => onward);
    board.resume(this.pupil.answers(questions));
    this.table = board.table;
  }
}

/**
 * One of a hand's quizzes, with the play so far as its seat saw it.
 * @param {TableView} table
 * @param {number} index
 */
function quizOf(table, index) {
  const { line, step, quiz } = quizzesOf(table)[index];
  const soFar = framesOf(table, line).slice(0, step + 1);
  const frames = soFar.map((frame) => seenFrom(frame, { viewer: quiz.seat, isVeiled: true }));
  return { table, frames, turns: [{ step, quiz }], afterword: "" };
}
