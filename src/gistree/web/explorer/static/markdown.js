// What is on show, as `--format markdown` writes it.

const escaped = (text) => text.replace(/[\\`*_[\]<>&~$#]/g, "\\$&");

function markdown() {
  const notes = [];
  const cited = (line) => `${escaped(line.lead + line.text)} \\[${notes.push(line.footnote)}\\]`;
  const item = ({ number, line }) => `${"  ".repeat(number.split(".").length - 1)}- **${number}** ${cited(line)}`;
  const blocks = trees().flatMap((nodes, part) => [
    view.names.length > 0 && `## ${escaped(partTitle(part))}`,
    visibleNodes(nodes).map(item).join("\n"),
  ]);
  const pair = ([aspect, ...two]) => [
    `- **${escaped(aspect)}**`,
    ...two.map((index, side) => `  - ${escaped(sideName(side))}: ${cited(view.lines[index])}`),
  ];
  if (view.pairs.length) blocks.push("## Side by side", view.pairs.flatMap(pair).join("\n"));
  blocks.push("Sources:", notes.map((note, at) => `- \\[${at + 1}\\] ${escaped(note)}`).join("\n"));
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
