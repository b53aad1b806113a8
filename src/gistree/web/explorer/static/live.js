// Asking the server for views. One request runs at a time, and the latest choices follow it.

const UNREACHED = "The server did not answer. Check that gistree serve is still running, and that the files can be read.";

let request = null;
let isOutdated = false;

function complain(words) {
  byId("error").textContent = words || "";
  byId("results").classList.toggle("stale", Boolean(words));
}

function ask() {
  isOutdated = request !== null;
  if (isOutdated) return;
  complain(lacking());
  if (lacking()) return;
  request = new XMLHttpRequest();
  request.open("POST", "explorer/view");
  request.responseType = "json";
  const stopReporting = reportProgress(request);
  request.onload = () => {
    const { status, response } = request;
    if (isOutdated) return;
    if (status === 200 && response) show(response);
    else complain(response?.error ?? `The server failed, with status ${status}.`);
  };
  request.onerror = () => complain(UNREACHED);
  request.onabort = () => {
    isOutdated = false;
    complain("Cancelled.");
  };
  request.onloadend = () => {
    stopReporting();
    request = null;
    if (isOutdated) ask();
  };
  request.send(formData());
}

/** The share that is sent, and then the time that the server has taken. Returns what ends the report. */
function reportProgress({ upload }) {
  const started = Date.now();
  let sent = 1;
  const report = () => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    byId("doing").textContent = sent < 1 ? `Sending, ${Math.floor(sent * 100)}%` : `Reading and summarizing, ${seconds} s`;
    if (sent < 1) byId("progress").value = sent;
    else byId("progress").removeAttribute("value");
  };
  const setBusy = (isBusy) => {
    byId("work").hidden = !isBusy;
    byId("results").ariaBusy = isBusy;
  };
  upload.onprogress = (event) => (sent = event.loaded / event.total);
  const timer = setInterval(report, 200);
  report();
  setBusy(true);
  return () => {
    clearInterval(timer);
    setBusy(false);
  };
}

async function setUp() {
  const setup = await (await fetch("explorer/setup")).json();
  const option = ({ name, description, needs }) =>
    make("option", { value: name, title: needs ?? description, disabled: needs ? "" : null }, name);
  fill(byId("method"), setup.methods.map(option)).value = view?.method ?? setup.default;
  addServed(setup.served);
}

function takeFiles(files) {
  addFiles(files);
  byId("documents").open = true;
  ask();
}

function submit(event) {
  event.preventDefault();
  addPasted();
  ask();
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") takeFiles(event.dataTransfer.files);
}

for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);
byId("form").addEventListener("submit", submit);
byId("add").addEventListener("click", submit);
byId("choose").addEventListener("click", () => byId("files").click());
byId("cancel").addEventListener("click", () => request?.abort());
byId("method").addEventListener("change", () => inputs.length && ask());
byId("files").addEventListener("change", (event) => {
  takeFiles(event.target.files);
  event.target.value = "";
});
byId("kind").addEventListener("change", () => {
  byId("documents").open = true;
  drawInputs();
  if (inputs.length) ask();
});

byId("documents").open = !view;
byId("query").value = view?.query ?? "";
setUp().catch(() => complain(UNREACHED));
