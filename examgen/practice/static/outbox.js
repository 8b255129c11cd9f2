// Exam answers wait in the browser, with the time they were typed, until the server has them.
// Every page sends what is waiting, since the exam's own page may have been closed.

const OUTBOX = "examgen-outbox:";
const inMemory = {}; // for a browser that refuses storage

function waitingIn(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? inMemory[key];
  } catch {
    return inMemory[key];
  }
}

function setWaiting(key, waiting) {
  try {
    if (waiting) localStorage.setItem(key, JSON.stringify(waiting));
    else localStorage.removeItem(key);
    delete inMemory[key];
  } catch {
    inMemory[key] = waiting;
  }
}

function sendWaiting(key) {
  return inTurn(async () => {
    const waiting = waitingIn(key);
    if (!waiting) return {};
    const reply = await post(`${waiting.url}/${waiting.handIn ? "finish" : "keep"}`, waiting);
    // What was typed meanwhile stays for the next time.
    if (reply && JSON.stringify(waitingIn(key)) === JSON.stringify(waiting)) setWaiting(key, undefined);
    return reply;
  });
}

async function sendLeftovers() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(OUTBOX))) {
    if ((await sendWaiting(key))?.changed && !work) location.reload();
  }
}

if (!document.getElementById("clock")) sendLeftovers().catch(() => {});
