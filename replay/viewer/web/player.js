// Steps through frames, in a dashboard or a bare page. `host.onMove` hears of every step. With `host.hints`,
// other cards can be played, and `host.onPlay` hears of them.

const AUTOPLAY_MS = 900;

class Player {
  constructor(parent, host = {}) {
    this.host = host;
    this.line = "";
    this.step = 0;
    this.viewer = 0;
    this.root = el("div", "koudi");
    parent.append(this.root);
    this.onKey = this.onKey.bind(this);
    document.addEventListener("keydown", this.onKey, true);
  }

  destroy() {
    document.removeEventListener("keydown", this.onKey, true);
    this.pause();
    this.root.remove();
  }

  get frames() { return this.wholeLines[this.line]; }
  get frame() { return this.frames[this.step]; }

  load(data, cursor = this) {
    this.data = data;
    this.answers = new Map();
    this.wholeLines = {};
    // A parent's name is shorter than its variations'.
    for (const name of Object.keys(data.lines).sort((one, other) => one.length - other.length)) {
      const { parent, start, frames } = data.lines[name];
      this.wholeLines[name] = [...(this.wholeLines[parent] ?? []).slice(0, start), ...frames];
    }
    this.build();
    this.go(cursor.step, cursor.line in data.lines ? cursor.line : "");
  }

  build() {
    const { labels, players } = this.data;
    const control = (name, sign, action) => button(name, sign, () => { this.pause(); action(); }, labels[name]);
    this.slider = Object.assign(el("input", "slider"), { type: "range", min: 0, ariaLabel: labels.step });
    this.slider.oninput = () => { this.pause(); this.go(Number(this.slider.value)); };
    this.autoplay = button("autoplay", this.timer ? labels.pause : labels.autoplay, () => (this.timer ? this.pause() : this.play()));
    this.viewPicker = el("select", "viewer", [labels.all_hands, ...players.map((name) => fill(labels.view_of, { name }))]
      .map((text, seat) => new Option(text, seat)));
    this.viewPicker.ariaLabel = labels.view;
    this.viewPicker.onchange = () => { this.viewer = Number(this.viewPicker.value); this.viewPicker.blur(); this.draw(); };
    this.faultButton = button("next_fault", labels.next_fault, () => { this.pause(); this.nextFault(); });
    this.counterButton = button("show_counter", labels.counter, () => { this.counting = !this.counting; this.draw(); });
    const quizSteps = this.wholeLines[""].flatMap((frame, step) => (frame.quizzes ? [step] : []));
    const quizButtons = quizSteps.map((step, index) => button("to_quiz", fill(labels.to_quiz, { count: index + 1 }), () => { this.pause(); this.go(step, ""); }));
    this.parts = Object.fromEntries(["head", "board", "caption", "study", "tricks"].map((name) => [name, el("div", name)]));
    this.parts.caption.ariaLive = "polite";
    this.root.replaceChildren(
      this.parts.head,
      this.parts.board,
      el("div", "controls",
        control("first", "⇤", () => this.go(0)),
        control("previous_trick", "«", () => this.byTrick(-1)),
        control("previous", "‹", () => this.go(this.step - 1)),
        control("next", "›", () => this.go(this.step + 1)),
        control("next_trick", "»", () => this.byTrick(1)),
        control("last", "⇥", () => this.go(Infinity))),
      this.slider,
      this.parts.caption,
      this.parts.study,
      el("div", "tools", this.autoplay, this.viewPicker, this.counterButton, this.faultButton, quizButtons),
      this.parts.tricks,
    );
    this.listed = null;
  }

  go(step, line = this.line) {
    this.line = line;
    this.step = Math.max(0, Math.min(this.frames.length - 1, step || 0));
    while (this.step < this.data.lines[this.line].start) this.line = this.data.lines[this.line].parent;
    if (this.frame.quizzes) this.pause();
    this.draw();
    this.host.onMove?.({ line: this.line, step: this.step });
  }

  byTrick(direction) {
    let step = this.step + direction;
    while (this.frames[step] && !this.frames[step].why && this.frames[step].at !== "burial") step += direction;
    this.go(step);
  }

  nextFault() {
    const steps = this.frames.flatMap((frame, step) => (frame.faults ? [step] : []));
    this.viewer = 0;
    if (steps.length) this.go(steps.find((step) => step > this.step) ?? steps[0]);
  }

