// Exam answers wait in the browser, with the time they were typed, until the server has them.
// Every page sends what is waiting, since the exam's own page may have been closed.

const OUTBOX = `examgen-outbox${member}:`; // people may share a browser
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

// What was typed meanwhile stays for the next time.
function lessThoseSent(now, sent) {
  if (!now) return;
  const isNewer = ([label]) => now.times[label] !== sent.times[label];
  const answers = Object.entries(now.answers).filter(isNewer);
  if (answers.length || now.handIn !== sent.handIn) return { ...now, answers: Object.fromEntries(answers) };
}

function sendWaiting(key) {
  return inTurn(async () => {
    const waiting = waitingIn(key);
    if (!waiting) return {};
    const reply = await post(`${waiting.url}/${waiting.handIn ? "finish" : "keep"}`, waiting);
    if (reply) setWaiting(key, lessThoseSent(waitingIn(key), waiting));
    return reply;
  });
}

async function sendLeftovers() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(OUTBOX))) {
    if ((await sendWaiting(key))?.changed && !work) location.reload();
  }
}

if (!document.getElementById("clock")) sendLeftovers().catch(() => {});
