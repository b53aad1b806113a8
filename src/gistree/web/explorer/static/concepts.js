// The tree of concepts, and the way through one's sentences. The area of a dot is its number of sentences.

const placesOf = (index) =>
  (view.concepts[index]?.places ?? []).map(([document, start, end, where, lead]) => ({ document, start, end, where, lead }));
const isMarked = (line) => view.concepts[state.concept]?.places.some(([document, start]) => document === line.document && start === line.start) ?? false;

function drawConcepts() {
  byId("map").hidden = !view.concepts.length;
  byId("concepts").dir = frameDirection();
  fill(byId("concepts"), [branchElement(-1)]);
  byId("stepper").hidden = state.concept === null;
  byId("map-title").textContent = view.isFocused ? "Related concepts" : "Concepts";
  if (state.concept === null) return fill(byId("marked"), ["Choose one to mark its sentences."]);
  const { label, count } = view.concepts[state.concept];
  const places = placesOf(state.concept);
  const at = places.findIndex(isChosen);
  const inSummary = citedLines().filter(isMarked).length;
  const total = places.length < count ? `a sample of ${figure(places.length)}` : figure(count);
  const sentences = counted(count, view.isFocused ? "matching sentence" : "sentence");
  fill(byId("marked"), [`It is in ${sentences}, ${inSummary} of them in the summary.`]);
  fill(byId("stepped"), [label]);
  fill(byId("position"), [at < 0 ? counted(count, "sentence") : `${figure(at + 1)} of ${total}`]);
}

function branchElement(parent) {
  const nodes = view.concepts.map((concept, index) => concept.parent === parent && conceptElement(concept, index));
  return nodes.some(Boolean) && make("ul", {}, nodes);
}

function conceptElement({ label, count }, index) {
  const most = Math.max(...view.concepts.map((concept) => concept.count));
  const node = button(
    {
      class: "concept plain stop",
      "data-key": `concept ${index}`,
      "aria-pressed": state.concept === index,
      onclick: () => update({ concept: state.concept === index ? null : index }),
    },
    make("span", { class: "dot", "--size": Math.sqrt(count / most) }),
    make("bdi", { class: "label", title: label }, label),
    make("span", { class: "quiet" }, figure(count)),
  );
  return make("li", {}, node, branchElement(index));
}

/** To the concept's next sentence, or with -1 to the one before. After the last comes the first. */
function stepThrough(by) {
  const places = placesOf(state.concept);
  const at = places.findIndex(isChosen);
  if (places.length) update({ place: places.at(at < 0 ? Math.min(by, 0) : (at + by) % places.length) });
}