  play() {
    if (this.step === this.frames.length - 1) this.go(0);
    this.timer = setInterval(() => (this.step < this.frames.length - 1 ? this.go(this.step + 1) : this.pause()), AUTOPLAY_MS);
    this.autoplay.textContent = this.data.labels.pause;
  }

  pause() {
    if (!this.timer) return;
    this.timer = clearInterval(this.timer);
    this.autoplay.textContent = this.data.labels.autoplay;
  }

  onKey(event) {
    if (!this.root.isConnected) return this.destroy();
    const target = event.composedPath()[0];
    const typing = target !== this.slider && target.matches?.("input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]");
    const direction = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (typing || !direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.pause();
    if (event.shiftKey && Number.isFinite(direction)) this.byTrick(direction);
    else this.go(this.step + direction);
  }

  draw() {
    const { data, frame, parts } = this;
    // A coach who is editing needs to see the hands, not to be quizzed.
    const quizzes = this.host.hints ? [] : frame.quizzes ?? [];
    const asking = quizzes.find((quiz) => !this.answers.has(quiz));
    const viewer = asking?.seat ?? this.viewer;
    this.root.classList.toggle("quizzing", Boolean(asking));
    this.viewPicker.disabled = Boolean(asking);
    this.counterButton.ariaPressed = Boolean(this.counting);
    parts.study.replaceChildren(...[
      ...drawNotes(frame),
      ...quizzes.map((quiz) => drawQuiz(this, quiz)),
      ...(asking ? [] : drawBranches(this)),
      this.host.hints && frame.open && this.drawTrying(),
      this.counting && drawCounter(data, frame, viewer || frame.turn || data.banker || 1),
    ].filter(Boolean));
    Object.assign(this.root.dataset, { step: this.step, line: this.line, at: frame.at });
    parts.head.replaceChildren(...drawScore(data, frame));
    parts.board.replaceChildren(drawFelt(data, frame, viewer));
    parts.caption.replaceChildren(...drawCaption(data, frame, viewer));
    this.slider.max = this.frames.length - 1;
    this.slider.value = this.step;
    this.viewPicker.value = viewer;
    this.showHints();
    if (this.listed !== this.frames) this.listTricks();
    for (const chip of parts.tricks.children) chip.classList.toggle("now", Number(chip.dataset.trick) === frame.trick);
  }

  drawTrying() {
    const { data, frame, line } = this;
    const play = (cards) => this.host.onPlay({ line, at: frame.next, seat: frame.turn, cards });
    return el("div", "trying", el("p", "", fill(data.labels.try_for, { name: data.players[frame.turn - 1] })),
      drawChooser(data, frame.hands[frame.turn - 1], data.labels.try_play, play));
  }

  // Hints come from the host a moment after a step, so they must leave any chosen cards alone.
  showHints() {
    const { hints } = this.host;
    const legal = hints?.line === this.line && hints.at === this.frame.next && hints.cards;
    for (const card of this.root.querySelectorAll(".trying .card")) {
      card.classList.toggle("dimmed", Boolean(legal) && !legal.includes(card.dataset.card));
    }
  }

  listTricks() {
    const { frames, data } = this;
    this.listed = frames;
    this.faultButton.hidden = !frames.some((frame) => frame.faults);
    // Room for the fullest hand is kept throughout, so that the buttons stay under the thumb.
    this.root.classList.toggle("long-hands", data.lines[""].frames[0].hands.some((hand) => cardList(hand).length > 14));
    this.parts.tricks.replaceChildren(...frames.flatMap((frame, step) => {
      if (!frame.why) return [];
      const chip = button("chip", el("b", "", frame.chip ?? frame.trick), () => { this.pause(); this.go(step); });
      chip.append(el("span", "name", data.players[frame.best - 1] ?? (frame.gap ? frame.why : "?")), frame.taken ? `+${frame.taken}` : "");
      chip.dataset.trick = frame.trick;
      if (frame.when) chip.title = frame.when;
      chip.classList.toggle("defenders", Boolean(frame.best) && !data.bankers.includes(frame.best));
      if (frames.some((other) => other.trick === frame.trick && other.faults)) chip.append(el("span", "flag", "⚠"));
      if (frames.some((other) => other.trick === frame.trick && (other.notes || other.branches))) chip.append("✎");
      return [chip];
    }));
  }
}
