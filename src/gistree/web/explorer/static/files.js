// Files from the reader's disk. Each is copied as it is added, since a browser cannot read one that has changed.

const MOST_FILES = 1000;
// Bytes of a request that go to each document's name and role.
const OVERHEAD = 400;

// By a file's id, what gives it afresh from the disk. They last only as long as the page.
const originals = new Map();

const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;
const isSameData = (one, other) => one && other && indexedDB.cmp(one, other) === 0;

/** Each of the `found` has a `name`, and a function to `open` it as a File. */
async function addFiles(found) {
  const added = [];
  for (const { name, open } of found) added.push({ name, open, copy: await copyOf(open) });
  let files = work.files;
  for (const { name, open, copy } of added) {
    // The same file again replaces itself, even if it was edited meanwhile. Another of that name is numbered.
    const same = files.find((file) => file.addedAs === name && (file.isOutdated || !file.data || isSameData(file.data, copy.data)));
    const file = { ...(same ?? { id: newId(), name: unusedName(name, files), addedAs: name }), ...copy, isRemoved: false };
    files = same ? files.map((each) => (each === same ? file : each)) : [...files, file];
    originals.set(file.id, open);
  }
  changeWork({ files });
}

async function copyOf(open) {
  try {
    const file = await open();
    const data = file.size <= setup.megabytes * 1e6 ? await file.arrayBuffer() : null;
    return { data, size: file.size, modified: file.lastModified, isOutdated: false };
  } catch {
    return { data: null, size: 0, isOutdated: false };
  }
}

/** Such as "notes (2).txt". The suffix stays, since it gives the format. */
function unusedName(name, files) {
  const used = new Set([...setup.names, ...files.map((file) => file.name)]);
  let unused = name;
  for (let number = 2; used.has(unused); number++) unused = name.replace(/(\.[^./]+)?$/, ` (${number})$&`);
  return unused;
}

/** Takes in what was edited since it was added. Where the browser refuses, the copy stands and is called outdated. */
async function refreshFiles() {
  for (const { id, modified, isOutdated } of work.files.filter((file) => originals.has(file.id) && file.data)) {
    try {
      const file = await originals.get(id)();
      await file.slice(0, 1).arrayBuffer();
      if (file.lastModified !== modified) changeFile(id, await copyOf(() => file));
    } catch {
      if (!isOutdated) changeFile(id, { isOutdated: true });
    }
  }
}

const isHidden = (path) => /(^|\/)\./.test(path);

/** From a file input. Those of a folder have their paths as names. */
const chosenFiles = (files) =>
  [...files].filter((file) => !isHidden(file.webkitRelativePath)).map((file) => ({ name: file.webkitRelativePath || file.name, open: () => file }));

async function droppedFiles(transfer) {
  // The browser empties the transfer at the first `await`.
  const items = [...transfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of items) {
    if (entry) await walk(entry, entry.name, found);
    else found.push(...chosenFiles([file]));
  }
  return found;
}

async function walk(entry, name, found) {
  if (entry.isFile) return found.push({ name, open: () => new Promise((...ends) => entry.file(...ends)) });
  const [reader, children] = [entry.createReader(), []];
  // A folder comes in batches.
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])))).length; ) children.push(...batch);
  children.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  for (const child of children) {
    if (!isHidden(child.name) && found.length <= MOST_FILES) await walk(child, `${name}/${child.name}`, found);
  }
}

/** By id, why a file is not sent. If together they are too large, the largest give way. */
function unsendable() {
  const problems = new Map();
  const limit = `this server’s limit of ${setup.megabytes} MB`;
  let room = setup.megabytes * 1e6 - OVERHEAD - setup.served.length * 40 - work.query.length * 4;
  const files = inputs().filter((input) => input.file && !input.file.isRemoved && roleOf(input) !== "none").map((input) => input.file);
  for (const { id, name, size, data } of files.sort((one, other) => one.size - other.size)) {
    room -= data ? size + OVERHEAD + name.length * 3 : 0;
    if (size > setup.megabytes * 1e6) problems.set(id, `it is over ${limit}`);
    else if (!data) problems.set(id, "the browser did not read it; add it again");
    else if (room < 0) problems.set(id, `with the other files, it is over ${limit}`);
  }
  return problems;
}
