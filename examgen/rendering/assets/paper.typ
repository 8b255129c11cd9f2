// The look of a worksheet and its worked key. typst_worksheet.py supplies the content.

#import "text.typ": *

#let paper(
  lang: "en", banner: "", title: "", subtitle: "", facts: "", lines: (), rules: [], reference: "",
  version: "", body,
) = typeset(lang, if lang == "zh" { 10pt } else { 11pt }, {
  set page(paper: "a4", margin: (x: 20mm, top: 20mm, bottom: 22mm), footer: foot(lang))
  counter(page).update(1)
  align(center, {
    if banner != "" { block(below: 1.1em, text(size: 1.1em, banner)) }
    text(size: 17pt, weight: "bold", title)
    if subtitle != "" { block(above: 0.9em, text(size: 13pt, weight: "bold", subtitle)) }
    block(above: 1em, facts)
  })
  if lines.len() > 0 {
    block(above: 1.9em, below: 1.3em, grid(
      columns: (auto, 3fr, auto, 3fr, auto, 1.3fr), column-gutter: 0.6em, row-gutter: 1.5em, align: bottom,
      ..lines.map(((name, value)) => (name, filled(value))).flatten(),
    ))
    if rules == [] { line(length: 100%) } else {
      block(width: 100%, stroke: (top: 1pt, bottom: 0.5pt), inset: (y: 7pt), text(size: 0.88em, rules))
    }
  } else {
    align(center, rules)
    line(length: 100%)
  }
  body
  ending(reference: reference, version: version)
})

#let section(title, remark) = block(sticky: true, above: 2em, below: 1em, {
  text(size: 1.2em, weight: "bold", title) + h(0.4em) + text(size: 0.9em, remark)
})

#let opening(head, statement) = if head != none { block(breakable: false, sticky: true, above: 1.7em, width: 100%, {
  let (number, title, points) = head
  let gap = if number.ends-with(".") { h(0.5em) }
  block(below: 0.9em, text(size: 1.1em, weight: "bold", number + gap + title) + h(1fr) + text(fill: faint, points))
  statement
}) }

#let asking(part) = {
  part.ask
  if part.options.len() > 0 {
    grid(columns: (1.6em, 1fr), row-gutter: 0.7em, ..part.options.map(((letter, option)) => (letter + ".", option)).flatten())
  }
}

#let labelled(part) = {
  strong(part.label)
  block(above: 0.55em, text(size: 7.5pt, fill: faint, part.points))
}

#let cells(part) = {
  let (rows, columns) = part.shape
  let side = int(part.row-heads.len() > 0)
  let top = int(part.column-heads.len() > 0)
  set text(size: 0.88em)
  table(
    columns: (auto,) * side + (if columns > 4 { 15mm } else { 17mm },) * columns,
    rows: (auto,) * top + (7.5mm,) * rows,
    align: center + horizon, inset: (x: 3pt, y: 4pt),
    stroke: (x, y) => if x >= side and y >= top { rule },
    ..([],) * (side * top), ..part.column-heads,
    ..range(rows).map(row => part.row-heads.slice(row * side, count: side) + ([],) * columns).flatten(),
  )
}

#let box-width(part) = if part.form in ("options", "truth") { 22mm } else if part.long { 100% } else { 58mm }

#let blank(part) = align(right, {
  if part.shape == none {
    block(width: box-width(part), height: 8.5mm, stroke: rule, radius: 1.5pt)
  } else { cells(part) }
  block(above: 3.5pt, text(size: 7.5pt, fill: faint, part.expected))
})

#let working-space(word) = block(
  width: 100%, height: 20mm, above: 0.6em, inset: (top: 4pt),
  stroke: (top: (thickness: 0.4pt, paint: luma(150), dash: "dotted")),
  text(size: 7.5pt, fill: luma(140), word),
)

#let problem(head, statement, parts, minutes, working, first) = {
  let is-calculation = working != none
  opening(head, statement)
  for (number, part) in parts.enumerate(start: 1) {
    let last = number == parts.len()
    // A calculation moves to the next page whole, unless that would leave the title alone.
    block(breakable: false, sticky: is-calculation and not (first or last) and parts.len() <= 10 and part.form != "sketch" and parts.at(number, default: part).form != "sketch", above: 0.85em, {
      if part.form in ("term", "prose", "ordering", "sketch") {
        grid(columns: (12mm, 1fr), column-gutter: 1mm, inset: (top: 3pt), labelled(part), asking(part) + v(part.room))
      } else if not part.long and (part.shape == none or part.shape.last() <= 4) {
        grid(
          // A fixed width saves laying the blank out twice.
          columns: (12mm, 1fr, if part.shape != none { auto } else { box-width(part) }), column-gutter: (1mm, 5mm),
          inset: (x, _) => if x < 2 { (top: 3pt) } else { 0pt },
          labelled(part), asking(part), blank(part),
        )
      } else {
        grid(columns: (12mm, 1fr), column-gutter: 1mm, labelled(part), asking(part) + blank(part))
      }
      if last and is-calculation { working-space(working) }
    })
  }
  if is-calculation {
    // More space, which ends with the page and takes whatever of the page is left over.
    v(calc.min(2 * minutes, 25) * 1mm)
    v(1fr)
  }
}

#let solution(head, statement, steps) = {
  opening(head, statement)
  for step in steps {
    block(sticky: true, breakable: false, above: 1.2em, below: if step.asked.options.len() > 0 { 1.3em } else { 0.8em }, grid(
      columns: (9mm, 1fr, 17mm), align: (left, left, right),
      strong(step.asked.label), text(fill: luma(60), asking(step.asked)), text(size: 8pt, fill: faint, step.asked.points),
    ))
    let indented = block.with(inset: (left: 9mm), width: 100%)
    if step.work != [] { indented(sticky: true, step.work) }
    if step.rubric.len() > 0 {
      indented(table(
        columns: (1fr, auto), align: (left + horizon, right + horizon), inset: (x: 2pt, y: 5pt),
        stroke: (_, y) => if y > 0 { (top: 0.4pt + luma(190)) },
        ..step.rubric.map(((line, points)) => (line, text(size: 8pt, fill: faint, points))).flatten(),
      ))
    }
    if step.answer != none { indented(breakable: false, block(fill: luma(240), inset: 6pt, radius: 2pt, step.answer)) }
    step.figures
  }
}
