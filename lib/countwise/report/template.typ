// How each thing in a chapter looks. The line is 6.3 inches wide, as display/style.py assumes.

#let accent = rgb("#0b4f7c")
#let quiet = luma(95)
#let refused = rgb("#c00000")
#let line-width = 6.3in
#let chapter = state("chapter", (file: "", number: none))

#let horizontalrule = line(length: 100%, stroke: 0.4pt + quiet)
#let introduction = block.with(width: 100%, sticky: true)

#let aside(body, colour: accent) = block(
  width: 100%, inset: (x: 10pt, y: 8pt), fill: colour.lighten(93%), stroke: (left: 2pt + colour), body,
)

// A link whose target is not in the PDF is plain text.

#let anchors(name) = [#metadata(name)<anchors>]

#let cross-link(file, name, body) = context {
  let file = if file == "" { chapter.get().file } else { file }
  let in-chapter = query(<anchors>).filter(it => chapter.at(it.location()).file == file)
  let targets = in-chapter.filter(it => name == it.value) + in-chapter
  if targets == () { body } else { link(targets.first().location(), body) }
}

#let reference(words) = context {
  let targets = query(<captioned>).filter(it => it.value.name == words.text)
  let words = words.text.replace(" ", "\u{a0}")
  if targets == () { words } else { link(targets.first().location(), words) }
}

// Tables, figures and algorithms. book.typ leaves a label for each that floats, and each chapter with deeper pages.
// A list of those in this file would make Typst set every chapter again whenever it grew.

#let adjusted(id) = query(label(id)) != ()

#let placed = counter("placed")

#let movable(kind, name, body) = placed.step() + context {
  let file = chapter.get().file
  let id = repr((placed.get().first(), adjusted(file))) // on deeper pages, other things float
  let about = (id: id, kind: kind, name: name, file: file)
  // A table keeps itself whole if it is short. To measure it here too would take a third of Typst's time.
  let breakable = kind == "table" or measure(body, width: line-width).height > 245mm
  let marked = block(width: 100%, above: 12pt, below: 12pt, breakable: breakable, {
    [#metadata(about)<captioned>#body#metadata(about)<finished>]
  })
  place[#metadata(about)<mentioned>]
  if adjusted(id) { place(top, float: true, clearance: 20pt, marked) } else { marked }
}

#let captioned(kind, number, body, caption) = {
  counter(kind).step()
  context {
    let by-place = (chapter.get().number, counter(kind).get().first()).filter(part => part != none).map(str).join(".")
    let name = upper(kind.first()) + kind.slice(1) + " " + if number == "" { by-place } else { number }
    let caption = block(width: 94%, above: 8pt, below: 8pt, sticky: kind == "table", box(align(left, {
      set text(9.2pt)
      [#text(fill: accent, weight: "bold")[#name.split().map(box).join(" ").] #caption]
    })))
    movable(kind, name, align(center, if kind == "table" { caption + body } else { body + caption }))
  }
}

#let algorithm(body) = movable("algorithm", none, block(
  width: 100%, inset: (x: 11pt, y: 10pt), stroke: 0.6pt + accent, radius: 2pt, align(left, body),
))

// Code. What was "run" looks like input, and stays with its output.

#let code-looks = (
  input: (fill: luma(244), radius: 2pt, inset: 7pt),
  listing: (stroke: (y: 0.6pt + accent), inset: 7pt),
  output: (stroke: (left: 1pt + luma(190)), inset: (x: 7pt, y: 2pt)),
  refused: (stroke: (left: 1pt + refused), inset: (x: 7pt, y: 2pt)),
)

#let code(look, source, language) = block(width: 100%, sticky: look == "run", layout(area => {
  let lines = source.split("\n")
  let longest = calc.max(1, ..lines.map(line => line.clusters().len()))
  let size = calc.max(6.5pt, calc.min(8.2pt, (area.width - 15pt) / longest / 0.603))
  set par(justify: false, leading: 0.5em)
  show raw: set text(size)
  // A page may end at a blank line, but not just after a function's opening, or inside a long run of lines.
  show raw: it => {
    show regex("\S{110}"): run => run + sym.zws
    let runs = ((),)
    for line in it.lines {
      if line.text.trim() == "" { runs.push(()) } else { runs.last().push(line) }
    }
    let blank = 0
    for (run, next) in runs.zip(runs.slice(1) + ((),)) {
      blank += 1
      if run == () { continue }
      let opens = run.len() < 6 and next != () and next.first().text.starts-with(" ")
      block(above: 0.5em + blank * 0.9em, below: 0pt, breakable: run.len() > 8, sticky: opens, run.join(linebreak()))
      blank = 0
    }
  }
  let body = raw(source, lang: if language == "" { none } else { language }, block: true)
  block(width: 100%, breakable: lines.len() > 12, ..code-looks.at(look, default: code-looks.input), align(left, body))
}))

#let styled(body) = {
  set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.55em, spacing: 0.9em)
  set smartquote(enabled: false)
  set list(indent: 0.6em, spacing: 0.75em)
  set enum(indent: 0.6em, spacing: 0.75em)
  set raw(theme: "code.tmTheme")
  show regex("\b(Figure|Table) (\d+|[A-Z])\.\d+\b"): reference
  show "␣": set text(font: "DejaVu Sans Mono", baseline: -0.14em) // the serif's is too small to see

  show heading: set text(fill: accent, hyphenate: false)
  show heading: set par(justify: false)
  show heading.where(level: 1): it => block(
    above: 34pt, below: 16pt, width: 100%, sticky: true, inset: (bottom: 10pt), stroke: (bottom: 0.9pt + accent),
    text(20pt, it.body),
  )
  show heading.where(level: 2): set text(12.5pt)
  show heading.where(level: 2): set block(above: 17pt, below: 9pt)
  show heading.where(level: 3): set text(10pt)

  show math.equation.where(block: true): it => layout(area => { // shrinks to fit the line
    let natural = measure(it).width
    align(center, if natural <= area.width { it } else { scale(area.width / natural * 100%, reflow: true, block(width: natural + 1pt, it)) })
  })

  // pandoc wraps every table in a figure of its own, which gets no number.
  show figure: it => align(center, { if it.caption != none { block(it.caption.body) }; it.body })
  show figure: set block(breakable: true)
  set table(stroke: none, inset: (x: 0.58em, y: 0.35em), fill: (_, row) => if row > 0 and calc.even(row) { luma(246) })
  set table.hline(stroke: 0.4pt)
  show table.cell.where(y: 0): set text(weight: "bold")
  show table: it => layout(area => {
    set par(justify: false, leading: 0.45em)
    set text(hyphenate: false, number-width: "tabular")
    let (width: natural, height) = measure(text(9.2pt, it))
    // Words wrap, but a table of many columns has no room for that.
    let smallest = if it.columns.len() > 9 { 3pt } else { 8.3pt }
    let ratio = calc.max(smallest / 9.2pt, calc.min(1, 0.97 * area.width / natural))
    set text(9.2pt * ratio)
    let long = height * calc.max(1, ratio * natural / area.width) > 130mm
    block(stroke: (y: 0.8pt), inset: (y: 0.4pt), breakable: long, align(left, it))
  })
  body
}
