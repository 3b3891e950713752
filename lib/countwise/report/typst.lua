-- Passages in; for each, its Typst source and its faults.
-- Markdown goes by way of HTML, as in JupyterLab. template.typ has the functions that are called here.

local MARKDOWN = "commonmark+pipe_tables+strikeout+task_lists+autolink_bare_uris+smart"
local as_typst = dofile(pandoc.path.directory(arg[0]) .. "/tex.lua")
local passages, formulas, folder = table.unpack(pandoc.json.decode(io.read("a")))
local stringify = pandoc.utils.stringify
local faults

local function quoted(text) return '"' .. text:gsub('[\\"]', "\\%0"):gsub("\n", "\\n") .. '"' end
local function inline(form, ...) return pandoc.RawInline("typst", form:format(...)) end
local function set_in(call, blocks) return { inline("#%s[", call) } .. pandoc.Blocks(blocks) .. { inline("]") } end

-- What a link and its target share, however either spells spaces, quotes and capitals.
local function decoded(url) return (url:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)) end
local function anchor(words) return (pandoc.text.lower(words):gsub("\xe2\x80.", ""):gsub("[%s%p]", "")) end

local function anchors(words) return inline("#anchors(%s);", quoted(anchor(words))) end

local function refused(cause)
  faults:insert(cause)
  return inline("#text(fill: refused, %s);", quoted(cause))
end

local filter = {}

function filter.Math(maths)
  local source = as_typst(maths.mathtype, maths.text)
  return source and inline("%s", source) or refused("cannot set $" .. maths.text .. "$")
end

function filter.Span(span)
  local formula = formulas[tonumber(span.attributes.formula)]
  return formula and filter.Math(formula) or { anchors(span.identifier) } .. span.content
end

function filter.Link(link)
  if link.target:find("^%a+:") then return link end
  local file, place = decoded(link.target):match("([^/#]*)#?([^/]*)$")
  return { inline("#cross-link(%s, %s)[", quoted(file), quoted(anchor(place))) } .. link.content .. { inline("];") }
end

function filter.Image(image)
  if image.src:find("^%a*:?//") then
    io.stderr:write(image.src, " is linked, not fetched\n")
    return pandoc.Link(#image.caption > 0 and image.caption or image.src, image.src)
  end
  local read, _, content = pcall(pandoc.mediabag.fetch, image.src)
  if not read then return refused("cannot read the picture " .. image.src) end
  local name, size = pandoc.utils.sha1(content), ""
  pandoc.system.write_file(folder .. "/" .. name, content)
  for _, side in ipairs({ "height", "width" }) do
    local length, unit = (image.attributes[side] or ""):match("^(%d+)(%%?)")
    if length then size = side .. ": " .. (unit == "" and math.min(453, length * 0.75) .. "pt" or length .. unit) end
  end
  return inline('#box(image("%s", %s));', name, size)
end

function filter.CodeBlock(code)
  local language = code.classes[1] or "text"
  local text = code.text:gsub('<span data%-formula="(%d+)"></span>', function(n) return formulas[tonumber(n)].typed end)
  return inline('#code("%s", %s, %s)', language == "text" and "output" or "listing", quoted(text), quoted(language))
end

function filter.Header(it) return { anchors(stringify(it)), pandoc.Header(it.level, it.content) } end
function filter.Div(div) return set_in("block(width: 100%)", div.content) end

-- A sentence that ends in a colon stays with what it introduces.
function filter.Para(paragraph)
  if stringify(paragraph):find(":$") then return set_in("introduction", { paragraph }) end
end

function filter.BlockQuote(quotation)
  return set_in(stringify(quotation):find("^Algorithm%A") and "algorithm" or "aside", quotation.content)
end

function filter.Table(grid)
  for _, column in ipairs(grid.colspecs) do column[2] = nil end -- so that each is as wide as its text
  return grid
end

-- pandoc leaves some of these marks unescaped where Typst reads a list, a heading, a field, a dash or an ellipsis.
local function escaped(word) return word.text:find("[-+=/.]") and inline("#%s;", quoted(word.text)) or nil end

-- Paper cannot fold, so a <details> is printed open, as an aside under its summary.
local UNFOLDED = { details = "<blockquote>", ["/details"] = "</blockquote>", summary = "<p><b>", ["/summary"] = "</b></p>" }

-- pandoc would put an inline drawing's names in lower case.
local function as_picture(svg)
  svg = svg:gsub(' xmlns=%b""', ""):gsub("^<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
  return ('<img src="%s">'):format(pandoc.mediabag.make_data_uri("image/svg+xml", svg))
end

local function convert(form, text)
  if form == "omission" then return refused(text).text end
  if form == "typst" or form == "frame" then return text end
  local dialect = "html-auto_identifiers" .. (form == "markdown" and "" or "+tex_math_dollars+tex_math_single_backslash")
  if form == "markdown" then
    text = text:gsub("([^!|:-]%-)(%-%a)", "%1\u{fdd0}%2") -- or the hyphens of an --option become a dash
    text = pandoc.write(pandoc.read(text .. "\n", MARKDOWN), "html", { wrap_text = "none", highlight_method = "none" })
  end
  text = text:gsub("\u{fdd0}", ""):gsub("<svg.-</svg>", as_picture):gsub("<(/?%l+)[^<>]*>", UNFOLDED)
  local document = pandoc.read(text, dialect, nil, {}) -- in an empty sandbox, so that no iframe is fetched
  return pandoc.write(document:walk(filter):walk({ Str = escaped }), "typst-smart", { wrap_text = "none" })
end

print(pandoc.json.encode(passages:map(function(passage)
  faults = pandoc.List()
  local converted, source = pcall(convert, table.unpack(passage))
  return { converted and source or refused(tostring(source)).text, faults }
end)))
