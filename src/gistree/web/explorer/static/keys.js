// The keyboard. Each list is one stop for Tab, and the arrows move among its elements of the class `stop`.

const LISTS = ["outlines", "concepts", "strips"].map(byId);

const stopsOf = (list) => [...list.querySelectorAll(".stop")];

/** The stop that last had the focus, or else the first. */
function currentStop(list) {
  const stops = stopsOf(list);
  return stops.find((stop) => stop.dataset.key === list.dataset.current) ?? stops[0];
}

function setTabStops() {
  for (const list of LISTS) {
    const current = currentStop(list);
    for (const stop of stopsOf(list)) stop.tabIndex = stop === current ? 0 : -1;
  }
}

function obey(event, actions) {
  if (!Object.hasOwn(actions, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[event.key]();
}

function onListFocus({ target, currentTarget: list }) {
  const stop = target.closest(".stop") ?? target.closest(".row")?.querySelector(".stop");
  if (stop) list.dataset.current = stop.dataset.key;
  setTabStops();
}

function onListKey(event) {
  const stops = stopsOf(event.currentTarget);
  const at = stops.indexOf(currentStop(event.currentTarget));
  const to = (index) => () => stops[index]?.focus();
  obey(event, { ArrowDown: to(at + 1), ArrowUp: to(at - 1), Home: to(0), End: to(stops.length - 1) });
}

function onNodeKey(event, node) {
  const isReversed = byId("outlines").dir === "rtl";
  obey(event, {
    ArrowLeft: () => setFolded(node, node.canFold && !isReversed),
    ArrowRight: () => setFolded(node, node.canFold && isReversed),
    "+": () => showDetails(node),
    "-": () => hideDetails(node),
  });
}

function onSentenceKey(event, line) {
  const open = () => {
    showLine(line);
    byId("passages").focus({ preventScroll: true });
  };
  obey(event, { Enter: open, " ": open });
}

/** The first concept of the line that the reader is on, or else the first of all. */
function focusConcept() {
  const line = currentStop(byId("outlines"))?.dataset.key.split(" ")[1];
  const index = view.concepts.findIndex((_, at) => placesOf(at).some((place) => keyOf(place) === line));
  withKey(`concept ${Math.max(index, 0)}`)?.focus();
}

function closeSource() {
  update({ place: null });
  currentStop(byId("outlines"))?.focus({ preventScroll: true });
}

function onPageKey(event) {
  if (!view || event.target.closest("form")) return;
  const back = () => {
    closeSource();
    currentStop(byId("outlines"))?.scrollIntoView({ block: "nearest" });
  };
  obey(event, { Escape: back, c: focusConcept, n: () => stepThrough(1), p: () => stepThrough(-1) });
}

for (const list of LISTS) {
  list.addEventListener("focusin", onListFocus);
  list.addEventListener("keydown", onListKey);
}
document.addEventListener("keydown", onPageKey);
