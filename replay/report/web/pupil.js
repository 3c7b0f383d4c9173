// What one browser remembers of a lesson set. All of its tabs and files share it.

/** @import { BookQuestion } from "../../messages.js" */
import { Kept } from "../../viewer/web/kept.js";

/** @typedef {{ name: string, page: number, given: Record<string, string[]> }} Progress  `given` is by question id. */

export class Pupil {
  /** @param {string} fileId */
  constructor(fileId) {
    this.kept = new Kept("localStorage", `koudi.lesson.${fileId}`);
  }

  /** @returns {Progress} */
  get progress() {
    return { name: "", page: 0, given: {}, ...Object(this.kept.parsed()) };
  }

  /** @param {Partial<Progress>} changes */
  change(changes) {
    this.kept.keep(JSON.stringify({ ...this.progress, ...changes }));
  }

  /**
   * An answer that was given before stands.
   * @param {BookQuestion[]} questions
   * @param {string[][]} answers to the first of them
   */
  answer(questions, answers) {
    const added = Object.fromEntries(answers.map((cards, place) => [questions[place].id, cards]));
    this.change({ given: { ...added, ...this.progress.given } });
  }

  /**
   * As far as the first question that has none.
   * @param {BookQuestion[]} questions
   */
  answers(questions) {
    const { given } = this.progress;
    const open = questions.findIndex(({ id }) => !given[id]);
    return questions.slice(0, open < 0 ? undefined : open).map(({ id }) => given[id]);
  }

  forget() {
    this.kept.keep(null);
  }
}
