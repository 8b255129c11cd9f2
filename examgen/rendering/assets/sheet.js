// Keeps what each student types, and hands it over as a file or as text.

const form = document.getElementById("sheet");
const student = document.getElementById("student");
const statusLine = document.getElementById("status");
const copied = document.getElementById("copied");
const blankFile = JSON.parse(document.getElementById("blank-file").textContent);
const words = JSON.parse(document.getElementById("words").textContent);
const counts = !blankFile.problems;
// Several people may sit this sheet on one computer, so it opens with nobody's work.
const isShared = counts && !student.readOnly;

let owner = student.value; // whose work the page holds
let isHandedIn = false;

const storageKey = () => `examgen:${blankFile.sheet}:${counts ? owner.toLowerCase() : ""}`;
const isKept = () => Boolean(owner) || !isShared;
const isEmpty = (answers) => Object.values(answers).every((answer) => answer === "");

function withStorage(use) {
  try {
    const result = use(localStorage);
    const answers = Object.values(readAnswers(form));
    const done = answers.filter((answer) => answer !== "").length;
    const progress = words.answered.replace("{done}", done).replace("{all}", answers.length);
    statusLine.textContent = isKept() ? progress : words.needs_id;
    return result;
  } catch {
    statusLine.textContent = words.not_kept;
  }
}

const stored = () => withStorage((storage) => isKept() && JSON.parse(storage.getItem(storageKey()))) || {};

// Only what changed is written, so that two tabs do not wipe each other's work.
function keep(changed) {
  const answers = { ...stored(), ...changed };
  withStorage((storage) => isKept() && storage.setItem(storageKey(), JSON.stringify(answers)));
  // This tab's own history survives a reload, but is not there for whoever opens the file next.
  history.replaceState({ owner, answers: readAnswers(form) }, "");
  copied.hidden = true;
}

function changeOwner() {
  if (student.value.trim() === owner) return;
  const previous = owner;
  owner = student.value.trim();
  const earlier = stored();
  // A new id may mend a typing slip, or someone else may have sat down.
  if (isShared && previous && !isEmpty(readAnswers(form))) {
    const mayBeOwn = owner && !isHandedIn && isEmpty(earlier);
    if (!mayBeOwn || !confirm(words.same_person.replace("{id}", previous))) fillAnswers(form, {});
  }
  isHandedIn = false;
  const typed = Object.entries(readAnswers(form)).filter(([label, answer]) => answer !== "" && !earlier[label]);
  fillAnswers(form, { ...earlier, ...Object.fromEntries(typed) });
  keep(Object.fromEntries(typed));
  if (isShared && !isEmpty(earlier)) statusLine.textContent = words.restored;
}

function startAfresh() {
  if (!isEmpty(readAnswers(form)) && !confirm(words.sure)) return;
  // On a shared sheet the work stays under its id, for when that student comes back.
  if (isShared) student.value = owner = "";
  fillAnswers(form, {});
  isHandedIn = false;
  keep(readAnswers(form));
}

// Each save is dated after this browser's last, even if its clock has been put back since.
function stamp() {
  const key = `examgen-saved:${storageKey()}`;
  const now = { saved: new Date().toISOString() };
  const inOrder = withStorage((storage) => {
    const last = JSON.parse(storage.getItem(key)) ?? { device: Math.random().toString(36).slice(2), saved: 0 };
    const saved = new Date(Math.max(Date.now(), new Date(last.saved).getTime() + 1)).toISOString();
    storage.setItem(key, JSON.stringify({ device: last.device, saved }));
    return { saved, device: last.device };
  });
  return inOrder ?? now;
}

function answersFile() {
  changeOwner();
  if (counts && !owner) {
    statusLine.textContent = words.needs_id;
    student.focus();
    return null;
  }
  isHandedIn = true;
  const { format, sheet, ...rest } = blankFile;
  const own = { student: owner, ...stamp(), answers: readAnswers(form) };
  return { format, sheet, ...own, ...rest, ...own };
}

function save() {
  const file = answersFile();
  if (!file) return;
  const link = document.createElement("a");
  link.download = `answers-${counts ? `${owner}-` : ""}${file.sheet}.json`;
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  link.click();
  // A page cannot learn whether the download happened.
  statusLine.textContent = (counts ? words.hand_in : words.saved).split("{file}").join(link.download);
}

function copy() {
  const file = answersFile();
  if (!file) return;
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(file)), (byte) => String.fromCharCode(byte));
  copied.value = `${owner} ${["EXAMGEN", btoa(bytes.join("")), "END"].join(":")}`.trim();
  copied.hidden = false;
  copied.select();
  // In-app browsers often refuse the clipboard, and the text is selected for those.
  navigator.clipboard?.writeText(copied.value).catch(() => {});
  statusLine.textContent = words.copied;
}

document.getElementById("no-scripts").remove();
if (history.state && !student.readOnly) student.value = owner = history.state.owner;
fillAnswers(form, { ...history.state?.answers, ...stored() });
stored();
window.addEventListener("storage", (event) => {
  if (isKept() && event.key === storageKey()) {
    fillAnswers(form, stored());
    stored();
  }
});
student.addEventListener("change", changeOwner);
form.addEventListener("input", ({ target }) => {
  const widget = target.closest(".widget");
  if (!widget) return;
  changeOwner();
  keep({ [widget.dataset.label]: readWidget(widget) });
});
form.addEventListener("submit", (event) => event.preventDefault());
for (const [id, act] of Object.entries({ save, copy, afresh: startAfresh })) {
  document.getElementById(id).addEventListener("click", act);
}
