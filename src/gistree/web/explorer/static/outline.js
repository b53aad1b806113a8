// The outlines, their length and their keys.

function drawOutlines() {
  const roots = trees();
  const nodes = everyNode(roots.flat());
  const shown = visibleNodes(roots.flat());
  const words = shown.reduce((sum, node) => sum + node.line.words, 0);
  byId("size").textContent = `${counted(shown.length, "line")}, ${counted(words, "word")}`;
  byId("length").ariaValueText = byId("size").textContent;
  byId("fold").textContent = shown.length < nodes.length ? "Unfold all" : "Fold all";
  byId("fold").disabled = !nodes.some((node) => node.children.length);
  byId("tools").hidden = byId("keys").hidden = !view.lines.length;
  fill(byId("outlines"), [...roots.map(partElement), view.pairs.length > 0 && pairsElement()]);
}

function partElement(nodes, part) {
  const text = nodes.slice(0, 20).map((node) => node.line.text).join(" ");
  return make(
    "section",
    { class: "part", "data-side": view.names.length ? part : null },
    view.names.length > 0 && make("h2", {}, partTitle(part)),
    nodes.length
      ? make("ol", { class: "outline", dir: direction(text) }, nodes.map(nodeElement))
      : make("p", { class: "quiet empty" }, "Nothing to show."),
  );
}

function nodeElement(node) {
  const { index, line, number, children, isFolded, isExpanded } = node;
  const hidden = isFolded ? everyNode(children) : [];
  const fold = button({
    class: classes({ fold: true, plain: true, marked: hidden.some((each) => isMarked(each.line)) }),
    "data-key": `fold-${index}`,
    "aria-expanded": !isFolded,
    "aria-label": `The lines under ${number}`,
    tabindex: -1,
    onclick: () => setFolded(node, !isFolded),
  });
  const more = button(
    { class: "more plain", "data-key": `more-${index}`, onclick: () => setExpanded(node, !isExpanded) },
    isExpanded ? "Less detail" : "More detail",
  );
  const notes = [isFolded && make("span", {}, `${counted(hidden.length, "line")} folded`), (isExpanded || node.hasMore) && more];
  return make(
    "li",
    { class: node.isDetail ? "detail" : null },
    make(
      "div",
      { class: `row ${lineClasses(line)}`, onkeydown: (event) => onRowKey(event, node) },
      children.length > 0 && fold,
      make("span", { class: "number" }, number),
      lineElement(line, `line-${index}`, notes),
    ),
    children.length > 0 && !isFolded && make("ol", {}, children.map(nodeElement)),
  );
}

const pageOrLine = (line) => (line.page ? `page ${line.page}` : line.line && `line ${line.line}`);
const lineClasses = (line) => classes({ chosen: isChosen(line), marked: isMarked(line) });

function lineElement(line, key, notes = []) {
  const { source, language } = view.documents[line.document];
  const sentence = make(
    "div",
    {
      class: "sentence",
      role: "button",
      tabindex: 0,
      lang: language,
      dir: direction(line.text),
      "data-key": key,
      "aria-pressed": isChosen(line),
      onclick: () => showPlace(line),
      onkeydown: (event) => onSentenceKey(event, line),
    },
    line.lead && [make("bdi", { class: "lead" }, line.lead.trim()), " "],
    make("span", {}, line.text),
  );
  const where = dotted([view.counts.documents > 1 && shortName(source), pageOrLine(line)]);
  const cite = make("span", { class: "cite", title: line.footnote }, where);
  return make("div", { class: "line" }, sentence, make("div", { class: "notes" }, cite, notes));
}

function pairsElement() {
  const cell = (index, side) =>
    make("div", { class: `row ${lineClasses(view.lines[index])}`, "data-side": side }, lineElement(view.lines[index], `pair-${index}`));
  return make(
    "section",
    { class: "part" },
    make("h2", {}, "Side by side"),
    make("div", { class: "pair names" }, [0, 1].map((side) => make("span", { "data-side": side }, sideName(side)))),
    view.pairs.map(([aspect, ...two]) => make("div", { class: "pair" }, make("h3", {}, isolated(aspect)), two.map(cell))),
  );
}

function setFolded(node, isFolded) {
  state.folded[isFolded ? "add" : "delete"](node.index);
  draw();
}

function setExpanded(node, isExpanded) {
  state.expanded[isExpanded ? "add" : "delete"](node.index);
  setFolded(node, false);
}

function foldAll() {
  const nodes = everyNode(trees().flat());
  const parents = nodes.some((node) => node.isFolded) ? [] : nodes.filter((node) => node.children.length);
  state.folded = new Set(parents.map((node) => node.index));
  draw();
}

function resetSlider() {
  byId("length").min = -Math.max(...view.parts.map((part) => part.opening));
  byId("length").max = Math.max(...view.parts.map((part) => part.outlines.length - 1 - part.opening));
  byId("length").value = 0;
  byId("length").disabled = view.parts.every((part) => part.outlines.length === 1);
}

function obey(event, actions) {
  if (!Object.hasOwn(actions, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[event.key]();
}

function onSentenceKey(event, line) {
  const all = [...byId("outlines").querySelectorAll(".sentence")];
  const move = (by) => () => all[all.indexOf(event.target) + by]?.focus();
  const open = () => showPlace(line);
  obey(event, { ArrowDown: move(1), ArrowUp: move(-1), Enter: open, " ": open });
}

function onRowKey(event, node) {
  const isReversed = event.currentTarget.closest(".outline").dir === "rtl";
  obey(event, {
    ArrowLeft: () => setFolded(node, !isReversed),
    ArrowRight: () => setFolded(node, isReversed),
    "+": () => setExpanded(node, true),
    "-": () => setExpanded(node, false),
  });
}
