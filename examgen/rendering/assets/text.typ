// What every printed page shares: its type, its foot, and the blocks of a text.

#let faint = luma(95)
#let rule = 0.5pt + luma(70)

#let typeset(lang, size, chinese-font: "Noto Sans SC", body) = {
  let chinese = lang == "zh"
  // In Chinese, quotation marks and dashes must come from the Chinese font.
  let latin = if chinese { (name: "Libertinus Serif", covers: "latin-in-cjk") } else { "Libertinus Serif" }
  set text(font: (latin, chinese-font), size: size, lang: lang)
  show strong: set text(font: (latin, "Noto Sans SC"))
  set par(leading: if chinese { 0.85em } else { 0.7em }, spacing: 0.95em)
  show math.equation: set text(font: ("New Computer Modern Math", chinese-font), size: if chinese { 1.03em } else { 0.96em })
  // Tall inline math must push the lines apart, not run into them.
  show math.equation.where(block: false): set text(top-edge: "bounds", bottom-edge: "bounds")
  set math.mat(column-gap: 0.9em, row-gap: 0.35em)
  body
}

// Margins look up whose sheet this is. Named in a set rule, it would be part of every block's style,
// and Typst could reuse nothing that it has laid out for another sheet.
#let in-margin(write) = context {
  let end = query(<end>).find(end => end.location().page() >= here().page())
  if end != none { write(end.value, counter(page).get().first(), counter(page).at(end.location()).first()) }
}

#let foot(lang) = in-margin((own, number, last) => {
  set text(size: 8.5pt, fill: faint)
  let pages = if lang == "zh" [第 #number 页，共 #last 页] else [Page #number of #last]
  grid(columns: (1fr, auto, 1fr), own.reference, pages, align(right, strong(own.version)))
})

#let ending(..for-margins) = [#metadata(for-margins.named()) <end>]

#let filled(value) = box(width: 100%, stroke: (bottom: rule), outset: (bottom: 3pt), inset: (x: 4pt), value)

// Set inline, a displayed formula can break across lines instead of leaving the page.
#let shown(formula) = block(width: 100%, align(center, par(leading: 0.9em, formula)))

// What cannot break is shrunk until it fits.
#let fitted(body) = layout(space => {
  let width = measure(body).width
  align(center, if width <= space.width { body } else {
    scale(space.width / width * 100%, reflow: true, box(width: width, body))
  })
})

#let data(columns, cells, wide) = {
  let body = table(
    columns: columns, align: center + horizon, stroke: 0.4pt + luma(120),
    inset: (x: if columns > 14 { 4pt } else { 7pt }, y: 4.5pt),
    fill: (_, row) => if row == 0 { luma(240) }, table.header(..cells.slice(0, columns)), ..cells.slice(columns),
  )
  if cells.len() > 25 * columns { align(center, body) } else { block(width: 100%, breakable: false, if wide { fitted(body) } else { align(center, body) }) }
}

#let gap(_) = box(width: 28mm, height: 1.1em, baseline: 0.25em, stroke: (bottom: rule))

#let drawing(svg, width) = align(center, image(bytes(svg), format: "svg", width: width))
