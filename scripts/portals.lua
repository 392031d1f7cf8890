-- Portals come in pairs of one digit. What steps into one comes out beyond the other, going the same way.
mod("portals")

local COLORS = { "#b79cff", "#ffb36b", "#6be3e0", "#ff8fb8", "#c4e86b" }
-- One arm of a whirl.
local ARM = {
  { 0.02, -0.17 }, { 0.13, -0.25 }, { 0.15, -0.36 }, { 0.04, -0.47 }, { 0.2, -0.42 }, { 0.28, -0.3 },
  { 0.25, -0.18 }, { 0.15, -0.11 },
}

kind("portal", {
  fields = { pair = 1 },
  ---@param portal Thing
  look = function(portal)
    local color = COLORS[((math.tointeger(portal.pair) or 1) - 1) % #COLORS + 1]
    local marks = {
      { shape = "circle", color = color .. "40", size = 1 },
      { shape = "circle", color = "#0b0e20", size = 0.84 },
    }
    for quarter = 0, 3 do
      local angle = 90 * quarter
      local swirl = { {}, { angle = angle + 30 }, { angle = angle + 60 } }
      marks[#marks + 1] = { points = ARM, color = color, angle = angle, idle = swirl, seconds = 0.25 }
    end
    marks[#marks + 1] = { text = portal.pair, color = "#fff", size = 0.2 }
    return marks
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
    event(move.thing.kind .. " warped")
  end
end)
