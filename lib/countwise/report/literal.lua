-- A pandoc filter for words that pandoc leaves unescaped although Typst would read them as
-- a list, a heading, a dash or an ellipsis. They go out as Typst strings.
function Str(word)
  local text = word.text
  if text:find("^[-+=/]+$") or text:find("^%d+%.$") or text:find("%.%.%.") or text:find("%-[-?]") then
    return pandoc.RawInline("typst", '#"' .. text:gsub('[\\"]', "\\%0") .. '";')
  end
end

-- Typst's own curling is off, so that typed quotes stay straight. Those of the prose are curled here.
function Quoted(quoted)
  local marks = quoted.quotetype == "DoubleQuote" and { "“", "”" } or { "‘", "’" }
  return pandoc.Inlines(marks[1]) .. quoted.content .. pandoc.Inlines(marks[2])
end
