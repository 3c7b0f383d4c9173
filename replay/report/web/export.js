function startReplay({ data, strings }) {
  const unpack = (value) => {
    if (typeof value === "string") return strings[parseInt(value, 16)];
    if (Array.isArray(value)) return value.map(unpack);
    if (value && typeof value === "object") return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, unpack(item)]));
    return value;
  };
  const { view, picture } = unpack(data);
  const player = new Player(document.getElementById("table"));
  // A pupil starts in the seat of the first question, so that the other hands do not give it away.
  player.viewer = view.lines[""].frames.find((frame) => frame.quizzes)?.quizzes[0].seat ?? 0;
  player.load(view);
  document.getElementById("title").hidden = false;
  document.getElementById("text").open = false;
  offerPicture(document.getElementById("picture"), picture);
}
