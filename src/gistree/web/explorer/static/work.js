// The reader's work on a live page: the question, the files, and the part that each document plays.
//
// It is plain data that only `changeWork` changes. The browser keeps it, so a reload loses nothing.

// The roles that a document may have, with their names.
const SIDES = { a: "Side A", b: "Side B", none: "Left out" };
const READING = { new: "New", known: "Already read", none: "Left out" };
// Each kind of task, with the choices that it `takes` and a hint for its question.
const KINDS = {
  summarize: { name: "Summarize", roles: READING, takes: ["query", "method", "meaning"], hint: "Optional: what do you want to know?" },
  minutes: { name: "Take minutes", roles: { new: "Included", none: "Left out" }, takes: [], hint: "Minutes cover the whole meeting" },
  timeline: { name: "Make a timeline", roles: READING, takes: ["query"], hint: "Optional: a timeline of what?" },
  compare: { name: "Compare two sets", roles: SIDES, takes: ["query", "method"], hint: "Optional: compared on what?" },
};
// Any further documents of the server's are listed as one, under this key.
const MOST_LISTED = 100;
const REST = "";

const noWork = () => ({
  query: "",
  kind: "summarize",
  method: null,
  meaning: false,
  // Text that is not yet added.
  draft: "",
  // Each has an `id`, a `name`, a `size`, and its bytes as `data` unless it is too large or was unreadable.
  files: [],
  // By a file's id, or the path of a document of the server's: its `role`, and its `side` in a comparison.
  marks: new Map(),
});

let work = noWork();
// From the server: its methods, its documents and its limit.
let setup = { methods: [], served: [], names: [], megabytes: Infinity };

const isComparing = () => work.kind === "compare";
const roles = () => KINDS[work.kind].roles;
const takes = (choice) => KINDS[work.kind].takes.includes(choice);
const isUntouched = () => !work.query && work.kind === "summarize" && !work.method && !work.files.length && !work.marks.size;

/** A mark that this kind of task has no use for is kept, but counts for nothing. */
function roleOf({ key }) {
  const { side, role } = work.marks.get(key) ?? {};
  if (isComparing()) return side;
  return role in roles() ? role : "new";
}

/** The choices that apply to this kind of task. The others wait until the reader comes back to theirs. */
function choices() {
  const query = (takes("query") && work.query.trim()) || null;
  const meaning = takes("meaning") && work.meaning && !setup.meaningNeeds;
  return { kind: work.kind, query, method: takes("method") ? work.method : null, meaning };
}

function changeWork(changes) {
  work = { ...work, ...changes };
  if (isComparing()) work.marks = withSides(work.marks);
  keepWork("files" in changes);
  drawForm();
}

function changeFile(id, changes) {
  changeWork({ files: work.files.map((file) => (file.id === id ? { ...file, ...changes } : file)) });
}

function setRole({ key }, role) {
  changeWork({ marks: new Map(work.marks).set(key, { ...work.marks.get(key), [isComparing() ? "side" : "role"]: role }) });
}

/** The rows of the list of documents. Each has a `key`, a `name`, and a `file` or the numbers of `served` documents. */
function inputs() {
  const [listed, rest, seen] = [[], [], new Map()];
  for (const [number, path] of setup.served.entries()) {
    // Rows of a table may share an id.
    seen.set(path, (seen.get(path) ?? 0) + 1);
    const key = `${seen.get(path)} ${path}`;
    if (number < MOST_LISTED || work.marks.has(key)) listed.push({ key, name: setup.names[number], served: [number] });
    else rest.push(number);
  }
  if (rest.length) listed.push({ key: REST, name: counted(rest.length, "more document"), served: rest });
  return [...listed, ...work.files.map((file) => ({ key: file.id, name: file.name, file }))];
}

/** A document that has no side yet joins side B. If side A is empty, the first file or folder goes there. */
function withSides(marks) {
  const present = inputs().filter((input) => !input.file?.isRemoved);
  const fresh = present.filter((input) => !marks.get(input.key)?.side);
  const topOf = (input) => input.name.split("/")[0];
  const isEmpty = !present.some((input) => marks.get(input.key)?.side === "a");
  const isOneFolder = fresh.length === present.length && present.every((input) => topOf(input) === topOf(present[0]));
  const isFirst = (input) => (isOneFolder ? input === fresh[0] : topOf(input) === topOf(fresh[0]));
  const sided = fresh.map((input) => [input.key, { ...marks.get(input.key), side: isEmpty && isFirst(input) ? "a" : "b" }]);
  return new Map([...marks, ...sided]);
}

let database;

/** One request to IndexedDB, which unlike localStorage has room for files. */
async function withStore(mode, request) {
  database ??= new Promise((resolve, reject) => {
    const opened = indexedDB.open("gistree");
    opened.onupgradeneeded = () => opened.result.createObjectStore("work");
    opened.onsuccess = () => resolve(opened.result);
    opened.onerror = () => reject(opened.error);
  });
  const transaction = (await database).transaction("work", mode);
  const made = request(transaction.objectStore("work"));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(made.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

async function keptWork() {
  const records = await withStore("readonly", (store) => store.getAll()).catch(() => []);
  return Object.assign(noWork(), ...records);
}

/** The files are a record of their own, so that each letter typed does not write them again. */
async function keepWork(withFiles) {
  const { files, ...choices } = work;
  try {
    await withStore("readwrite", (store) => {
      if (withFiles) store.put({ files: files.filter((file) => !file.isRemoved) }, "files");
      return store.put(choices, "choices");
    });
    byId("kept").textContent = "Your files and choices are kept in this browser.";
  } catch {
    byId("kept").textContent = "This browser cannot keep your files and choices, so a reload will lose them.";
  }
}
