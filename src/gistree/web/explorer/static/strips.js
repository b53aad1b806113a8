// A strip for each document, which shows where the lines and the marked sentences stand.

// Of more documents than this, the cited come first, and those with nothing to show are only counted.
const FEW_DOCUMENTS = 12;

function drawStrips() {
  const lines = Map.groupBy(citedLines(), (line) => line.document);
  const marked = Map.groupBy(state.concept?.places ?? [], (place) => place.document);
  const isFew = view.counts.documents <= FEW_DOCUMENTS;
  const numbers = isFew ? Object.keys(view.documents).map(Number) : [...new Set([...lines.keys(), ...marked.keys()])];
  fill(byId("strips"), numbers.map((number) => stripElement(number, lines.get(number) ?? [], marked.get(number) ?? [])));
  const others = view.counts.documents - numbers.length;
  byId("strips-note").textContent = [
    others > 0 && `No line comes from the other ${counted(others, "document")}.`,
    !state.place && lines.size > 0 && "Choose a line to read it in its source.",
  ].filter(Boolean).join(" ");
}

function stripElement(number, lines, marked) {
  const { source, title, length, side, whole, passages } = view.documents[number];
  const tick = (kind) => (place) =>
    make("span", {
      class: classes({ tick: true, [kind]: true, chosen: isChosen(place), held: isHeld(place) }),
      title: place.text,
      "--start": place.start / length,
      "--size": (place.end - place.start) / length,
      onclick: () => isHeld(place) && showPlace(place),
    });
  const name = isolated(shortName(source));
  const open = () => showPlace({ document: number, start: -1, end: -1 });
  const dir = direction(passages.slice(0, 3).map((passage) => passage.text).join(" "));
  return make(
    "li",
    { "data-side": side },
    whole
      ? button({ class: "name plain", title: title ?? source, "data-key": `open-${number}`, onclick: open }, name)
      : make("span", { class: "name", title: title ?? source }, name),
    make("span", { class: "quiet" }, counted(lines.length, "line")),
    make("div", { class: "strip", dir, "aria-hidden": true }, lines.map(tick("cited")), marked.map(tick("marked"))),
  );
}
