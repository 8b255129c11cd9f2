// Saves answers as they are typed, shows how each is read, and runs the buttons and the clock.

const work = document.getElementById("work");
const offline = document.getElementById("offline");
const unsaved = new Set();
let queue = Promise.resolve();
let pause;

const partOf = (label) => work.querySelector(`.part[data-label="${label}"]`);

// Requests go one after another, so that an older draft never lands after a newer one.
function send(path, labels = []) {
  queue = queue.then(async () => {
    const sending = [...unsaved, ...labels];
    const all = readAnswers(work);
    unsaved.clear();
    try {
      const response = await fetch(`${work.dataset.url}/${path}`, {
        method: "POST",
        keepalive: true,
        body: JSON.stringify({ answers: Object.fromEntries(sending.map((label) => [label, all[label]])) }),
      });
      const reply = await response.json();
      offline.hidden = true;
      if (reply.finished) location.reload();
      for (const [label, html] of Object.entries(reply.readings ?? {})) {
        partOf(label).querySelector(".reading").innerHTML = html;
      }
      return reply;
    } catch {
      offline.hidden = false;
      sending.forEach((label) => unsaved.add(label));
      saveSoon(2000);
    }
  });
  return queue;
}

function saveSoon(delay) {
  clearTimeout(pause);
  pause = setTimeout(save, delay);
}

const save = () => unsaved.size && send("keep");

async function act(button) {
  const part = button.closest(".part");
  const { action } = button.dataset;
  await save();
  const reply = await send(`${part.dataset.label}/${action}`, action === "check" ? [part.dataset.label] : []);
  if (!reply) return;
  const place = part.querySelector(`[data-shows="${action}"]`);
  place.innerHTML = reply.html;
  if (action === "working") {
    button.textContent = work.dataset.nextStep;
    if (!reply.more) place.focus();
    button.hidden = !reply.more;
  }
}

function runClock(clock) {
  const end = Date.now() + 1000 * clock.dataset.seconds;
  const tick = async () => {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left || !(await send("finish"))) setTimeout(tick, left ? 250 : 2000);
  };
  tick();
}

if (work) {
  fillAnswers(work, JSON.parse(work.dataset.drafts));
  work.addEventListener("input", (event) => {
    const part = event.target.closest(".part");
    unsaved.add(part.dataset.label);
    // A verdict on what was there before must not seem to be on what is there now.
    part.querySelector('[data-shows="check"]')?.replaceChildren();
    saveSoon(120);
  });
  work.addEventListener("submit", (event) => event.preventDefault());
  work.addEventListener("click", (event) => {
    if (event.target.dataset.action) act(event.target);
    if (event.target.id === "hand-in" && confirm(event.target.dataset.confirm)) send("finish");
  });
  window.addEventListener("beforeunload", (event) => (offline.hidden ? save() : event.preventDefault()));
  const clock = document.getElementById("clock");
  if (clock) runClock(clock);
}
