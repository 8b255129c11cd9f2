// Choosing questions: a sample of each, and how many are ticked.

const build = document.getElementById("build");
const ticked = document.getElementById("ticked");

function count() {
  ticked.textContent = ticked.dataset.words.replace("{n}", build.querySelectorAll('[name="question"]:checked').length);
}

async function showSample(button) {
  const place = button.nextElementSibling;
  const response = await fetch(`/teach/question/${encodeURIComponent(button.dataset.sample)}?level=${build.elements.level.value}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  place.replaceChildren(...(page.querySelector("main") ?? page.body).childNodes);
  fitWide();
}

build.addEventListener("click", ({ target }) => {
  if (!target.dataset.sample) return;
  const isShown = target.nextElementSibling.hidden;
  [target.nextElementSibling.hidden, target.ariaExpanded] = [!isShown, isShown];
  if (isShown) showSample(target);
});
build.addEventListener("input", ({ target }) => {
  count();
  if (target.name === "level") build.querySelectorAll('[aria-expanded="true"]').forEach(showSample);
});
addEventListener("pageshow", count);
