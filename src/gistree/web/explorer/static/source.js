// A sentence in its document.

// Passages drawn on each side of it, until more are asked for.
const PASSAGES = 100;

/** `place` is a line, or any other `{document, start, end}`, or null to close the source. */
function showPlace(place) {
  state.place = place;
  draw();
  drawSource();
  // On a phone the source lies over the foot of the page.
  document.querySelector(".row.chosen")?.scrollIntoView({ block: "nearest" });
}

function closeSource() {
  const hadFocus = byId("source").contains(document.activeElement);
  if (hadFocus) document.querySelector(".chosen .sentence")?.focus();
  showPlace(null);
}

function drawSource() {
  const { place } = state;
  byId("source").hidden = !place;
  if (!place) return;
  const source = view.documents[place.document];
  const line = place.text ? place : view.lines.find((each) => keyOf(each) === keyOf(place));
  const where = line && pageOrLine(line);
  const section = line?.section !== source.title && line?.section;
  const facts = [source.title && shortName(source.source), where, line?.lead.replace(/:? $/, ""), source.author, source.date, section];
  fill(byId("source-title"), [isolated(source.title ?? shortName(source.source))]);
  fill(byId("source-place"), dotted(facts));
  byId("why").textContent = line?.why?.replace("picked", "Picked") ?? "";
  const at = source.passages.findIndex((passage) => passage.end > place.start);
  drawPassages(source, at - PASSAGES, at + PASSAGES);
  byId("side").scrollTop = 0;
  const pane = byId("passages");
  const mark = pane.querySelector("mark.chosen");
  pane.scrollTop = mark ? mark.offsetTop - Math.max(16, (pane.clientHeight - mark.offsetHeight) / 2) : 0;
}

function drawPassages(source, from, to) {
  const inSource = (place) => place.document === state.place.document;
  // Where several of them are one sentence, the last has its way.
  const marks = new Map([
    ...citedLines().filter(inSource).map((line) => [line.start, [line.end, "cited"]]),
    ...(state.concept?.places ?? []).filter(inSource).map((place) => [place.start, [place.end, "marked"]]),
    [state.place.start, [state.place.end, "chosen"]],
  ]);
  const spans = [...marks].map(([start, [end, kind]]) => ({ start, end, kind })).sort((a, b) => a.start - b.start);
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
  for (const { start, end, kind } of spans.filter((span) => span.start < passage.end && span.end > passage.start)) {
    pieces.push(between(done, Math.max(start, done)), make("mark", { class: kind }, between(start, end)));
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
  return whole || passages.some((passage) => passage.start <= place.start && place.end <= passage.end);
}
