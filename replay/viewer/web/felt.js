// Draws one frame: four seats round the felt, and the trick in the middle.

const SIDES_OF_TABLE = ["bottom", "right", "top", "left"]; // anticlockwise, like the play

// `viewer` is the seat whose view this is, or 0 for all hands open.
function drawFelt(data, frame, viewer) {
  const { labels } = data;
  const trumps = new Set(frame.named ? data.trumps : []);
  const fan = (cards, hidden) =>
    el("div", "fan", cardList(cards).map((card) => cardFace(hidden && card !== "…" ? "?" : card, labels, !hidden && trumps.has(card))));
  const nearest = viewer || data.banker || 1;
  const felt = el("div", "felt"), middle = el("div", "middle");
  const hands = {}, plays = {};

  for (const seat of [1, 2, 3, 4]) {
    const side = SIDES_OF_TABLE[(seat - nearest + 4) % 4];
    const cards = frame.hands[seat - 1];
    const role = !frame.named ? "" : seat === data.banker ? "banker" : data.bankers.includes(seat) ? "partner" : "defender";
    const plate = el("div", "plate", role && el("span", `role ${role}`, labels[role]), el("span", "name", data.players[seat - 1]));
    if (frame.turn === seat) plate.classList.add("due");
    hands[seat] = fan(cards, viewer && viewer !== seat);
    const place = el("section", `seat ${side}`, plate, hands[seat]);
    place.dataset.seat = seat;
    place.ariaLabel = data.players[seat - 1];
    felt.append(place);

    const spot = el("div", `spot ${side}`);
    const played = frame.plays?.find(([by]) => by === seat);
    if (played) {
      plays[seat] = el("div", "fan", cardList(played[1]).map((card) => playedFace(card, labels, trumps.has(card))));
      plays[seat].style.setProperty("--count", cardList(played[1]).length);
      spot.append(plays[seat]);
    }
    if (frame.said?.[seat]) spot.append(el("span", "said", frame.said[seat]));
    if (frame.best === seat) spot.classList.add(frame.why ? "won" : "best");
    middle.append(spot);
  }

  if (frame.gap) middle.append(el("div", "gap", el("b", "", "⋯"), frame.why));
  else if (frame.why) middle.append(el("div", "why", [data.players[frame.best - 1], frame.why].filter(Boolean).join(" · ")));
  let kitty = null;
  if (frame.kitty && !frame.said && !frame.plays?.length) {
    kitty = fan(frame.kitty, viewer && !frame.revealed && !(frame.named && viewer === data.banker));
    middle.append(el("div", "kitty", el("span", "", labels.kitty), kitty));
  }
  felt.append(middle);

  for (const note of frame.notes ?? []) light(felt, note.cards, "marked");
  if (frame.fresh) light(hands[frame.fresh[0]], frame.fresh[1], "fresh");
  for (const fault of viewer ? [] : frame.faults ?? []) {
    light(plays[fault.seat] ?? kitty, fault.cards, "offending");
    if (fault.proof) light(hands[fault.proof[0]], fault.proof[1], "proof");
  }
  return felt;
}

function drawScore(data, frame) {
  const facts = (frame.named ? data.facts : data.facts.slice(0, 1)).map((fact) => el("span", "fact", fact));
  const target = frame.named && data.target;
  const [least] = [frame.points].flat(); // points that are open come as the two ends of their range
  const score = el("div", "score", data.labels.defenders_have, el("b", "", [frame.points].flat().join("–")), target && `/ ${target}`);
  if (target) {
    score.style.setProperty("--filled", `${Math.max(0, Math.min(100, (100 * least) / target))}%`);
    score.classList.toggle("reached", least >= target);
  }
  return [el("div", "facts", facts), score];
}

function drawCaption(data, frame, viewer) {
  const faults = (frame.faults ?? []).map((fault) =>
    // The explanation names cards that this seat could not see.
    el("p", "fault", viewer && !fault.invalid ? data.labels.fault_hidden : fault.text));
  return [el("p", "said-now", frame.text), frame.result && el("p", "result", frame.result), ...faults].filter(Boolean);
}
