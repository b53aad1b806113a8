// The outlines, and the controls above them.

function drawOutlines() {
  const titles = [...view.names.keys()].map(membersElement);
  const sections = panels.map((panel, at) =>
    make(
      "section",
      { class: "panel", "data-side": view.names.length ? at : null },
      view.names.length > 0 && [make("h2", {}, panelTitle(at)), titles[at]],
      panel.runs.length ? panel.runs.map(runElement) : make("p", { class: "quiet empty" }, "Nothing to show."),
    ),
  );
  byId("outlines").dir = frameDirection();
  fill(byId("outlines"), [...sections, view.pairs.length > 0 && pairsElement()]);
}

function drawTools() {
  const nodes = everyNode(allRuns());
  const shown = linesOf(visibleNodes(allRuns()));
  const size = `${counted(shown.length, "line")}, ${counted(shown.reduce((sum, line) => sum + line.words, 0), "word")}`;
  const slider = byId("length");
  slider.min = -Math.max(...view.panels.map((panel) => panel.opening));
  slider.max = Math.max(...view.panels.map((panel) => panel.outlines.length - 1 - panel.opening));
  slider.value = state.step;
  slider.disabled = view.panels.every((panel) => panel.outlines.length === 1);
  slider.setAttribute("aria-valuetext", size);
  byId("size").textContent = size;
  byId("fold").textContent = nodes.some((node) => node.isFolded) ? "Unfold all" : "Fold all";
  byId("fold").disabled = !nodes.some((node) => node.canFold);
  byId("verbatim").checked = state.showsVerbatim;
  byId("tidied").hidden = !linesOf(nodes).some((line) => line.verbatim);
  byId("tools").hidden = byId("keys").hidden = !view.lines.length;
}

/** Numbers, indents and strips run from the right only if every line does. A line's own text has its own way. */
const frameDirection = () => (view.lines.length && view.lines.every((line) => direction(line.text) === "rtl") ? "rtl" : "ltr");

/** Which documents a side has. */
function membersElement(side) {
  const names = Object.values(view.documents).filter((each) => each.side === side).map((each) => each.source);
  const listed = names.length > 6 ? [...names.slice(0, 5), "and others"] : names;
  return !listed.includes(view.names[side]) && make("p", { class: "quiet members" }, dotted(listed));
}

function runElement(run) {
  const lines = !run.isFolded && make("ol", { class: "outline" }, run.children.map(nodeElement));
  if (!run.heading) return lines;
  const heading = button(
    {
      class: classes({ plain: true, stop: true, marked: hidesMarked(run) }),
      "data-key": run.key,
      "aria-expanded": !run.isFolded,
      onclick: () => setFolded(run, !run.isFolded),
      onkeydown: (event) => onNodeKey(event, run),
    },
    make("span", { class: "arrow" }),
    make("bdi", { class: "heading" }, run.heading),
    make("span", { class: "quiet" }, dotted([aboutDay(run), run.isFolded && counted(everyNode(run.children).length, "line")])),
  );
  return make("section", { class: "part", "data-kind": run.kind }, make("h2", {}, heading), lines);
}

const hidesMarked = (node) => node.isFolded && linesOf(everyNode(node.children)).some(isMarked);

function nodeElement(node) {
  const { key, line, number, children, canFold, isFolded, isExpanded } = node;
  // These two have keys of their own on the line, so Tab passes them by.
  const fold = button(
    {
      class: classes({ fold: true, plain: true, marked: hidesMarked(node) }),
      "data-key": `fold ${key}`,
      "aria-expanded": !isFolded,
      "aria-label": `The lines under ${number}`,
      tabindex: -1,
      onclick: () => setFolded(node, !isFolded),
    },
    make("span", { class: "arrow" }),
  );
  const more = button(
    { class: "more plain", "data-key": `more ${key}`, tabindex: -1, onclick: () => (isExpanded ? hideDetails : showDetails)(node) },
    isExpanded ? "Less detail" : "More detail",
  );
  const notes = [isFolded && make("span", {}, `${counted(everyNode(children).length, "line")} folded`), (isExpanded || node.hasMore) && more];
  return make(
    "li",
    { class: node.isDetail ? "detail" : null },
    make(
      "div",
      { class: `row ${lineClasses(line)}`, onkeydown: (event) => onNodeKey(event, node) },
      canFold && fold,
      make("span", { class: "number" }, number),
      lineElement(line, `line ${key}`, notes),
    ),
    canFold && !isFolded && make("ol", {}, children.map(nodeElement)),
  );
}

