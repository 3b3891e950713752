-- MathJax's TeX as Typst. pandoc reads LaTeX's; this file rewrites the rest into that.

local DEFINITIONS = { "\\r?e?newcommand%*?%s*{?\\%a+}?[%s%d%[%]]*%b{}", "\\def%s*\\%a+[%s#%d]*%b{}", "\\DeclareMathOperator%*?%s*%b{}%s*%b{}" }
local SYNONYMS = {
  Bbb = "\\mathbb", hbox = "\\text", textnormal = "\\text", cfrac = "\\dfrac", dbinom = "\\binom", newline = "\\\\",
  notag = "", nonumber = "", hline = "", tiny = "", small = "", large = "", Large = "", LARGE = "", huge = "", Huge = "",
}
local SWITCHES = { bf = "mathbf", rm = "mathrm", it = "mathit", cal = "mathcal", sf = "mathsf", tt = "mathtt" }

-- \over acts on both sides of itself, and a switch on the rest of its group.
local function rewrite_run(run)
  local above, below = run:match("^(.-)\\over%f[%A](.*)$")
  if above then return ("\\frac{%s}{%s}"):format(rewrite_run(above), rewrite_run(below)) end
  return (run:gsub("\\(%l%l%l?)%f[%A](.*)", function(name, rest)
    return (SWITCHES[name] and "\\%s{%s}" or "\\%s%s"):format(SWITCHES[name] or name, rewrite_run(rest))
  end))
end

-- Inner groups are set aside as \1, and \2 parts the runs between the marks of an alignment.
local function rewrite_group(tex)
  local inner = pandoc.List()
  tex = tex:gsub("%b{}", function(group)
    inner:insert("{" .. rewrite_group(group:sub(2, -2)) .. "}")
    return "\1"
  end)
  for _, mark in ipairs({ "\\\\", "&", "\\begin\1", "\\end\1" }) do tex = tex:gsub(mark, "\2%0\2") end
  return (tex:gsub("[^\2]+", rewrite_run):gsub("\2", ""):gsub("\1", function() return inner:remove(1) end))
end

-- pandoc runs the columns of these together, or gives them bars that Typst lacks. A mark carries the right ones.
local FENCES = { array = "", matrix = "", smallmatrix = "", vmatrix = "|", Vmatrix = "‖" }

local function as_latex(tex)
  tex = tex:gsub("\\\\", "\3"):gsub("\\{", "\4"):gsub("\\}", "\5")
  tex = tex:gsub("\\;", "\\:"):gsub("\\!", "") -- pandoc rounds these two spaces to whole ems
  tex = tex:gsub("\\(%a+)", SYNONYMS):gsub("\\t?e?x?t?color%s*%b{}", "")
  tex = tex:gsub("\\left\4%s*\\begin{array}%b{}(.-)\\end{array}%s*\\right%.", "\\begin{cases}%1\\end{cases}")
  tex = tex:gsub("(\\begin{array})%b{}", "%1"):gsub("\\(%a+){(%a+)}", function(command, name)
    return FENCES[name] and ({ begin = "\\begin{pmatrix}\\text{FENCE" .. FENCES[name] .. "}", ["end"] = "\\end{pmatrix}" })[command]
  end)
  tex = tex:gsub("(%d){,}%f[%d]", "%1\\text{,}")
  tex = tex:gsub("\\begin{cases}.-\\end{cases}", function(cases) return (cases:gsub("&", "&\\quad ")) end)
  tex = tex:gsub("\\begin{align.-\\end{align", function(rows) return (rows:gsub("(&[^&\3]*&)", "%1\\quad ")) end):gsub("\3", "\\\\")
  if tex:find("\\\\") and not tex:find("^%s*\\begin") then tex = "\\begin{gathered}" .. tex .. "\\end{gathered}" end
  return (rewrite_group(tex):gsub("\4", "\\{"):gsub("\5", "\\}"))
end

-- pandoc puts a space between all symbols, and Typst prints the ones beside text and bars. TeX does not.
local function spaced_as_in_tex(source)
  for _, symbol in ipairs({ 'upright%(%b""%)', "\\|", "\\‖" }) do
    source = source:gsub("([^$/\\]) (" .. symbol .. ")", "%1/**/%2"):gsub("(" .. symbol .. ") %f[^ $]", "%1/**/")
  end
  source = source:gsub("([%w)\x80-\xbf]) (\\\xe2\x88[\x8f\x91]_)", "%1 thin %2") -- or the limits of ∑ and ∏ touch
  source = source:gsub("(& [quad ]*)([+-] )", "%1#box() %2") -- a sign that continues a line is between two terms
  source = source:gsub("#scale%(x: (%d+%%), y: %d+%%%)%[\\?(..-)%]", "stretch(\\%2, size: #%1)")
  return (source:gsub("%s+$", ""))
end

local function written(mode, tex, format)
  return pandoc.write(pandoc.Pandoc(pandoc.Math(mode, tex)), format, { wrap_text = "none", html_math_method = "mathml" })
end

local macros = "" -- a definition holds for the rest of the notebook

-- Returns nothing if the formula cannot be read.
return function(mode, tex)
  for _, pattern in ipairs(DEFINITIONS) do
    tex = tex:gsub(pattern, function(definition)
      macros = macros .. definition:gsub("^\\newcommand", "\\renewcommand")
      return ""
    end)
  end
  if not tex:find("%S") then return "" end
  local function expand() pandoc.read(macros .. "$$" .. tex .. "$$", "latex"):walk({ Math = function(it) tex = it.text end }) end
  local source
  local warnings = pandoc.log.silence(function()
    if macros ~= "" then pcall(expand) end
    tex = as_latex(tex)
    source = written(mode, tex, "typst")
  end)
  if #warnings > 0 then return end
  -- Typst keeps renaming its symbols, so each is written as itself. The MathML says which there are.
  local symbols = {}
  local mathml = source:find("%a%a") and written(mode, tex, "html") or "" -- most formulas name none
  for symbol in mathml:gmatch(">([\xc2-\xf4][\x80-\xbf]+)</m[io]>") do
    symbols[written(mode, symbol, "typst"):match("[^$ ]+") or ""] = "\\" .. symbol
  end
  if not tex:find("parallel") then symbols.parallel = "\\‖" end -- \| is no relation
  source = source:gsub('"%(", upright%("FENCE(.-)"%)', '"%1",'):gsub('delim: ""', "delim: #none")
  source = source:gsub('([^"]*)("?[^"]*"?)', function(maths, text) return maths:gsub("%a[%a.]*%(?", symbols) .. text end)
  return spaced_as_in_tex(source)
end
