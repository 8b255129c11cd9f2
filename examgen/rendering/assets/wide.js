// Shrinks a formula or table that nearly fits. One that still scrolls can be reached by keyboard.

function fitWide() {
  const boxes = [...document.querySelectorAll(".display, .scroll, .reading, p, .option span")];
  const overflow = (box) => (box.scrollWidth > box.clientWidth + 1 ? box.clientWidth / box.scrollWidth : 1);
  for (const box of boxes) box.style.fontSize = "";
  const wide = boxes.map((box) => [box, overflow(box)]).filter(([, share]) => share < 1);
  for (const [box, share] of wide) {
    if (!box.querySelector("input")) box.style.fontSize = `${Math.max(0.75, share - 0.02)}em`;
  }
  for (const [box] of wide) {
    if (overflow(box) < 1 && !box.querySelector("input")) box.tabIndex = 0;
  }
}

addEventListener("load", () => document.fonts.ready.then(fitWide));
addEventListener("resize", fitWide);
document.addEventListener("toggle", fitWide, true);