const lineClasses = (line) => classes({ chosen: isChosen(line), marked: isMarked(line) });

function lineElement(line, key, notes = []) {
  const { source, title, language } = view.documents[line.document];
  const script = { lang: language, dir: direction(line.text) };
  const sentence = make(
    "div",
    {
      ...script,
      class: "sentence stop",
      role: "button",
      tabindex: -1,
      "data-key": key,
      "aria-pressed": isChosen(line),
      onclick: () => showLine(line),
      onkeydown: (event) => onSentenceKey(event, line),
    },
    line.lead && [make("bdi", { class: "lead" }, line.lead), " "],
    make("span", { class: "words" }, withMarks(line.pieces ?? [line.text], "asked")),
  );
  const verbatim = state.showsVerbatim && line.verbatim && make("p", { ...script, class: "verbatim" }, line.verbatim);
  const duties = [line.owner && `Owner: ${line.owner}`, line.due && `Due: ${line.due}`];
  const tags = [line.date && make("span", { class: "date" }, line.date), ...duties.map((duty) => duty && make("bdi", { class: "tag" }, duty))];
  const section = line.askedSection && line.section !== title && make("span", { class: "cite" }, "Under “", make("bdi", {}, withMarks(line.askedSection, "asked")), "”");
  const where = dotted([view.counts.documents > 1 && source, line.where, line.verbatim && "tidied"]);
  return make(
    "div",
    { class: "line" },
    make("div", { class: "versions" }, sentence, verbatim),
    make("div", { class: "notes" }, tags, section, make("span", { class: "cite", title: line.footnote }, where), notes),
    line.was && make("p", { class: "change" }, make("b", {}, "Was"), " ", make("bdi", {}, line.was.text), " ", citeElement(line.was.source, line.was)),
    (line.differs ?? []).map((other) => differenceElement(other, key)),
  );
}

/** Every second piece is marked. */
const withMarks = (pieces, kind) => pieces.map((piece, at) => (at % 2 ? make("mark", { class: kind }, piece) : piece));
const citeElement = (source, { where }, date) => make("span", { class: "cite" }, dotted([source, where, date]));

/** Another source's figure for the same thing. It opens that source. */
function differenceElement(other, key) {
  const { source, date } = view.documents[other.document];
  return make(
    "p",
    {
      class: classes({ change: true, stop: true, chosen: isChosen(other) }),
      role: "button",
      tabindex: -1,
      "data-key": `differs ${keyOf(other)} ${key}`,
      onclick: () => showLine(other),
      onkeydown: (event) => onSentenceKey(event, other),
    },
    make("b", {}, "Differs"),
    " ",
    make("bdi", {}, withMarks(other.pieces, "figure")),
    " ",
    citeElement(source, other, date),
  );
}

function pairsElement() {
  const cell = (line, side) =>
    make("div", { class: `row ${lineClasses(line)}`, "data-side": side }, lineElement(line, `pair ${keyOf(line)}`));
  const pair = ([aspect, ...two]) =>
    make("div", { class: "pair" }, make("h3", {}, isolated(aspect)), two.map((index, side) => cell(view.lines[index], side)));
  return make(
    "section",
    { class: "panel" },
    make("h2", {}, "Side by side"),
    make("div", { class: "pair names" }, [0, 1].map((side) => make("span", { "data-side": side }, sideName(side)))),
    view.pairs.map(pair),
  );
}
