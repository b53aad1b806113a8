// Showing a view, and the controls that every page has.

/** With null, the page is as it was before any view. */
function show(given) {
  byId("results").hidden = !given;
  if (!given) {
    view = null;
    return drawHeader("See what your documents say", ["An outline of their own sentences, each with its source."]);
  }
  startWith(given);
  const { documents, known, sentences } = view.counts;
  const dates = Object.values(view.documents).map((each) => each.date).filter(Boolean).sort();
  drawHeader(view.query || view.title, [
    view.query && (documents === 1 || view.kind !== "summary") && view.title,
    `${counted(sentences, "sentence")} in ${counted(documents, "document")}`,
    known > 0 && `only what is not in the ${counted(known, "document")} already read`,
    dates.length === documents && [...new Set([dates[0], dates.at(-1)])].join(" to "),
    view.isFocused && view.isByMeaning && "matched by meaning",
    view.method && `method: ${view.method}`,
  ]);
  fill(byId("notices"), view.notices.map((notice) => make("li", {}, notice)));
  draw();
}

function drawHeader(title, facts) {
  document.title = `${title} · gistree`;
  fill(byId("title"), [isolated(title)]);
  fill(byId("facts"), dotted(facts));
}

function draw() {
  panels = layOut();
  drawTools();
  drawAxis();
  drawOutlines();
  drawStrips();
  drawConcepts();
  drawSource();
  setTabStops();
}

byId("length").addEventListener("input", (event) => update({ step: event.target.valueAsNumber }));
byId("verbatim").addEventListener("change", (event) => update({ showsVerbatim: event.target.checked }));
byId("fold").addEventListener("click", foldAll);
byId("copy").addEventListener("click", copyMarkdown);
byId("previous").addEventListener("click", () => stepThrough(-1));
byId("next").addEventListener("click", () => stepThrough(1));
byId("unmark").addEventListener("click", () => update({ concept: null }));
byId("close").addEventListener("click", closeSource);

const opening = JSON.parse(byId("view").textContent);
show(opening);
byId("preview").remove();
