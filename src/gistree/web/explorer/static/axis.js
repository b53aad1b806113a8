// A timeline's dates along an axis, to scale. Each dot leads to its part.

// In pixels: a date's label, with some space beside it.
const LABEL_WIDTH = 84;
const DAY = 24 * 60 * 60 * 1000;

const datedRuns = () => allRuns().filter((run) => run.kind === "date");
// The headings are ISO dates, months or years.
const timeOf = (run) => Date.parse(run.heading);
const isDay = (run) => run.heading.length === "2031-03-04".length;

function drawAxis() {
  const dated = datedRuns();
  byId("axis").hidden = dated.length < 2;
  if (dated.length < 2) return;
  const span = timeOf(dated.at(-1)) - timeOf(dated[0]) || 1;
  const stops = dated.map((run) => ({ run, share: (timeOf(run) - timeOf(dated[0])) / span }));
  const label = ({ run, share }) => make("span", { class: "quiet", "--start": share }, run.heading);
  fill(byId("axis"), [...stops.map(dotElement), ...withRoomForLabels(stops).map(label)]);
}

/** The first, the last, and those between whose labels touch no other. */
function withRoomForLabels(stops) {
  const gap = LABEL_WIDTH / Math.max(byId("axis").clientWidth - LABEL_WIDTH, 1);
  const labelled = [stops[0]];
  for (const stop of stops) {
    if (stop.share - labelled.at(-1).share >= gap && 1 - stop.share >= gap) labelled.push(stop);
  }
  return [...labelled, stops.at(-1)];
}

function dotElement({ run, share }) {
  const lines = linesOf(everyNode(run.children));
  return button({
    class: classes({ plain: true, chosen: lines.some(isChosen) }),
    "--start": share,
    "--size": Math.min(lines.length, 4),
    title: `${run.heading}, ${counted(lines.length, "line")}`,
    tabindex: -1,
    onclick: () => {
      setFolded(run, false);
      withKey(run.key).focus({ preventScroll: true });
      withKey(run.key).scrollIntoView({ block: "center" });
    },
  });
}

/** Such as "Tuesday, 11 days later". The lines say "on Tuesday", and the list does not show the gaps. */
function aboutDay(run) {
  if (run.kind !== "date" || !isDay(run)) return null;
  const weekday = new Date(timeOf(run)).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
  const before = datedRuns()[datedRuns().indexOf(run) - 1];
  return before && isDay(before) ? `${weekday}, ${counted((timeOf(run) - timeOf(before)) / DAY, "day")} later` : weekday;
}

addEventListener("resize", () => view && drawAxis());
