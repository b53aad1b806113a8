// The tree of concepts. The area of each one's dot is its number of sentences.

function drawConcepts() {
  byId("map").hidden = !view.concepts.length;
  fill(byId("concepts"), [branchElement(-1)]);
  byId("concepts").dir = direction(view.concepts.map((concept) => concept.label).join(" "));
  byId("next").hidden = !state.concept?.places.some(isHeld);
  if (!state.concept) return fill(byId("marked"), ["Choose one to mark its sentences."]);
  const { count } = view.concepts[state.concept.index];
  const inSummary = citedLines().filter(isMarked).length;
  fill(byId("marked"), [`It is in ${counted(count, "sentence")}, ${inSummary} of them in the summary.`]);
}

function branchElement(parent) {
  const nodes = view.concepts.map((concept, index) => concept.parent === parent && conceptElement(concept, index));
  return nodes.some(Boolean) && make("ul", {}, nodes);
}

function conceptElement({ label, count }, index) {
  const node = button(
    {
      class: "concept plain",
      "data-key": `concept-${index}`,
      "aria-pressed": state.concept?.index === index,
      onclick: () => markConcept(index),
    },
    make("span", { class: "dot", "--size": Math.sqrt(count / view.concepts[0].count) }),
    make("bdi", { class: "label", title: label }, label),
    make("span", { class: "quiet" }, count.toLocaleString("en")),
  );
  return make("li", {}, node, branchElement(index));
}

function markConcept(index) {
  const places = view.concepts[index].places.map(([document, start, end]) => ({ document, start, end }));
  state.concept = state.concept?.index === index ? null : { index, places, keys: new Set(places.map(keyOf)) };
  draw();
  drawSource();
}

function showNextMarked() {
  const places = state.concept.places.filter(isHeld);
  showPlace(places[(places.findIndex(isChosen) + 1) % places.length]);
}
