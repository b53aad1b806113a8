// A strip for each document, which shows where the lines and the marked sentences stand.

// Of more documents than this, the cited come first, and those with nothing to show are only counted.
const FEW_DOCUMENTS = 12;

function drawStrips() {
  const [lines, marked] = [citedLines(), placesOf(state.concept)];
  const documentsOf = (places) => [...new Set(places.map((place) => place.document))];
  const numbers =
    view.counts.documents <= FEW_DOCUMENTS
      ? Object.keys(view.documents).map(Number)
      : [...new Set([...documentsOf(lines), ...documentsOf(marked).slice(0, FEW_DOCUMENTS)])];
  const strip = (number) => stripElement(number, ...[lines, marked].map((places) => places.filter((place) => place.document === number)));
  fill(byId("strips"), numbers.map(strip));
  const others = view.counts.documents - numbers.length;
  byId("strips-note").textContent = [
    others > 0 && `No line comes from the other ${counted(others, "document")}.`,
    !state.place && lines.length > 0 && "Choose a line to read it in its source.",
  ].filter(Boolean).join(" ");
}

function stripElement(number, lines, marked) {
  const { source, title, length, side, whole } = view.documents[number];
  const tick = (kind) => (place) =>
    make("span", {
      class: classes({ tick: true, [kind]: true, chosen: isChosen(place) }),
      title: place.text ?? place.where,
      "--start": place.start / length,
      "--size": (place.end - place.start) / length,
      onclick: () => showLine(place),
    });
  const open = () => update({ place: { document: number, start: -1, end: -1 } });
  return make(
    "li",
    { "data-side": side },
    whole
      ? button({ class: "name plain stop", title: title ?? source, "data-key": `open ${number}`, onclick: open }, isolated(source))
      : make("span", { class: "name", title: title ?? source }, isolated(source)),
    make("span", { class: "quiet" }, counted(lines.length, "line")),
    make("div", { class: "strip", dir: frameDirection(), "aria-hidden": true }, lines.map(tick("cited")), marked.map(tick("marked"))),
  );
}
