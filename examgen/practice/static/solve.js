// Shows how each field is read, and keeps what is typed through a reload or a change of language.
{
  const form = document.getElementById("solve-givens");
  const draft = `solve${location.search}`;
  const typed = () => new URLSearchParams(new FormData(form));
  let pause;
  let latest = 0;

  async function showReadings() {
    const asked = ++latest;
    try {
      const readings = await (await fetch(`/solve/read?${typed()}`)).json();
      if (asked !== latest) return;
      for (const [name, html] of Object.entries(readings)) {
        const field = form.querySelector(`[data-given="${name}"]`);
        field.querySelector(".read").innerHTML = html;
        const error = field.querySelector(".wrong");
        const boxes = [...field.querySelectorAll("[aria-describedby]")];
        const faulty = boxes.filter((box) => box.value.trim())[error?.dataset.box - 1];
        for (const box of boxes) box.ariaInvalid = Boolean(error) && (!faulty || box === faulty);
      }
    } catch {
      // The readings are only a preview: the working says again what was read.
    }
  }

  function showError() {
    form.querySelector('[aria-invalid="true"]')?.focus({ preventScroll: true });
    form.querySelector(".wrong")?.scrollIntoView({ block: "center" });
  }

  function addGroup(groups) {
    const group = groups.lastElementChild.cloneNode(true);
    const box = group.querySelector("textarea");
    const number = groups.children.length + 1;
    group.querySelector("small").textContent = groups.dataset.caption.replace("{n}", number);
    box.name = box.name.replace(/\d+$/, number);
    box.value = box.placeholder = "";
    box.ariaInvalid = false;
    groups.append(group);
    return box;
  }

  function edited() {
    // Working for other numbers than those on show would be wrong working.
    document.getElementById("solution")?.remove();
    sessionStorage.setItem(draft, typed());
    for (const link of document.querySelectorAll('a[href*="lang="]')) {
      const address = typed();
      address.set("lang", new URL(link.href).searchParams.get("lang"));
      link.search = address;
    }
    clearTimeout(pause);
    pause = setTimeout(showReadings, 350);
  }

  function restore(saved) {
    for (const name of new Set(saved.keys())) {
      const groups = form.elements[name.replace(/\d+$/, 1)]?.closest?.(".groups");
      const box = form.querySelector(`[name="${name}"]`) ?? (groups && addGroup(groups));
      if (!box) continue;
      const before = [box.value, box.checked].join();
      if (box.type === "checkbox") box.checked = saved.get(name) === "true";
      else box.value = saved.get(name);
      if (before !== [box.value, box.checked].join()) box.closest("details")?.setAttribute("open", "");
    }
    edited();
  }

  form.addEventListener("input", edited);
  // From here on the address holds the input.
  form.addEventListener("submit", ({ submitter }) => {
    sessionStorage.removeItem(draft);
    // Sending the same input again loads no page.
    const sent = `?${new URLSearchParams(new FormData(form, submitter))}`;
    if (sent === location.search.replaceAll("%0D", "")) showError();
  });
  form.addEventListener("click", ({ target }) => {
    if (target.matches("[data-add-group]")) addGroup(target.previousElementSibling).focus();
  });
  document.getElementById("question").addEventListener("change", ({ target }) => target.form.submit());

  const saved = sessionStorage.getItem(draft);
  if (performance.getEntriesByType("navigation")[0].type === "navigate") sessionStorage.removeItem(draft);
  else if (saved) restore(new URLSearchParams(saved));
  showError();
}
