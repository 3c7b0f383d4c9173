// Mounts the player in Streamlit. This function runs again, without its clean-up, whenever the data changes.

const REPORT_AFTER_MS = 300;

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const mount = (parentElement.mount ??= {});
  mount.player ??= new Player(parentElement);
  const { player } = mount;
  const { cursor } = data;

  player.host.onMove = ({ line, step }) => {
    // A touch on the table need not take the focus, and Streamlit reports a text only when it loses it.
    if (window.koudiCursor?.step !== step) document.querySelector(".st-key-written_on_leaving textarea")?.blur();
    window.koudiCursor = { line, step, seeks: cursor.seeks };
    clearTimeout(mount.timer);
    // After a pause only: browsers limit history updates, and a rerun for each step would be wasted.
    mount.timer = setTimeout(() => {
      const url = new URL(location);
      url.searchParams.set("step", step);
      if (line) url.searchParams.set("line", line);
      else url.searchParams.delete("line");
      history.replaceState(history.state, "", url);
      if (line !== cursor.line || step !== cursor.step) setStateValue("cursor", { line, step, seeks: cursor.seeks });
    }, REPORT_AFTER_MS);
  };

  player.host.hints = data.hints;
  player.host.onPlay = (play) => setTriggerValue("play", play);

  const shown = JSON.stringify([data.view, Boolean(data.hints)]);
  if (mount.seeks !== cursor.seeks) {
    const moved = mount.seeks !== undefined;
    player.pause();
    // Streamlit may mount the table afresh before it has heard of the latest steps.
    player.load(data.view, window.koudiCursor?.seeks === cursor.seeks ? window.koudiCursor : cursor);
    if (moved) {
      // The picker would keep the arrow keys, and on a phone the table may be off screen.
      if (document.activeElement?.role === "combobox") document.activeElement.blur();
      if (!data.hints) player.parts.board.scrollIntoView({ block: "nearest" });
    }
  } else if (mount.shown !== shown) {
    player.load(data.view);
  } else {
    player.showHints();
    player.host.onMove(player);
  }
  Object.assign(mount, { seeks: cursor.seeks, shown });

  return () => {
    clearTimeout(mount.timer);
    player.destroy();
    delete parentElement.mount;
  };
}
