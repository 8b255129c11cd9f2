// What an assignment adds to exam.js: homework's Check, and text that another device replaced.

const checkedOf = (part) => part.querySelector(".checked");

function showLock(part) {
  const [widget, checked] = [part.querySelector(".widget"), checkedOf(part)];
  const isLocked = checked.hasAttribute("data-locked");
  if (isLocked) fillWidget(widget, JSON.parse(checked.dataset.typed));
  for (const control of widget.querySelectorAll("input, button")) control.disabled = isLocked;
  widget.toggleAttribute("data-locked", isLocked);
  // A verdict on what was there before must not seem to be on what is there now.
  checked.querySelector(".said").hidden = JSON.stringify(readWidget(widget)) !== JSON.stringify(JSON.parse(checked.dataset.typed));
}

const checkable = () => [...work.querySelectorAll(".part:has(.checked)")];

replyHandlers.push(({ verdicts = {} }) => {
  for (const [label, { html, locked, typed }] of Object.entries(verdicts)) {
    const checked = checkedOf(partOf(label));
    checked.innerHTML = html;
    checked.dataset.typed = JSON.stringify(typed);
    checked.toggleAttribute("data-locked", locked);
  }
  checkable().forEach(showLock);
  fitWide();
});

replyHandlers.push(({ displaced }) => {
  for (const place of displaced ? work.querySelectorAll(".displaced") : []) {
    const text = displaced[place.closest(".part").dataset.label] ?? "";
    [place.hidden, place.querySelector("p").textContent] = [!text, text];
  }
});

async function check(part) {
  const path = `${work.dataset.url}/${part.dataset.label}/check`;
  if (waitingIn(key) && !take(await sendWaiting(key))) return;
  const hadFocus = part.contains(document.activeElement);
  take(await inTurn(() => post(path, { started })));
  if (hadFocus && !part.contains(document.activeElement)) part.querySelector("[data-check]")?.focus();
}

work.addEventListener("click", ({ target }) => target.matches("[data-check]") && check(target.closest(".part")));
work.addEventListener("input", ({ target }) => checkedOf(target.closest(".part")) && showLock(target.closest(".part")));
checkable().forEach(showLock);
