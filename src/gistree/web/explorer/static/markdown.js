// What is on show, as `--format markdown` writes it. Python wrote each line, and this puts them together.

const escaped = (text) => text.replace(/[\\`*_[\]<>&~$#]/g, "\\$&");

function markdown() {
  const notes = new Map();
  let marks = 0;
  const rowsOf = (line, number) => {
    const { rows, source, note } = line.markdown;
    notes.set(source, [...(notes.get(source) ?? []), `\\[${++marks}\\] ${note}`.trimEnd()]);
    return rows.map((row) => row.replace("<number>", () => number).replace("<mark>", marks));
  };
  const indented = (rows, depth) => rows.map((row) => "  ".repeat(depth) + row);
  const item = ({ number, line }) => indented(rowsOf(line, number), number.split(".").length - 1);
  const level = view.names.length ? "###" : "##";
  const run = ({ heading, children, isFolded }) => [
    heading && `${level} ${escaped(heading)}`,
    !isFolded && visibleNodes(children).flatMap(item).join("\n"),
  ];
  const pair = ([aspect, ...two]) => [
    `- **${escaped(aspect)}**`,
    ...two.flatMap((index, side) => indented(rowsOf(view.lines[index], `${escaped(sideName(side))}:`), 1)),
  ];
  const title = view.query || panels[0].title;
  const blocks = [
    title && `# ${escaped(title)}`,
    ...panels.flatMap((panel, at) => [view.names.length > 0 && `## ${escaped(panelTitle(at))}`, ...panel.runs.flatMap(run)]),
    ...(view.pairs.length ? ["## Side by side", view.pairs.flatMap(pair).join("\n")] : []),
    notes.size > 0 && "Sources:",
    [...notes].map(([source, own]) => `${source}: ${own.join("; ")}`).join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function copyMarkdown() {
  // navigator.clipboard is missing from a page served over plain HTTP by another machine.
  const put = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", markdown());
  };
  document.addEventListener("copy", put);
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  document.removeEventListener("copy", put);
  setTimeout(() => (byId("copy").textContent = "Copy as Markdown"), 1500);
}
