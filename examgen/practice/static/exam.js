// A mock exam: the clock, and answers that outlast a server that is down.

const clock = document.getElementById("clock");
const { now, started, deadline } = JSON.parse(clock.dataset.times);
const key = `${OUTBOX}${work.dataset.url}:${started}`;
const loaded = Date.now();
let pause;

const serverTime = () => now + (Date.now() - loaded) / 1000;
const waiting = () => waitingIn(key) ?? { url: work.dataset.url, started, answers: {}, times: {} };

async function deliver() {
  const reply = await sendWaiting(key);
  if (!reply) return deliverSoon(2000);
  if (reply.finished || reply.refused) reopenAtTop();
  else showReadings(reply.readings);
}

function deliverSoon(delay) {
  clearTimeout(pause);
  pause = setTimeout(deliver, delay);
}

function handIn() {
  for (const control of work.querySelectorAll("input, button")) control.disabled = true;
  setWaiting(key, { ...waiting(), handIn: true });
  deliver();
}

function tick() {
  const left = Math.max(0, Math.ceil(deadline - serverTime()));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (left) setTimeout(tick, 250);
  else handIn();
}

fillAnswers(work, { ...JSON.parse(work.dataset.drafts), ...waiting().answers });
work.addEventListener("input", ({ target }) => {
  const [widget, kept] = [target.closest(".widget"), waiting()];
  kept.answers[widget.dataset.label] = readWidget(widget);
  kept.times[widget.dataset.label] = serverTime();
  setWaiting(key, kept);
  deliverSoon(120);
});
work.addEventListener("keydown", (event) => {
  if (!isEnter(event)) return;
  const inputs = [...work.querySelectorAll("input")];
  inputs[inputs.indexOf(event.target) + 1]?.focus();
});
document.getElementById("hand-in").addEventListener("click", ({ target }) => confirm(target.dataset.confirm) && handIn());
addEventListener("pagehide", () => waitingIn(key) && post(`${work.dataset.url}/keep`, waiting()));
if (waiting().handIn) handIn();
else deliver();
tick();
