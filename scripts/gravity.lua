-- Gravity. Boxes fall until something holds them up. What would fall round and round for ever floats.
local options = mod("gravity", {
  options = {
    falls = { default = { "cargo" }, about = "The kinds or traits that fall." },
    towards = { default = DOWN, about = "The direction in which they fall." },
  },
})

trait("cargo")

decorate("floor", { shape = "triangle", color = "#aab4dc47", size = { 0.14, 0.2 }, dir = options.towards })

---Whether a fall from a cell comes to an end.
---@param from Cell?
---@param known table<Cell, boolean> The answers so far.
---@return boolean
local function lands(from, known)
  local path = {}
  while from and known[from] == nil and (from:has(options.falls) or not from:has("solid")) do
    known[from], path[#path + 1] = false, from
    from = from:step(options.towards)
  end
  local ends = not from or known[from] ~= false
  for _, passed in ipairs(path) do
    known[passed] = ends
  end
  return ends
end

on("rest", function()
  local known = {}
  for _, thing in ipairs(all(options.falls)) do
    if lands(thing.cell, known) then
      thing:slide(options.towards)
    end
  end
end)
