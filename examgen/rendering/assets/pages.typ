// The look of a formal paper, its answer booklet and a marking scheme. typst_pages.py supplies the content.

#import "text.typ": *

#let sealed = in-margin((own, number, _) => if calc.odd(number) {
  let (fields, words) = own.seal
  let dashes = box(width: 1fr, baseline: -0.35em, line(length: 100%, stroke: (thickness: 0.6pt, dash: "dashed")))
  let strip = block(width: 257mm, {
    pad(x: 8mm, grid(
      columns: (auto, 1fr) * fields.len(), column-gutter: (0.5em, 1.5em) * fields.len(), align: bottom,
      ..fields.map(((name, value)) => (name, filled(value))).flatten(),
    ))
    block(above: 7mm, text(size: 9pt, dashes + words.map(word => h(0.4em) + word + h(0.4em) + dashes).join()))
  })
  place(left + horizon, dx: 13mm, rotate(-90deg, reflow: true, strip))
})

#let pages(lang, reference, version, seal, compact, body) = typeset(
  lang, chinese-font: "Noto Serif SC",
  if compact { if lang == "zh" { 9pt } else { 9.5pt } } else { 10.5pt },
  {
    let side = if compact { 15mm } else { 20mm }
    set page(
      paper: "a4",
      margin: (inside: if seal == none { side } else { 34mm }, outside: if seal == none { side } else { 16mm }, top: side, bottom: side + 2mm),
      footer: foot(lang),
      background: if seal != none { sealed },
    )
    set par(leading: 0.62em, spacing: 0.75em) if compact
    // The Latin font's cross is too small to stand beside a tick.
    set text(font: ((name: "Noto Serif SC", covers: regex("×")), (name: "Libertinus Serif", covers: "latin-in-cjk"), "Noto Serif SC")) if lang == "zh"
    counter(page).update(1)
    body
    ending(reference: reference, version: version, seal: seal)
  },
)

#let title-line(body, size) = block(width: 100%, above: 1.2em, below: 1.2em, align(center, {
  if size == "large" { text(size: 1.6em, strong(body)) } else if size == "medium" { text(size: 1.3em, body) } else { body }
}))

#let boxes(rows, widths, height) = block(breakable: rows.len() > 6, above: 1em, below: 1em, table(
  columns: if widths.sum() > 150mm { widths.map(width => width / 1mm * 1fr) } else { widths },
  align: center + horizon, stroke: rule, inset: (x: 3pt, y: 4pt),
  // The strut gives a row its least height.
  ..rows.map(((first, ..rest)) => (
    grid(columns: (0pt, 1fr), align: center + horizon, box(height: calc.max(height - 8pt, 0pt)), first), ..rest,
  )).flatten(),
))

#let headed(name, remark, score-box) = block(sticky: true, breakable: false, above: 1.6em, below: 1em, {
  let words = text(size: 1.12em, strong(name)) + if remark.starts-with("（") { remark } else { h(0.5em) + remark }
  if score-box.len() == 0 { words } else {
    grid(
      columns: (auto, 1fr), column-gutter: 4mm, align: horizon,
      table(columns: (15mm,) * score-box.len(), rows: (6mm, 8mm), align: center + horizon, inset: 0pt, stroke: rule, ..score-box),
      words,
    )
  }
})

// The label shares the first line, so it sits on that line's baseline however tall its math is.
#let numbered(label, first, rest, closing, whole) = {
  let indent = if label == "•" { 1em } else if label.starts-with("（") { 2.6em } else if label.len() > 3 { 2.4em } else { 1.9em }
  block(width: 100%, breakable: not whole, above: if label == "•" { 0.7em } else { 1.15em }, inset: (left: indent), {
    par({
      h(-indent) + box(width: indent, label) + first
      if closing != "" { h(0.5em) + box() + h(1fr) + sym.wj + box(closing) }
    })
    rest
  })
}

// A row is one line of text, so that its options share a baseline.
#let choices(options, columns) = for row in options.chunks(columns) {
  let lettered((letter, option)) = box(width: 1.5em, letter + ".") + option
  block(above: 0.75em, below: 0.75em, width: 100%, if columns == 1 {
    par(hanging-indent: 1.5em, lettered(row.first()))
  } else {
    row.map(option => box(width: 99.9% / columns, lettered(option))).join()
  })
}

#let fields(named) = block(above: 2em, below: 1.4em, grid(
  columns: (auto, 1fr) * named.len(), column-gutter: (0.5em, 1.5em) * named.len(), align: bottom,
  ..named.map(((name, value)) => (name, filled(value))).flatten(),
))

#let space(height) = block(height: height, width: 100%, above: 0pt, below: 0pt)

#let small-print(body, framed) = block(
  width: 100%, stroke: if framed { rule }, inset: if framed { 7pt } else { 0pt }, text(size: 0.9em, body),
)
