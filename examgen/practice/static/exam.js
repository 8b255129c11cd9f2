// A whole paper: its clock, and answers that outlast a lost connection. The server says when it is over.

const clock = document.getElementById("clock");
const saved = document.getElementById("saved");
const times = JSON.parse(clock.dataset.times);
const { started } = times;
const key = `${OUTBOX}${work.dataset.url}:${started}`;
const replyHandlers = [];
let { deadline, due } = times; // homework may be due before it ends
let clockOffset = times.now - Date.now() / 1000;
let pause;

const serverTime = () => Date.now() / 1000 + clockOffset;
const waiting = () => waitingIn(key) ?? { url: work.dataset.url, started, answers: {}, times: {} };
const isOver = () => waiting().handIn || serverTime() >= deadline;

async function deliver() {
  clearTimeout(pause);
  const reply = await (waitingIn(key) ? sendWaiting(key) : inTurn(() => post(`${work.dataset.url}/keep`, { started })));
  if (!take(reply)) return;
  // Asking now and then brings extra time, and what was typed on another device.
  deliverSoon(waitingIn(key) ? 700 : isOver() ? 1500 : 15000);
}

// Returns whether the paper goes on.
function take(reply) {
  if (!reply) return deliverSoon(2000);
  if (reply.finished || reply.refused) return reopenAtTop();
  if (reply.deadline) [deadline, due, clockOffset] = [reply.deadline, reply.due, reply.now - Date.now() / 1000];
  for (const [label, typed] of Object.entries(reply.drafts ?? {})) {
    const widget = partOf(label).querySelector(".widget");
    if (label in waiting().answers || JSON.stringify(typed) === JSON.stringify(readWidget(widget))) continue;
    fillWidget(widget, typed);
    showReadings({ [label]: "" });
  }
  showReadings(reply.readings);
  for (const handle of replyHandlers) handle(reply);
  showSaved();
  return true;
}

function deliverSoon(delay) {
  clearTimeout(pause);
  pause = setTimeout(deliver, delay);
}

function showSaved() {
  saved.textContent = saved.dataset[waiting().handIn ? "handing" : waitingIn(key) ? "saving" : "saved"];
}

function timeText(seconds) {
  const [days, hours, minutes] = [86400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  const two = (number) => String(number % 60).padStart(2, "0");
  if (days > 1) return clock.dataset.days.replace("{n}", days);
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

function tick() {
  const isLate = serverTime() > due && due < deadline;
  const until = clock.closest(".to-due") && !isLate ? Math.min(due, deadline) : deadline;
  clock.textContent = timeText(Math.max(0, Math.ceil(until - serverTime())));
  document.getElementById("late")?.toggleAttribute("hidden", !isLate);
  if (isOver() && !work.inert) deliver();
  work.inert = Boolean(isOver());
}

const isEmpty = (text) => !text.trim();
const isUnfinished = (typed) => (Array.isArray(typed) ? typed.some((row) => row.some(isEmpty) && !row.every(isEmpty)) : isEmpty(typed));

function askToHandIn({ target }) {
  const blank = Object.entries(readAnswers(work)).filter(([, typed]) => isUnfinished(typed));
  const warning = target.dataset.blank.replace("{parts}", blank.map(([label]) => label).join(" "));
  if (!confirm(`${blank.length ? `${warning}\n` : ""}${target.dataset.confirm}`)) return;
  setWaiting(key, { ...waiting(), handIn: true, handed_in: serverTime() });
  showSaved();
  tick();
}

fillAnswers(work, { ...JSON.parse(work.dataset.drafts), ...waiting().answers });
work.addEventListener("input", ({ target }) => {
  const [widget, kept] = [target.closest(".widget"), waiting()];
  const isFirst = !waitingIn(key);
  kept.answers[widget.dataset.label] = readWidget(widget);
  kept.times[widget.dataset.label] = serverTime();
  setWaiting(key, kept);
  showSaved();
  // Not put off by each key, or someone who types without a pause would never be saved.
  if (isFirst) deliverSoon(700);
});
work.addEventListener("keydown", (event) => {
  if (!isEnter(event)) return;
  const inputs = [...work.querySelectorAll("input")];
  inputs[inputs.indexOf(event.target) + 1]?.focus();
});
document.getElementById("hand-in").addEventListener("click", askToHandIn);
addEventListener("pagehide", () => waitingIn(key) && post(`${work.dataset.url}/keep`, waiting()));
addEventListener("online", deliver);
document.addEventListener("visibilitychange", deliver);
setInterval(tick, 250);
tick();
deliver();
