-- An echo (e) repeats each of your moves some turns later, and pushes as you do. Action waits a turn.
local options = mod("echo", {
  options = { delay = { default = 2, about = "How many turns an echo lags behind." } },
})

local LONGEST, GLOW = 100, "#8fe3ff"

-- `vars.heard` lists the latest moves, the newest first. A turn without a direction is `false`.
kind("echo", {
  glyph = "e",
  traits = { "solid", "pushes" },
  fields = { delay = options.delay },
  ---@param echo Thing
  look = function(echo)
    local coming = (vars.heard or {})[echo.delay]
    return {
      { shape = "circle", color = GLOW .. "80", size = 0.92, stroke = 0.03, dashed = true },
      { shape = "circle", color = GLOW .. "59", size = 0.72 },
      { shape = "circle", color = GLOW, size = 0.72, stroke = 0.04 },
      coming and { shape = "arrow", color = "#fff", size = 0.42, dir = coming }
        or { text = echo.delay, color = "#fff", size = 0.32 },
    }
  end,
})

---@param dir Dir
on("input", function(dir)
  turn["echo.dir"] = dir
end)

on("action", function()
  if count("echo") > 0 then
    pass()
  end
end)

on("after", { priority = 5 }, function()
  local echoes, earlier, latest, longest = all("echo"), vars.heard or {}, turn["echo.dir"] or false, 0
  for i = 1, #echoes do
    local delay = echoes[i].delay
    local dir = delay == 0 and latest or earlier[delay]
    if dir then
      echoes[i]:go(dir)
    end
    longest = delay > longest and delay or longest
  end
  local heard = { latest }
  for age = 2, longest do
    heard[age] = earlier[age - 1]
  end
  vars.heard = longest > 0 and heard or nil
end)

on("validate", function()
  for _, echo in ipairs(all("echo")) do
    if math.type(echo.delay) ~= "integer" or echo.delay < 0 or echo.delay > LONGEST then
      return "an echo cannot lag by " .. tostring(echo.delay), "set its delay to 0 up to " .. LONGEST
    end
  end
end)
