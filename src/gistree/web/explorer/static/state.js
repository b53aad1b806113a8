// What the reader has chosen, and the outlines that follow from it.

let view, state, sharedFolder;

function startWith(given) {
  view = given;
  sharedFolder = folderOf(Object.values(view.documents).map((each) => each.source));
  // `step` counts from the opening length, the sets hold indexes of lines, and `place` is in a source.
  state = { step: 0, folded: new Set(), expanded: new Set(), concept: null, place: null };
}

/** The folder that several paths are all in. Short names leave it out. */
function folderOf(paths) {
  const [first, last] = [paths.toSorted()[0], paths.toSorted().at(-1)];
  if (first === last) return "";
  let size = 0;
  while (first[size] === last[size]) size++;
  return first.slice(0, size).replace(/[^\\/]*$/, "");
}

const shortName = (path) => (path.startsWith(sharedFolder) && path.slice(sharedFolder.length)) || path;
const keyOf = (place) => `${place.document}:${place.start}`;
const isChosen = (place) => state.place !== null && keyOf(place) === keyOf(state.place);
const isMarked = (place) => state.concept?.keys.has(keyOf(place)) ?? false;
const sideName = (side) => shortName(view.names[side]).replace(/^[ab]$/, (name) => `side ${name.toUpperCase()}`);
const partTitle = (part) => (part < 2 ? `Particular to ${sideName(part)}` : "In both");

/** A tree for each part, at the present length and with the details that were asked for. */
function trees() {
  const nodes = new Map();
  const add = (parent, number, index, isDetail) => {
    const node = { number, index, line: view.lines[index], children: [], isDetail };
    parent.children.push(node);
    nodes.set(index, node);
    return node;
  };
  const roots = view.parts.map(({ outlines, opening }) => {
    const path = [{ children: [] }];
    for (const [number, index] of outlines[Math.max(0, Math.min(opening + state.step, outlines.length - 1))]) {
      const depth = number.split(".").length;
      path[depth] = add(path[depth - 1], number, index, false);
    }
    return path[0].children;
  });
  const unseen = (node) => node.line.details.filter((index) => !nodes.has(index));
  for (const index of state.expanded) {
    const node = nodes.get(index);
    for (const each of node ? unseen(node) : []) add(node, `${node.number}.${node.children.length + 1}`, each, true);
  }
  for (const node of nodes.values()) {
    node.isFolded = state.folded.has(node.index) && node.children.length > 0;
    node.isExpanded = node.children.some((child) => child.isDetail);
    node.hasMore = unseen(node).length > 0;
  }
  return roots;
}

const everyNode = (nodes) => nodes.flatMap((node) => [node, ...everyNode(node.children)]);
const visibleNodes = (nodes) => nodes.flatMap((node) => [node, ...(node.isFolded ? [] : visibleNodes(node.children))]);

/** The lines of the outlines, folded or not, and those of a comparison's pairs. */
function citedLines() {
  const indexes = [...everyNode(trees().flat()).map((node) => node.index), ...view.pairs.flatMap((pair) => pair.slice(1))];
  return [...new Set(indexes)].map((index) => view.lines[index]);
}
