// Small helps for the course's forms.

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (!question || confirm(question)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

// A refusal is shown in the form, with all that was typed and chosen still there.
async function sendForm(form, button, isConfirmed = false) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  if (isConfirmed) body.append("confirmed", "yes");
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  form.querySelector(".refusal")?.remove();
  form.ariaBusy = true;
  let message = document.getElementById("offline").textContent;
  try {
    const response = await fetch(action, { method: "POST", body, headers: { "X-Form": "yes" } });
    if (response.headers.has("Location")) return goTo(new URL(response.headers.get("Location"), location));
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    message = page.querySelector("main .verdict.wrong")?.textContent ?? response.statusText;
    if (response.status === 409) return confirm(message) && (await sendForm(form, button, true));
  } catch {
    // There is no connection, as the message says.
  } finally {
    form.ariaBusy = false;
  }
  const refusal = Object.assign(document.createElement("p"), { className: "verdict wrong refusal", role: "alert", textContent: message });
  form.append(refusal);
  refusal.scrollIntoView({ block: "center" });
}

function goTo(url) {
  const isHere = url.hash && url.pathname + url.search === location.pathname + location.search;
  location.assign(url);
  if (isHere) location.reload();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || form.matches("[data-plain]") || !location.pathname.startsWith("/teach")) return;
  event.preventDefault();
  if (form.ariaBusy !== "true") sendForm(form, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-back]")) history.back();
  if (target.matches("[data-print]")) print();
  if (!target.closest(".account")) document.querySelector(".account")?.removeAttribute("open");
});

document.addEventListener("input", ({ target }) => {
  const { filter, reveal } = target.dataset;
  if (reveal) target.form.elements[reveal].type = target.checked ? "text" : "password";
  for (const row of filter ? document.querySelectorAll(`#${filter} > li, #${filter} tr:has(td)`) : []) {
    row.hidden = !row.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  }
});

for (const select of document.querySelectorAll("select[data-guess]")) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ([...select.options].some((option) => option.value === timeZone)) select.value = timeZone;
}

// A slip's QR code brings the id and code after the #, which is then wiped from the history.
function signInFromSlip() {
  const form = document.getElementById("sign-in");
  const slip = new URLSearchParams(location.hash.slice(1));
  if (!form || !slip.has("code")) return;
  history.replaceState(null, "", location.pathname);
  for (const name of ["id", "code"]) form.querySelector(`[name="${name}"]`).value = slip.get(name);
  // A link must not swap whoever is signed in for someone else unseen.
  if (!member) form.submit();
}
addEventListener("DOMContentLoaded", signInFromSlip);
addEventListener("hashchange", signInFromSlip);

const rubric = document.getElementById("rubric");
if (rubric) {
  const boxes = [...rubric.querySelectorAll("[data-points]")];
  const showSum = () => {
    const sum = boxes.reduce((sum, box) => sum + box.checked * box.dataset.points, 0);
    if (boxes.length) rubric.elements.score.placeholder = Number(sum.toFixed(2));
  };
  rubric.addEventListener("input", ({ target }) => {
    if (boxes.includes(target)) rubric.elements.score.value = "";
    showSum();
  });
  document.addEventListener("keydown", (event) => {
    if (event.target.matches('[type="text"], a, button, summary') || event.ctrlKey || event.metaKey || event.repeat) return;
    if (event.key === "Enter" && event.target === document.body && boxes.some((box) => box.checked)) rubric.requestSubmit();
    else boxes[event.key - 1]?.click();
  });
  showSum();
}
