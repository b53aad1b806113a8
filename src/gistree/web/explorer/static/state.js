// What the reader has chosen, and the outlines that follow from it.
//
// The `view` comes from Python and never changes. The `state` is plain data that only `update` changes, and
// `draw` sets every control from the two. So nothing on the page can disagree with them.

const KEPT_AS = `gistree ${location.pathname}`;

let view, state;
// For each panel, its runs of lines as trees.
let panels;

function startWith(given) {
  view = given;
  state = {
    viewId: view.id,
    // The slider's distance from the opening length.
    step: 0,
    // Keys of lines and parts. Lines gain their details in this order, as with `--expand`.
    folded: [],
    expanded: view.expanded,
    // An index of a concept, and the place that is open in its source.
    concept: null,
    place: null,
    showsVerbatim: false,
  };
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEPT_AS)));
  if (kept?.viewId === view.id) state = { ...state, ...kept };
}

function update(changes) {
  state = { ...state, ...changes };
  withStorage((storage) => storage.setItem(KEPT_AS, JSON.stringify(state)));
  draw();
}

/** The tab keeps the state through a reload or Back, unless the browser or a mail preview forbids it. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

const keyOf = (place) => `${place.document}:${place.start}`;
const isChosen = (place) => state.place !== null && keyOf(place) === keyOf(state.place);
const without = (keys, ...gone) => keys.filter((key) => !gone.includes(key));
const sideName = (side) => view.names[side].replace(/^[ab]$/, (name) => `side ${name.toUpperCase()}`);
const panelTitle = (panel) => (panel < 2 ? `Particular to ${sideName(panel)}` : "In both");

/** The outlines at the present length, with the details that were asked for. */
function layOut() {
  const nodes = new Map();
  const add = (parent, number, index, isDetail) => {
    const line = view.lines[index];
    const node = { key: keyOf(line), number, line, children: [], isDetail };
    parent.children.push(node);
    nodes.set(node.key, node);
    return node;
  };
  const laidOut = view.panels.map(({ outlines, opening }, panel) => {
    const outline = outlines[Math.max(0, Math.min(opening + state.step, outlines.length - 1))];
    const runs = outline.runs.map(({ rows, ...part }) => {
      const path = [{ ...part, key: `part ${panel} ${part.heading}`, children: [] }];
      for (const [number, index] of rows) {
        const depth = number.split(".").length;
        path[depth] = add(path[depth - 1], number, index, false);
      }
      return path[0];
    });
    return { ...outline, runs };
  });
  const unseen = (node) => (view.details[node.key] ?? []).filter((index) => !nodes.has(keyOf(view.lines[index])));
  for (const key of state.expanded) {
    const node = nodes.get(key);
    for (const index of node ? unseen(node) : []) add(node, `${node.number}.${node.children.length + 1}`, index, true);
  }
  for (const node of everyNode(laidOut.flatMap((panel) => panel.runs))) {
    node.canFold = node.children.length > 0 && Boolean(node.line || node.heading);
    node.isFolded = node.canFold && state.folded.includes(node.key);
    node.isExpanded = node.children.some((child) => child.isDetail);
    node.hasMore = unseen(node).length > 0;
  }
  return laidOut;
}

// A node is a line, or a run of lines with or without a heading.
const allRuns = () => panels.flatMap((panel) => panel.runs);
const everyNode = (nodes) => nodes.flatMap((node) => [node, ...everyNode(node.children)]);
const visibleNodes = (nodes) => nodes.flatMap((node) => [node, ...(node.isFolded ? [] : visibleNodes(node.children))]);
const linesOf = (nodes) => nodes.filter((node) => node.line).map((node) => node.line);

/** The lines of the outlines, folded or not, and those of a comparison's pairs. */
function citedLines() {
  const paired = view.pairs.flatMap(([, ...two]) => two.map((index) => view.lines[index]));
  return [...new Map([...linesOf(everyNode(allRuns())), ...paired].map((line) => [keyOf(line), line])).values()];
}

function setFolded(node, isFolded) {
  const others = without(state.folded, node.key);
  update({ folded: isFolded ? [...others, node.key] : others });
}

/** The newest details come last, so they never take a sentence from those that are on show. */
function showDetails(node) {
  const expanded = node.isExpanded ? state.expanded : [...without(state.expanded, node.key), node.key];
  update({ expanded, folded: without(state.folded, node.key) });
}

function hideDetails(node) {
  const details = everyNode(node.children.filter((child) => child.isDetail));
  update({ expanded: without(state.expanded, node.key, ...details.map((each) => each.key)) });
}

/** Folds the lines under their top lines, or under their headings where there are any. */
function foldAll() {
  const nodes = everyNode(allRuns());
  const foldable = allRuns().flatMap((run) => (run.heading ? [run] : everyNode(run.children)));
  update({ folded: nodes.some((node) => node.isFolded) ? [] : foldable.filter((node) => node.canFold).map((node) => node.key) });
}
