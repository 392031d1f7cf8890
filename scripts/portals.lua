-- Portals come in pairs of one digit. What steps into one comes out beyond the other, going the same way.
mod("portals")

local COLORS = { "#b79cff", "#ffb36b", "#6be3e0", "#ff8fb8", "#c4e86b" }

kind("portal", {
  fields = { pair = 1 },
  ---@param portal Thing
  look = function(portal)
    local color = COLORS[((math.tointeger(portal.pair) or 1) - 1) % #COLORS + 1]
    return {
      { shape = "circle", color = color .. "33", size = 0.94 },
      { shape = "circle", color = color, size = 0.9, stroke = 0.04, dashed = true },
      { shape = "circle", color = "#0b0e20", size = 0.66 },
      { shape = "circle", color = color, size = 0.66, stroke = 0.06 },
      { text = portal.pair, color = color, size = 0.4 },
    }
  end,
})

for digit = 0, 9 do
  glyph(tostring(digit), { kind = "portal", pair = digit })
end

---@param portal Thing
---@return Thing? twin Nil unless exactly one other portal is of its pair.
local function twin_of(portal)
  local twins = {}
  for _, other in ipairs(all("portal")) do
    twins[#twins + 1] = other ~= portal and other.pair == portal.pair and other or nil
  end
  return #twins == 1 and twins[1] or nil
end

on("validate", function()
  for _, portal in ipairs(all("portal")) do
    if not twin_of(portal) then
      return warn("portal " .. tostring(portal.pair) .. " is not one of a pair, so it is only floor")
    end
  end
end)

---@param entry Cell
---@param dir Dir
on("step", { onto = "portal" }, function(entry, dir)
  local twin = twin_of(entry:all("portal")[1])
  if twin then
    return not twin.cell:walled(dir) and twin.cell:neighbor(dir)
  end
end)

---@param move Move
on("moved", function(move)
  local entry = move.from:neighbor(move.start)
  if entry and entry ~= move.to and entry:has("portal") then
    sound("warp")
  end
end)
