// Keeps what is typed over a reload, and saves it as the answers file.

const form = document.getElementById("sheet");
const student = document.getElementById("student");
const statusLine = document.getElementById("status");
const blankFile = JSON.parse(document.getElementById("blank-file").textContent);
const words = JSON.parse(document.getElementById("words").textContent);
const storageKey = `examgen:${blankFile.sheet}`;

const typedSoFar = () => ({ student: student.value.trim(), answers: readAnswers(form) });

function showProgress() {
  const answers = Object.values(readAnswers(form));
  const done = answers.filter((answer) => answer !== "").length;
  statusLine.textContent = words.answered.replace("{done}", done).replace("{all}", answers.length);
}

function withStorage(use) {
  try {
    use(localStorage);
    showProgress();
  } catch {
    statusLine.textContent = words.not_kept;
  }
}

function restore(storage) {
  const kept = JSON.parse(storage.getItem(storageKey));
  if (!kept) return;
  if (!student.readOnly) student.value = kept.student;
  fillAnswers(form, kept.answers);
}

function save() {
  const { format, sheet, ...rest } = blankFile;
  const typed = typedSoFar();
  const counts = !blankFile.problems;
  if (counts && !typed.student) {
    statusLine.textContent = words.needs_id;
    student.focus();
    return;
  }
  const file = { format, sheet, ...typed, ...rest, ...typed };
  const link = document.createElement("a");
  link.download = counts ? `answers-${typed.student}.json` : "answers.json";
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  link.click();
  statusLine.textContent = (counts ? words.hand_in : words.saved).split("{file}").join(link.download);
}

withStorage(restore);
// Without this, a second tab of the same sheet would overwrite the first one's answers.
window.addEventListener("storage", () => withStorage(restore));
form.addEventListener("input", () => withStorage((s) => s.setItem(storageKey, JSON.stringify(typedSoFar()))));
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("save").addEventListener("click", save);
