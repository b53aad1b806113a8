// A sentence in its document.

// Passages drawn on each side of it, until more are asked for.
const PASSAGES = 100;
const NOT_HELD = "This sentence’s text is not in the page. A page made with --embed-sources has the whole documents.";

// The place that the pane was last scrolled to, and the passages that it has.
let pane = {};

function showLine(line) {
  update({ place: line });
  // On a phone the source lies over the foot of the page.
  document.querySelector(".row.chosen")?.scrollIntoView({ block: "nearest" });
}

function drawSource() {
  const { place } = state;
  byId("source").hidden = !place;
  document.documentElement.classList.toggle("docked", place !== null || state.concept !== null);
  if (!place) return;
  const source = view.documents[place.document];
  const line = view.lines.find(isChosen);
  const section = line?.section !== source.title && line?.section;
  const facts = [source.title && source.source, place.where, place.lead?.replace(/:$/, ""), source.author, source.date, section];
  fill(byId("source-title"), [isolated(source.title ?? source.source)]);
  fill(byId("source-place"), dotted(facts));
  byId("why").textContent = line?.why?.replace("picked", "Picked") ?? "";
  if (!isHeld(place)) return fill(byId("passages"), [make("p", { class: "quiet" }, NOT_HELD)]);
  if (pane.place === place) return drawPassages(source, pane.from, pane.to);
  const at = source.passages.findIndex((passage) => passage.end > place.start);
  drawPassages(source, at - PASSAGES, at + PASSAGES);
  byId("side").scrollTop = 0;
  const text = byId("passages");
  const mark = text.querySelector("mark.chosen");
  text.scrollTop = mark ? mark.offsetTop - Math.max(16, (text.clientHeight - mark.offsetHeight) / 2) : 0;
}

function drawPassages(source, from, to) {
  pane = { place: state.place, from, to };
  const marksOf = (places, kind) =>
    places
      .filter((place) => place.document === state.place.document)
      .flatMap((place) => place.spans ?? [[place.start, place.end]])
      .map(([start, end]) => [start, { start, end, kind }]);
  // Where several of them are one sentence, the last has its way.
  const marks = new Map([...marksOf(citedLines(), "cited"), ...marksOf(placesOf(state.concept), "marked"), ...marksOf([state.place], "chosen")]);
  const spans = [...marks.values()].sort((a, b) => a.start - b.start);
  const widen = (label, ...range) => button({ "data-key": label, onclick: () => drawPassages(source, ...range) }, label);
  byId("passages").lang = source.language;
  fill(byId("passages"), [
    from > 0 && widen("Earlier", from - PASSAGES, to),
    ...source.passages.slice(Math.max(from, 0), to).map((passage) => passageElement(passage, spans)),
    to < source.passages.length && widen("Later", from, to + PASSAGES),
  ]);
}

function passageElement(passage, spans) {
  // Offsets count code points, and a string's indexes do not.
  const points = Array.from(passage.text);
  const between = (start, end) => points.slice(Math.max(start - passage.start, 0), end - passage.start).join("");
  const pieces = [];
  let done = passage.start;
  for (const { start, end, kind } of spans) {
    if (start >= passage.end || end <= done) continue;
    const from = Math.max(start, done);
    pieces.push(between(done, from), make("mark", { class: kind }, between(from, end)));
    done = end;
  }
  const gap = () => make("span", { class: "gap", title: "Text that is not on this page" }, " … ");
  return make(
    "p",
    { class: passage.kind, dir: direction(passage.text) },
    passage.speaker && [make("bdi", { class: "lead" }, `${passage.speaker}:`), " "],
    passage.afterGap && gap(),
    pieces,
    between(done, passage.end),
    passage.beforeGap && gap(),
  );
}

/** Whether the page has this sentence's text. */
function isHeld(place) {
  const { whole, passages } = view.documents[place.document];
  const holds = (offset) => passages.some((passage) => passage.start <= offset && offset < passage.end);
  return whole || (holds(place.start) && holds(place.end - 1));
}
