// The last page of a lesson file: the pupil's name, and his code.

/** @import { Book } from "../../messages.js" */
/** @import { Pupil } from "./pupil.js" */
import { copyFrom } from "../../viewer/web/copying.js";
import { button, el, fill } from "../../viewer/web/elements.js";
import { resultCode } from "./result_code.js";

/**
 * @param {Book} book
 * @param {Pupil} pupil
 * @param {() => void} onForgotten
 */
export function drawHandIn({ edition, labels, chapters, all_cards, longest_name }, pupil, onForgotten) {
  const questions = chapters.flatMap((chapter) => chapter.questions);
  const [name, code] = [el("input", "pupil"), el("textarea", "code")];
  const [tally, status] = [el("p"), el("p", "copied")];
  const copy = button("primary copy", labels.copy, () => {
    write(); // another tab may have answered more
    status.textContent = copyFrom(code, copy) ? labels.copied : labels.not_copied;
  });

  function write() {
    const { given } = pupil.progress;
    const answers = questions.map(({ id }) => given[id] ?? null);
    const signed = name.value.replace(/\s+/g, " ").trim();
    tally.textContent = fill(labels.answered, { count: answers.filter(Boolean).length, total: answers.length });
    code.value = signed && `${signed} ${resultCode(edition, signed, answers, all_cards)}`;
    copy.disabled = !signed;
    status.textContent = "";
  }

  Object.assign(name, { value: pupil.progress.name, maxLength: longest_name, autocomplete: "name" });
  Object.assign(code, { readOnly: true, rows: 3, placeholder: labels.name_first });
  status.role = "status";
  name.oninput = () => {
    pupil.change({ name: name.value });
    write();
  };
  const startAgain = button("start_again", labels.start_again, () => {
    if (!confirm(labels.really_start_again)) return;
    pupil.forget();
    onForgotten();
  });
  write();
  const fields = [el("label", "", labels.name, name), el("label", "", labels.code, code)];
  return el("div", "hand-in", tally, fields, copy, status, el("p", "", labels.how), startAgain);
}
