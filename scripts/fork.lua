-- A fork (Y) is held by the player who starts beside it. A step to the side swings it round instead.
-- Cobs (nn, or N over N) roll over when pushed across. Toast each side of each half once on a grill (H).
local options = mod("fork", {
  needs = "sokoban",
  options = { burns = { default = true, about = "Whether toasting a side twice loses the level." } },
})

local RAW, TOASTED = "#ffe066", "#b5651d"

kind("fork", {
  glyph = "Y",
  traits = { "solid", "pushes" },
  fields = { dir = UP },
  ---@param fork Thing
  look = function(fork)
    return {
      { sprite = "#.#.# #.#.# #.#.# ##### .###.", color = "#def", size = 0.5, y = -0.14, angle = fork.dir },
      { shape = "tile", color = "#bd7d45", size = { 0.14, 0.4 }, y = 0.3, angle = fork.dir },
    }
  end,
})

-- `dir` points to the first half's tip. The middle of a half shows its top, and the rim its underside.
kind("cob", {
  glyph = "n",
  traits = { "solid", "pushable" },
  fields = { dir = LEFT, top = false, under = false },
  ---@param cob Thing
  look = function(cob)
    local rim, top = cob.under and TOASTED or RAW, cob.top and TOASTED or RAW
    local dir = cob.second and cob.dir.back or cob.dir
    return {
      { shape = "circle", color = rim, size = 0.8, dir = dir },
      { shape = "tile", color = rim, size = { 0.8, 0.5 }, y = 0.25, dir = dir },
      { shape = "circle", color = top, size = 0.54, dir = dir },
      { shape = "tile", color = top, size = { 0.54, 0.5 }, y = 0.25, dir = dir },
      { sprite = "#.#.# ..... #.#.# ..... #.#.# .....", color = "#5c330f66", size = { 0.4, 0.6 }, y = 0.24,
        dir = dir },
    }
  end,
})
glyph("N", { kind = "cob", dir = UP })

kind("grill", { glyph = "H", layer = -1, look = {
  { shape = "square", color = "#e8552a", size = 0.94 },
  { sprite = "#.#.#.#.#", color = "#262130", size = 0.94 },
} })

on("start", function()
  for _, player in ipairs(all("player")) do
    for _, dir in ipairs(DIRS) do
      local fork = player.cell:neighbor(dir):find("fork")
      if fork and not fork.holder and #parts(player) == 1 then
        fork.holder, fork.dir = player, dir
        join(player, fork)
      end
    end
  end
  for _, cob in ipairs(all("cob")) do
    local half = #parts(cob) == 1 and cob.cell:neighbor(cob.dir.back):find("cob")
    if half and half.dir == cob.dir then
      half.second = true
      join(cob, half)
    end
    vars.raw_sides = (vars.raw_sides or 0) + (cob.top and 0 or 1) + (cob.under and 0 or 1)
  end
end)

local IS_UPRIGHT = { [UP] = true, [DOWN] = true, [LEFT] = false, [RIGHT] = false }

---@param thing Thing
---@param dir Dir
local function across(thing, dir)
  return IS_UPRIGHT[dir] ~= IS_UPRIGHT[thing.dir]
end

---@param dir Dir
on("input", function(dir)
  local forks = all("fork")
  for i = 1, #forks do
    local holder = across(forks[i], dir) and forks[i].holder
    if holder then
      swing(forks[i], holder.cell:neighbor(dir), dir)
    end
  end
end)

-- A swing sweeps the corner outwards and the player's side backwards, or does not happen.
---@param move Move
on("try", { thing = "fork", cause = "swing" }, function(move)
  local out, back = move.start, move.thing.dir.back
  local corner, to = move.from:step(out), move.to
  if not corner or corner:step(back) ~= to then
    return move:veto()
  end
  local first, second = corner:find("solid"), to:find("solid")
  if first and not first.pushable or second and not second.pushable then
    return move:veto()
  end
  if first then
    move:need(first, out)
  end
  if second and not (first and joined(first, second)) then
    move:need(second, back)
  end
end)

---@param move Move
on("moved", { thing = "fork", cause = "swing", priority = 20 }, function(move)
  move.thing.dir = move.start
end)

---@param move Move
on("moved", { thing = "cob", priority = 5 }, function(move)
  local cob, hot = move.thing, move.to:has("grill")
  if across(cob, move.dir) then
    cob.top, cob.under = cob.under, cob.top
  end
  if hot and not cob.under then
    cob.under, vars.raw_sides = true, vars.raw_sides - 1
    sound("toggle")
  elseif hot and options.burns then
    lose("A cob is burnt")
  end
end)

objective("toasted", { test = function()
  return (vars.raw_sides or count("cob")) == 0
end })

counter("Raw sides", function()
  return vars.raw_sides
end)
