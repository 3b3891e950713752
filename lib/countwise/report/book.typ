// The pages: title, contents, running heads and chapters.

#import "template.typ": *

#let (files, version, notice, adjustments) = json("book.json") // from pdf.py

#let title-page = page(header: none, footer: none, {
  set par(justify: false)
  v(1fr)
  text(46pt, fill: accent, weight: "bold")[countwise]
  v(-26pt)
  text(19pt)[Classic statistical language processing, by counting]
  v(2pt)
  line(length: 100%, stroke: 1.2pt + accent)
  text(12pt, fill: quiet)[
    Letter and word classes, decision-tree language models, word alignment and maximum entropy.
    Each chapter is a notebook that can be run again.
  ]
  if notice != "" {
    v(12pt)
    aside(colour: rgb("#E69F00"))[*Sample data.* #eval(notice, mode: "markup")]
  }
  v(2fr)
  text(fill: quiet)[Version #version]
})

#let contents = page(header: none, margin: (x: 14mm, y: 13mm), {
  heading(outlined: false, bookmarked: true)[Contents]
  set par(justify: false)
  set text(9.5pt)
  set outline.entry(fill: text(fill: luma(150), repeat(gap: 4pt)[.]))
  show outline.entry: set block(above: 3.7pt)
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  show outline.entry.where(level: 1): set text(10.5pt, fill: accent, weight: "bold")
  show outline.entry.where(level: 1): it => block(above: 8pt, sticky: true, it)
  columns(2, gutter: 7mm, outline(title: none, depth: 2, indent: 0.8em))
})

// A chapter's first page has its number at the foot; the others have it at the head, after the chapter's title.
#let opening() = query(<opening>).filter(it => it.location().page() <= here().page()).at(-1, default: none)
#let is-opening() = opening() == none or opening().location().page() == here().page()

#let running-head = context if not is-opening() {
  let titles = query(heading.where(level: 1).after(opening().location()))
  text(9pt, fill: quiet)[#if titles != () { emph(titles.first().body) } #h(1fr) #here().page()]
}

#let foot-margin(file) = if file in adjustments { 12mm } else { 18mm }

// A chapter's next adjustment. Something floats if it leaves a gap at the foot of a page, or has overtaken one
// of its kind. When nothing more floats, a chapter that ends with a few lines on a new page gets deeper pages.
#let next-adjustment((opening, ending)) = {
  let file = opening.value
  let within(label) = query(label).filter(it => it.value.file == file)
  let latest = (:)
  let pages(label) = within(label).map(it => (it.value.id, it.location().page())).to-dict()
  let (first, last) = (pages(<captioned>), pages(<finished>))
  for mention in within(<mentioned>) {
    let (id, kind) = mention.value
    let (asked, sheet) = (mention.location().position(), first.at(id))
    let whole = sheet == last.at(id)
    let gap = if sheet > asked.page { page.height - foot-margin(file) - asked.y } else { 0pt }
    let wanted = gap > if kind == "algorithm" { 45mm } else { 25mm } or sheet < latest.at(kind, default: 0)
    if whole and wanted and id not in adjustments { return id }
    latest.insert(kind, sheet)
  }
  let end = ending.location().position()
  let gained = (end.page - opening.location().page()) * 7mm
  if end.y - page.margin.top < gained and file not in adjustments { file }
}

#let next-adjustments = context {
  for id in adjustments [#metadata(none)#label(id)]
  let wanted = query(<opening>).zip(query(<ending>)).map(next-adjustment)
  [#metadata(wanted.filter(it => it != none))<adjustments>]
}

#{
  let several = files.len() > 1
  let title = if several { "countwise: classic statistical language processing" } else { files.first() }
  set document(title: title.trim(".ipynb", at: end), date: none)
  set page(
    paper: "a4",
    margin: (x: (210mm - line-width) / 2, top: 20mm, bottom: foot-margin("")),
    header: running-head,
    footer: context if is-opening() { align(center, text(9pt, fill: quiet)[#here().page()]) },
  )
  show: styled
  if several { title-page + contents }
  for (index, file) in files.enumerate() {
    pagebreak(weak: true)
    set page(margin: (bottom: foot-margin(file)))
    let digits = file.match(regex("^\d{1,6}"))
    chapter.update((file: file, number: if digits != none { int(digits.text) }))
    if digits != none { for kind in ("table", "figure") { counter(kind).update(0) } }
    place[#metadata(file)<opening>#anchors("")]
    show link: set text(fill: accent)
    // The long lists of an appendix are bibliographies.
    show list: it => if not file.starts-with("appendix") or it.children.len() < 10 { it } else {
      set text(9.2pt)
      for entry in it.children { block(breakable: false, spacing: 0.7em, par(hanging-indent: 1.5em, entry.body)) }
    }
    include "chapter" + str(index) + ".typ"
    place[#metadata(file)<ending>]
    if index + 1 == files.len() { place(next-adjustments) }
  }
}
