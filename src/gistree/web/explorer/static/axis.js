// A timeline's dates along an axis, to scale. Each dot leads to its part.

function drawAxis() {
  const dated = allRuns().filter((run) => run.kind === "date");
  byId("axis").hidden = dated.length < 2;
  if (dated.length < 2) return;
  // The headings are ISO dates, months or years.
  const timeOf = (run) => Date.parse(run.heading);
  const [first, last] = [dated[0], dated.at(-1)];
  const dot = (run) =>
    button({
      class: classes({ plain: true, chosen: linesOf(everyNode(run.children)).some(isChosen) }),
      "--start": (timeOf(run) - timeOf(first)) / (timeOf(last) - timeOf(first) || 1),
      "--size": Math.min(everyNode(run.children).length, 4),
      title: `${run.heading}, ${counted(everyNode(run.children).length, "line")}`,
      tabindex: -1,
      onclick: () => {
        setFolded(run, false);
        withKey(run.key).focus({ preventScroll: true });
        withKey(run.key).scrollIntoView({ block: "center" });
      },
    });
  const ends = [first, last].map((run) => make("span", { class: "quiet" }, run.heading));
  fill(byId("axis"), [ends[0], make("div", { class: "dots" }, dated.map(dot)), ends[1]]);
}
