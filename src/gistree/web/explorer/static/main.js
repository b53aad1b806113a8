// Showing a view, and the controls that every page has.

function show(given) {
  startWith(given);
  const { documents, known, sentences } = view.counts;
  const [first] = Object.values(view.documents);
  const subject = documents === 1 ? (first.title ?? first.source) : `Summary of ${counted(documents, "document")}`;
  const title = view.query || (view.names.length ? `How ${sideName(0)} and ${sideName(1)} differ` : subject);
  const dates = Object.values(view.documents).map((each) => each.date).filter(Boolean).sort();
  const isAllDated = dates.length === documents;
  document.title = `${title} · gistree`;
  fill(byId("title"), [isolated(title)]);
  fill(
    byId("facts"),
    dotted([
      `${counted(sentences, "sentence")} in ${counted(documents, "document")}`,
      known > 0 && `only what is not in the ${counted(known, "document")} already read`,
      isAllDated && [...new Set([dates[0], dates.at(-1)])].join(" to "),
      `method: ${view.method}`,
    ]),
  );
  fill(byId("notices"), view.notices.map((notice) => make("li", {}, notice)));
  byId("results").hidden = false;
  resetSlider();
  draw();
  drawSource();
}

function draw() {
  drawOutlines();
  drawStrips();
  drawConcepts();
}

byId("length").addEventListener("input", (event) => {
  state.step = event.target.valueAsNumber;
  draw();
});
byId("fold").addEventListener("click", foldAll);
byId("copy").addEventListener("click", copyMarkdown);
byId("next").addEventListener("click", showNextMarked);
byId("close").addEventListener("click", closeSource);
document.addEventListener("keydown", (event) => event.key === "Escape" && state?.place && closeSource());

const opening = JSON.parse(byId("view").textContent);
if (opening) show(opening);
