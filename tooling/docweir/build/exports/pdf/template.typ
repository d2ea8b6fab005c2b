// The look of a PDF. The writer calls these functions, and gives them writers' text as strings.

#let ink = rgb("1c1e21")
#let muted = rgb("5a5c63")
#let border = rgb("d0d4da")
#let tint = rgb("f4f5f7")
#let accent = rgb("0b5cad")
#let advice = rgb("1a7f37")
#let caution = rgb("a15c00")
#let alarm = rgb("c4232d")

// A place where a long word may be cut.
#let gap = h(0.001pt)
#let rule = line(length: 100%, stroke: 0.5pt + border)

#let para(body) = parbreak() + body + parbreak()
#let mono(body) = text(font: "DejaVu Sans Mono", size: 0.82em, ligatures: false, body)
#let key(body) = box(stroke: 0.5pt + border, radius: 2pt, inset: (x: 2pt), outset: (y: 2pt), body)
#let absent(body) = text(fill: muted, "[" + body + "]")
#let block-title(body) = block(sticky: true, below: 0.75em, strong(body))
#let below(body) = block(above: 0.8em, text(size: 0.9em, fill: muted, strong(body)))
#let indented(body) = block(above: 0.75em, inset: (left: 18pt), width: 100%, body)
#let quoted(body) = block(
  inset: (left: 14pt, right: 6pt, y: 3pt), stroke: (left: 2pt + border), width: 100%, body,
)
#let framed(fill: none, body) = block(
  inset: 10pt, stroke: 0.5pt + border, fill: fill, radius: 2pt, width: 100%, body,
)
#let admonition(colour, title, body) = block(
  inset: (left: 12pt, right: 8pt, y: 8pt),
  stroke: (left: 2.5pt + colour),
  fill: colour.lighten(94%),
  width: 100%,
  block-title(text(fill: colour, title)) + body,
)

#let counting(prefix, kind, suffix, start, step) = n => {
  let number = start + (n - 1) * step
  prefix + if number > 0 { numbering(kind, number) } else { str(number) } + suffix
}

#let conum(number) = box(
  fill: ink, radius: 5pt, height: 9pt, inset: (x: 2.5pt),
  align(horizon, text(
    font: "DejaVu Sans Mono", size: 6.5pt, weight: "bold", style: "normal", fill: white, [#number],
  )),
)
#let line-number(number) = pdf.artifact(text(fill: muted, number))
// Drawn, so that it is not copied along with the code.
#let continued = box(width: 1.2em, height: 0.7em, pdf.artifact(curve(
  stroke: 0.5pt + muted,
  curve.move((0.15em, 0em)),
  curve.line((0.15em, 0.45em)),
  curve.line((0.85em, 0.45em)),
  curve.move((0.62em, 0.25em)),
  curve.line((0.85em, 0.45em)),
  curve.line((0.62em, 0.65em)),
)))
#let listing(breakable: true, scale: 1, body) = block(
  fill: tint, inset: 7pt, radius: 2pt, width: 100%, breakable: breakable,
  mono({
    set par(leading: 0.6em, linebreaks: "simple")
    set text(size: scale * 1em, dir: ltr, overhang: false, cjk-latin-spacing: none)
    set align(left)
    body
  }),
)

#let data-table(size, ..arguments) = {
  set text(size: size)
  set par(spacing: 0.9em)
  table(inset: (x: 5pt, y: 5.5pt), stroke: 0.5pt + border, ..arguments)
}

// `file` is none when the image cannot be read.
#let picture(file, alt, width) = if file == none { absent(alt) } else {
  file(alt: alt, width: width)
}
// It takes the colour of the text around it.
#let icon(svg, alt, width, height) = context box(baseline: 0.125em, image(
  bytes(svg.replace("currentColor", text.fill.to-hex())), alt: alt, width: width, height: height,
))
#let equation(number, body) = block(
  width: 100%, align(center, body) + place(right + horizon, number),
)

#let book(
  title: "", cover: [], details: (), author: (), paper: "a4", size: 10pt, fonts: (),
  lang: "en", region: none, body,
) = {
  set document(title: title, author: author, date: none)
  // A hyphen that nobody typed would be taken for a part of a name.
  set text(font: fonts, size: size, fill: ink, lang: lang, region: region, hyphenate: false)
  set text(ligatures: false)
  set par(leading: 0.62em, spacing: 1.05em, linebreaks: "simple")
  set page(paper: paper, margin: (x: 60pt, y: 72pt))
  set list(indent: 4pt, body-indent: 8pt, marker: ([•], [◦], [–]))
  set enum(indent: 2pt, body-indent: 6pt)
  show link: set text(fill: accent)
  // The supplement is the heading with its links, anchors and footnotes.
  show heading: it => block(
    sticky: true, above: 1.7 * size, below: size,
    text(size: size * (1.8, 1.45, 1.2, 1.1, 1).at(calc.min(it.level, 5) - 1), it.supplement),
  )
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): set text(weight: "bold")

  page({
    v(28%)
    block(text(size: 26pt, weight: "bold", cover))
    line(length: 100%, stroke: 1.5pt + accent)
    for detail in details { block(text(size: 12pt, fill: muted, detail)) }
  })
  set page(numbering: "1", footer: context {
    set text(size: 8.5pt, fill: muted)
    grid(columns: (1fr, auto), gutter: 2em, title, str(here().page()))
  })
  context if query(heading.where(outlined: true)).len() > 0 {
    show heading: it => block(below: 1.5 * size, text(size: 1.8 * size, it.body))
    show link: set text(fill: ink)
    outline(depth: 3, indent: 1.2em)
    pagebreak()
  }
  body
}
