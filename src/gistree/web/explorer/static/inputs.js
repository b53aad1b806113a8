// The documents of a live page, and the part that each plays.

const ROLES = {
  summarize: { new: "New", known: "Already read", none: "Left out" },
  compare: { a: "Side A", b: "Side B", none: "Left out" },
};
// Any further documents of the server's are listed as one.
const MOST_LISTED = 100;

// Each has a `name`, a role for each kind of task, and a `file` or the numbers of `served` documents.
let inputs = [];
let pastes = 0;

const roleOf = (input) => input[byId("kind").value];
const withRole = (role) => inputs.filter((input) => roleOf(input) === role);

/** For a comparison, several that come first are halved, and later ones join side B. */
function addInputs(added) {
  const onFirstSide = inputs.some((input) => input.compare === "a") ? 0 : Math.ceil(added.length / 2);
  inputs = inputs.concat(added.map((input, at) => ({ ...input, summarize: "new", compare: at < onFirstSide ? "a" : "b" })));
  drawInputs();
}

function addServed(names) {
  const numbers = [...names.keys()];
  const folder = folderOf(names);
  const listed = names.slice(0, MOST_LISTED).map((name, number) => ({ name: name.slice(folder.length), served: [number] }));
  const rest = numbers.slice(MOST_LISTED);
  addInputs(rest.length ? [...listed, { name: counted(rest.length, "more document"), served: rest }] : listed);
}

const addFiles = (files) => addInputs([...files].map((file) => ({ name: file.name, file })));

function addPasted() {
  const text = byId("pasted").value;
  if (text.trim()) addFiles([new File([text], `pasted-${++pastes}.txt`, { type: "text/plain" })]);
  byId("pasted").value = "";
}

function drawInputs() {
  const count = (some) => some.reduce((sum, input) => sum + (input.served?.length ?? 1), 0);
  const roles = Object.entries(ROLES[byId("kind").value]);
  const tally = roles.filter(([role]) => withRole(role).length).map(([role, name]) => `${name}: ${count(withRole(role))}`);
  fill(byId("documents-title"), ["Add or mark documents ", make("span", { class: "quiet" }, tally.join(" · "))]);
  fill(byId("inputs"), inputs.map((input, at) => inputElement(input, at, roles)));
}

function inputElement(input, at, roles) {
  const choose = (event) => {
    input[byId("kind").value] = event.target.value;
    drawInputs();
    ask();
  };
  const remove = () => {
    inputs.splice(at, 1);
    drawInputs();
    ask();
  };
  const options = roles.map(([role, name]) => new Option(name, role, false, role === roleOf(input)));
  return make(
    "li",
    {},
    make("bdi", { class: "name", title: input.name }, input.name),
    make("select", { "data-key": `role-${at}`, "aria-label": input.name, onchange: choose }, options),
    input.file && button({ class: "plain", "data-key": `remove-${at}`, "aria-label": `Remove ${input.name}`, onclick: remove }, "✕"),
  );
}

/** What the reader has yet to give, if anything. */
function lacking() {
  if (!inputs.length) return "Add a file or some text first.";
  if (byId("kind").value === "summarize") return !withRole("new").length && "Mark at least one document as new.";
  return !(withRole("a").length && withRole("b").length) && "Put at least one document on each side.";
}

function formData() {
  const data = new FormData();
  const used = inputs.filter((input) => roleOf(input) !== "none");
  const served = used.flatMap((input) => (input.served ?? []).map((document) => ({ document, role: roleOf(input) })));
  const task = { query: byId("query").value.trim() || undefined, method: byId("method").value || undefined, served };
  data.append("task", JSON.stringify(task));
  for (const input of used.filter((each) => each.file)) data.append(roleOf(input).replace("new", "files"), input.file);
  return data;
}
