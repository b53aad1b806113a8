// The form of a live page, drawn from the work.

// Python's names for those that files most often have.
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  cp1252: "Western European",
  mac_roman: "Western European (Mac)",
  cp1250: "Central European",
  iso8859_2: "Central European (ISO)",
  cp1257: "Baltic",
  cp1251: "Cyrillic",
  koi8_r: "Cyrillic (KOI8-R)",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp874: "Thai",
  cp1258: "Vietnamese",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese (Shift JIS)",
  euc_jp: "Japanese (EUC)",
  cp949: "Korean",
};
const OUTDATED = "it has changed since you added it, and the earlier copy is used; add it again to read the changes";

// By a file's id, what the server last said of it.
let reports = {};

const sizeOf = (some) => some.reduce((sum, input) => sum + (input.served?.length ?? 1), 0);
const isUnread = ({ file }) => Boolean(file && (!file.data || reports[file.id]?.problem));
const withRole = (role) => inputs().filter((input) => roleOf(input) === role && !input.file?.isRemoved && !isUnread(input));

function drawForm() {
  drawChoices();
  drawDocuments();
}

function drawChoices() {
  const query = takes("query") ? work.query : "";
  // Setting a field to what it holds would move the caret.
  for (const [id, value] of Object.entries({ query, pasted: work.draft, kind: work.kind, method: work.method ?? setup.default })) {
    if (byId(id).value !== value) byId(id).value = value;
  }
  byId("query").placeholder = KINDS[work.kind].hint;
  for (const id of ["query", "method"]) byId(id).disabled = !takes(id);
  byId("matching").hidden = !takes("meaning");
  byId("meaning").checked = choices().meaning;
  byId("meaning").disabled = Boolean(setup.meaningNeeds);
  byId("meaning-note").textContent = setup.meaningNeeds ? `needs ${setup.meaningNeeds}` : "finds answers in other words, more slowly";
}

function drawDocuments() {
  const used = Object.entries(roles()).filter(([role]) => withRole(role).length);
  const tally = used.map(([role, name]) => `${name}: ${figure(sizeOf(withRole(role)))}`);
  fill(byId("documents-title"), ["Add or mark documents ", make("span", { class: "quiet" }, tally.join(" · "))]);
  byId("sides-note").hidden = !isComparing();
  fill(byId("inputs"), isComparing() ? Object.keys(SIDES).map(sideElement) : [make("ul", {}, inputs().map(inputElement))]);
  const problems = unsendable();
  const present = inputs().filter((input) => input.file && !input.file.isRemoved && roleOf(input) !== "none");
  fill(byId("troubles"), present.map(({ file }) => troubleElement(file, problems.get(file.id))));
}

function sideElement(side, at) {
  const own = inputs().filter((input) => roleOf(input) === side);
  if (side === "none" && !own.length) return null;
  const list = own.length ? make("ul", {}, own.map(inputElement)) : make("p", { class: "quiet" }, "No documents yet.");
  return make("section", { "data-side": at, "aria-label": SIDES[side] }, make("h3", {}, SIDES[side]), list);
}

function selectElement(attributes, names, chosen, choose) {
  const options = Object.entries(names).map(([value, name]) => new Option(name, value, false, value === (chosen ?? "")));
  const onchange = (event) => {
    choose(event.target.value);
    ask();
  };
  return make("select", { ...attributes, onchange }, options);
}

/** A removed file keeps its row, so that the next one's ✕ does not slide under the pointer. */
function inputElement(input) {
  const { key, name, file } = input;
  const setRemoved = (isRemoved) => (event) => {
    // In a double click, the first click is all that was meant.
    if (event.detail > 1) return;
    changeFile(key, { isRemoved });
    ask();
  };
  const label = make("bdi", { class: classes({ name: true, error: isUnread(input) }), title: name }, name);
  if (file?.isRemoved) {
    const undo = button({ "data-key": `remove ${key}`, "aria-label": `Undo removing ${name}`, onclick: setRemoved(false) }, "Undo");
    return make("li", { class: "removed" }, label, make("span", { class: "quiet" }, "Removed"), undo);
  }
  return make(
    "li",
    {},
    label,
    selectElement({ "data-key": `role ${key}`, "aria-label": name }, roles(), roleOf(input), (role) => setRole(input, role)),
    file && button({ class: "plain remove", "data-key": `remove ${key}`, "aria-label": `Remove ${name}`, onclick: setRemoved(true) }, "✕"),
  );
}

/** Why a file was left out or what was guessed about it, with the choices that may put it right. */
function troubleElement({ id, name, columns, textField, encoding, isOutdated }, unsent) {
  const report = (!unsent && reports[id]) || {};
  const problem = unsent ?? report.problem;
  const words = [problem && `left out: ${problem}`, ...(report.notes ?? []), isOutdated && OUTDATED].filter(Boolean);
  const choice = (field, title, names, chosen) =>
    selectElement({ "data-key": `${field} ${id}`, "aria-label": `${title} of ${name}` }, names, chosen, (value) => changeFile(id, { [field]: value }));
  const menus = [
    columns && choice("textField", "Column of text", { "": "Choose a column", ...Object.fromEntries(columns.map((each) => [each, each])) }, textField),
    (encoding || report.asksEncoding) && choice("encoding", "Encoding", { "": "Detect the encoding", ...ENCODINGS }, encoding),
  ].filter(Boolean);
  if (!words.length && !menus.length) return null;
  return make("li", { class: problem ? "error" : null }, make("span", {}, make("b", {}, isolated(name)), " ", words.join("; ")), menus);
}
