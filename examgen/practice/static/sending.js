// Talks to the server. Requests go one after another, so that an older draft never lands last.

const work = document.getElementById("work");
const offline = document.getElementById("offline");
const offlineText = offline.textContent;
// In a served course: who is signed in, and the token that their posts must carry.
const { member = "", token = "" } = document.querySelector('meta[name="sign-in"]')?.dataset ?? {};
let queue = Promise.resolve();

const partOf = (label) => work.querySelector(`.part[data-label="${label}"]`);
const inTurn = (job) => (queue = queue.then(job, job));

// Resolves to the reply, to {refused: true}, or to nothing if the server is not there or cannot save.
async function post(url, body) {
  try {
    // Half of an emoji, as a length limit can leave, is no text that the server could read.
    const sent = new Blob([JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value)]);
    // Browsers refuse to keep more than 64 KB alive, which a long essay can pass.
    const keepalive = sent.size < 30000;
    const headers = token ? { "X-CSRFToken": token } : {};
    // A request into a network that has gone would otherwise hold up all those after it.
    const signal = AbortSignal.timeout?.(20000);
    const response = await fetch(url, { method: "POST", keepalive, headers, signal, body: sent });
    // The sign-in has ended. What is unsent is kept, and goes after the next one.
    if (response.status === 401) return void location.reload();
    if (response.status === 507) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return void sayUnsaved(page.querySelector("main .verdict.wrong").textContent);
    }
    const reply = [403, 404].includes(response.status) ? { refused: true } : await response.json();
    offline.hidden = true;
    return reply;
  } catch {
    sayUnsaved(offlineText);
  }
}

// A screen reader would say it again at each retry if the text were set anew.
function sayUnsaved(text) {
  if (offline.textContent !== text) offline.textContent = text;
  offline.hidden = false;
}

function showReadings(readings = {}) {
  for (const [label, html] of Object.entries(readings)) partOf(label).querySelector(".reading").innerHTML = html;
}

function reopenAtTop() {
  history.scrollRestoration = "manual";
  scrollTo(0, 0);
  location.reload();
}

// While an input method is composing, Enter belongs to it. Safari tells so only by the code 229.
const isEnter = (event) =>
  event.key === "Enter" && !event.isComposing && event.keyCode !== 229 && event.target.matches("input");

// The empty cell that Enter moves on to. A growing grid's spare rows are not waited for.
function nextEmptyCell(widget, from) {
  const isUsed = (row) => row.contains(from) || cellsOf(row).some((cell) => cell.value.trim());
  const rows = rowsOf(widget).filter((row) => !widget.querySelector("[data-add-row]") || isUsed(row));
  const cells = rows.flatMap(cellsOf);
  const after = cells.indexOf(from) + 1;
  return [...cells.slice(after), ...cells.slice(0, after)].find((cell) => !cell.value.trim());
}

// A double click must not start two problems.
let lastSubmitted = { at: -Infinity };
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  const by = event.submitter ?? event.target;
  if (by === lastSubmitted.by && event.timeStamp - lastSubmitted.at < 700) event.preventDefault();
  else lastSubmitted = { by, at: event.timeStamp };
});
// A page that the Back button restores would show marks and answers from before.
addEventListener("pageshow", (event) => event.persisted && work && location.reload());
