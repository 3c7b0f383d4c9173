// What one browser remembers of a lesson file. All of its tabs share it.

import { Kept } from "../../viewer/web/kept.js";

/** @typedef {{ name: string, page: number, given: Record<number, string[]> }} Progress  `given` is by question. */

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
   * @param {number} first the question that the first of `answers` is for
   * @param {string[][]} answers
   */
  answer(first, answers) {
    const added = Object.fromEntries(answers.map((cards, place) => [first + place, cards]));
    this.change({ given: { ...added, ...this.progress.given } });
  }

  /**
   * The answers to some questions in a row, as far as the first that has none.
   * @param {number} first
   * @param {number} count
   */
  answers(first, count) {
    const { given } = this.progress;
    const answers = [];
    while (answers.length < count && given[first + answers.length]) answers.push(given[first + answers.length]);
    return answers;
  }

  forget() {
    this.kept.keep(null);
  }
}
