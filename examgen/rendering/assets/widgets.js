// Reads and fills the answer widgets. A grid's value is its rows of cells; any other's is text.

const cellsOf = (row) => [...row.querySelectorAll("input")];
const rowsOf = (widget) => [...widget.querySelectorAll("tbody tr")];

function readWidget(widget) {
  const rows = rowsOf(widget).map((row) => cellsOf(row).map((cell) => cell.value));
  if (rows.length) return rows.flat().some((text) => text.trim()) ? rows : "";
  const typed = cellsOf(widget).filter((input) => input.type === "text" || input.checked);
  return typed.map((input) => input.value).join("");
}

function addRow(widget) {
  const rows = rowsOf(widget);
  const row = rows.at(-1).cloneNode(true);
  for (const cell of cellsOf(row)) {
    cell.value = "";
    cell.ariaLabel = cell.ariaLabel.replace(/ \d+,(?=[^,]*$)/, ` ${rows.length + 1},`);
  }
  rows.at(-1).after(row);
  return row;
}

function fillWidget(widget, value) {
  if (Array.isArray(value)) {
    while (widget.querySelector("[data-add-row]") && rowsOf(widget).length < value.length) addRow(widget);
    rowsOf(widget).forEach((row, r) => cellsOf(row).forEach((cell, c) => (cell.value = value[r]?.[c] ?? "")));
    return;
  }
  cellsOf(widget).forEach((input, place) => {
    if (input.type === "text") input.value = place ? "" : value;
    else input.checked = value.includes(input.value);
  });
}

const widgetsIn = (root) => [...root.querySelectorAll(".widget")];
const readAnswers = (root) => Object.fromEntries(widgetsIn(root).map((w) => [w.dataset.label, readWidget(w)]));

function fillAnswers(root, answers) {
  for (const widget of widgetsIn(root)) fillWidget(widget, answers[widget.dataset.label] ?? "");
}

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-add-row]")) cellsOf(addRow(event.target.closest(".widget")))[0].focus();
});
