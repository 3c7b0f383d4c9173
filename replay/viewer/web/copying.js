/**
 * By the older command, because `navigator.clipboard` exists only on a secure page. If it fails, the text stays selected.
 * @param {HTMLTextAreaElement} box
 * @param {HTMLElement} pressed gets the focus back
 */
export function copyFrom(box, pressed) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  if (!document.execCommand("copy")) return false;
  box.setSelectionRange(0, 0);
  pressed.focus({ preventScroll: true });
  return true;
}
