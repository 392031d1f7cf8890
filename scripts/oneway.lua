-- One-way tiles. Nothing enters or leaves one against its arrow.
local options = mod("oneway", {
  options = {
    stops = { default = { "solid" }, about = "The kinds or traits that must obey the arrows." },
    strict = { default = false, about = "Whether crossing an arrow sideways is barred too." },
  },
})

kind("oneway", {
  fields = { dir = RIGHT },
  ---@param tile Thing
  look = function(tile)
    return {
      { shape = "square", color = "#2c4a7ab3", size = 0.92 },
      { shape = "arrow", color = "#a9d1ff", size = 0.54, y = 0.05, dir = tile.dir },
      { shape = "square", color = "#a9d1ff", size = { 0.8, 0.07 }, y = -0.41, dir = tile.dir },
    }
  end,
})

for _, dir in ipairs(DIRS) do
  glyph(dir.name:sub(1, 1), { kind = "oneway", dir = dir })
end

---@param move Move
---@param where Cell
---@param dir Dir The way that the move passes there.
local function obey(move, where, dir)
  local arrow = where:find("oneway").dir
  if dir == arrow.back or options.strict and dir ~= arrow then
    move:veto()
  end
end

---@param move Move
on("try", { thing = options.stops, onto = "oneway" }, function(move)
  obey(move, move.to, move.dir)
end)

---@param move Move
on("try", { thing = options.stops, off = "oneway" }, function(move)
  obey(move, move.from, move.start)
end)
