const view = JSON.parse(document.getElementById("view").textContent);
for (const part of view?.parts ?? []) {
  for (const [number, index] of part.outlines[part.opening]) {
    document.body.appendChild(document.createElement("p")).textContent = `${number} ${view.lines[index].text}`;
  }
}
