-- Gravity. Boxes fall until something holds them up. What would fall round and round for ever floats.
local options = mod("gravity", {
  options = {
    falls = { default = { "cargo" }, about = "The kinds or traits that fall." },
    towards = { default = DOWN, about = "The direction in which they fall." },
  },
})

trait("cargo")

decorate("floor", { shape = "triangle", color = "#aab4dc47", size = { 0.14, 0.2 }, dir = options.towards })

---@param at Cell
local function holds(at)
  return at:has("solid") and not at:has(options.falls)
end

---Whether a fall from a cell comes to an end.
---@param from Cell?
---@param known table<Cell, Cell|boolean> This round's answers: the cell that ends the fall, if one does.
---@param earlier table<Cell, Cell|boolean> Those of the whole turn.
local function lands(from, known, earlier)
  local path = {}
  while from and known[from] == nil and not holds(from) do
    known[from], path[#path + 1] = false, from
    from = from:step(options.towards)
  end
  local ground = not from or known[from] == nil and from or known[from]
  for _, passed in ipairs(path) do
    known[passed], earlier[passed] = ground, ground
  end
  return ground
end

-- A long fall takes many rounds. It is followed anew only if it had no end, or what ended it is gone.
on("rest", function()
  local known, earlier = {}, turn["gravity.grounds"] or {}
  turn["gravity.grounds"] = earlier
  for _, thing in ipairs(all(options.falls)) do
    local ground = earlier[thing.cell]
    if ground == true or ground and holds(ground) or lands(thing.cell, known, earlier) then
      thing:slide(options.towards)
    end
  end
end)
