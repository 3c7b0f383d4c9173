// The hand read so far. Unlike the main table, it keeps its step to itself and stays out of the URL.

export default function ({ data, parentElement }) {
  const mount = (parentElement.mount ??= {});
  mount.player ??= new Player(parentElement);
  const shown = JSON.stringify(data.view);
  if (mount.shown !== shown) mount.player.load(data.view, { line: "", step: data.step });
  mount.shown = shown;
  return () => {
    mount.player.destroy();
    delete parentElement.mount;
  };
}
