// Asking the server for views. One request runs at a time, and the latest choices follow it.

const UNREACHED = "The server did not answer. Check that gistree serve is still running.";

let request = null;
let sentShare = 1;
let isAsking = false;
let isOutdated = false;

function complain(words) {
  byId("error").textContent = words || "";
  byId("results").classList.toggle("stale", Boolean(words));
}

async function ask() {
  isOutdated = true;
  if (isAsking) return;
  isAsking = true;
  const stopReporting = reportProgress();
  try {
    while (isOutdated) {
      isOutdated = false;
      await askOnce();
    }
    if (byId("messages").querySelector(".error:not(:empty)")) byId("messages").scrollIntoView({ block: "nearest" });
  } finally {
    isAsking = false;
    stopReporting();
  }
}

async function askOnce() {
  // The server may have been started again, with other documents.
  if (!(await loadSetup())) return complain(UNREACHED);
  await refreshFiles();
  const { data, used } = formData();
  const answer = lacking(used) ? { error: lacking(used), files: {} } : await post(data);
  if (isOutdated) return;
  if (answer.files) takeReports(answer.files);
  const remaining = used.filter((input) => !isUnread(input));
  // An outline of documents that are gone would mislead, but one that a failed request leaves behind only fades.
  if (!answer.error) show(answer);
  else if (lacking(remaining)) show(null);
  complain(answer.error && (lacking(remaining) || answer.error));
}

/** A table's columns stay with it, so that the choice among them can be changed. */
function takeReports(files) {
  reports = files;
  for (const [id, { columns }] of Object.entries(reports)) if (columns.length) changeFile(id, { columns });
  drawForm();
}

/** What the reader has yet to give, if anything. */
function lacking(used) {
  const has = (role) => used.some((input) => roleOf(input) === role);
  if (!inputs().some((input) => !input.file?.isRemoved)) return "Add a file or some text first.";
  if (isComparing()) return !(has("a") && has("b")) && "Each side needs a document that can be read.";
  return !has("new") && "There is nothing to summarize: it takes a document that can be read and is marked as new.";
}

/** The request, and the inputs that are in it. A file goes under its id, since a form would mangle its name. */
function formData() {
  const problems = unsendable();
  const used = inputs().filter((input) => roleOf(input) !== "none" && !input.file?.isRemoved && !problems.has(input.key));
  const task = { ...choices(), served: [], described: {} };
  const data = new FormData();
  for (const input of used) {
    const [role, { file, served = [] }] = [roleOf(input), input];
    for (const document of served) task.served.push({ document, role });
    if (!file) continue;
    task.described[file.id] = { name: file.name, encoding: file.encoding || null, text_field: file.textField || null };
    data.append(role === "new" ? "files" : role, new Blob([file.data]), file.id);
  }
  data.append("task", JSON.stringify(task));
  return { data, used };
}

/** The view, or an `error`. Unlike fetch, XMLHttpRequest tells how much it has sent. */
function post(data) {
  return new Promise((resolve) => {
    request = new XMLHttpRequest();
    request.open("POST", "explorer/view");
    request.responseType = "json";
    request.upload.onprogress = (event) => (sentShare = event.loaded / event.total);
    request.onload = () => resolve(request.response ?? { error: `The server failed, with status ${request.status}.` });
    request.onerror = () => resolve({ error: UNREACHED });
    request.onabort = () => resolve({ error: "Cancelled." });
    request.send(data);
  });
}

function cancel() {
  isOutdated = false;
  request?.abort();
}

/** The share that is sent, and then the time that the server has taken. Returns what ends the report. */
function reportProgress() {
  const since = Date.now();
  const report = () => {
    const seconds = Math.floor((Date.now() - since) / 1000);
    byId("doing").textContent = sentShare < 1 ? `Sending, ${Math.floor(sentShare * 100)}%` : `Reading and summarizing, ${seconds} s`;
    if (sentShare < 1) byId("progress").value = sentShare;
    else byId("progress").removeAttribute("value");
  };
  const timer = setInterval(report, 200);
  sentShare = 1;
  report();
  setBusy(true);
  return () => {
    clearInterval(timer);
    setBusy(false);
  };
}

function setBusy(isBusy) {
  byId("work").hidden = !isBusy;
  byId("results").setAttribute("aria-busy", isBusy);
}

/** Returns whether the server answered. */
async function loadSetup() {
  const answer = await fetch("explorer/setup").then((response) => response.ok && response.json(), () => null);
  if (!answer) return false;
  setup = answer;
  const option = ({ name, description, needs }) => make("option", { value: name, title: needs ?? description, disabled: needs ? "" : null }, name);
  if (!byId("method").length) fill(byId("method"), setup.methods.map(option));
  changeWork({});
  return true;
}

async function takeFiles(finding) {
  setBusy(true);
  const [found] = await Promise.all([finding, started]);
  if (!found.length || found.length > MOST_FILES) {
    setBusy(isAsking);
    byId("error").textContent = found.length ? `That is over ${counted(MOST_FILES, "file")}. Name the folder to gistree serve instead.` : "That folder has no files.";
    return;
  }
  await addFiles(found);
  byId("documents").open = true;
  ask();
}

function submit(event) {
  event.preventDefault();
  const text = byId("pasted").value;
  changeWork({ draft: "" });
  if (!text.trim()) return ask();
  const number = work.files.filter((file) => /^pasted-\d+\.txt$/.test(file.addedAs)).length + 1;
  const file = new File([text], `pasted-${number}.txt`);
  takeFiles(chosenFiles([file]));
}

function choose(changes) {
  changeWork(changes);
  if (inputs().length) ask();
}

function startAgain() {
  if (work.files.length && !confirm("Remove your files, marks and question from this browser?")) return;
  cancel();
  reports = {};
  originals.clear();
  changeWork(noWork());
  show(null);
  complain(null);
  if (inputs().length) ask();
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") takeFiles(droppedFiles(event.dataTransfer));
}

async function start() {
  byId("documents").open = !opening;
  fill(byId("kind"), Object.entries(KINDS).map(([kind, { name }]) => new Option(name, kind)));
  work = await keptWork();
  if (!(await loadSetup())) complain(UNREACHED);
  else if (inputs().length && !isUntouched()) ask();
  // Until now, a change would have been written over the kept work.
  byId("controls").disabled = false;
}

for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, onDrag);
byId("form").addEventListener("submit", submit);
byId("add").addEventListener("click", submit);
byId("cancel").addEventListener("click", cancel);
byId("clear").addEventListener("click", startAgain);
byId("method").addEventListener("change", (event) => choose({ method: event.target.value }));
byId("meaning").addEventListener("change", (event) => (work.query.trim() ? choose : changeWork)({ meaning: event.target.checked }));
byId("pasted").addEventListener("input", (event) => changeWork({ draft: event.target.value }));
byId("query").addEventListener("input", ({ target: { value } }) => {
  const isCleared = work.query.trim() && !value.trim();
  (isCleared ? choose : changeWork)({ query: value });
});
byId("kind").addEventListener("change", (event) => {
  if (event.target.value === "compare") byId("documents").open = true;
  choose({ kind: event.target.value });
});
for (const kind of ["files", "folder"]) {
  byId(`choose-${kind}`).addEventListener("click", () => byId(kind).click());
  byId(kind).addEventListener("change", ({ target }) => {
    if (target.files.length) takeFiles(chosenFiles(target.files));
    target.value = "";
  });
}

const started = start();
