-- Multi-push. The player pushes a whole row of boxes at once.
local options = mod("multipush", {
  options = { most = { default = 0, about = "The longest row that can be pushed, or 0 for any." } },
})

extend("pushable", { traits = "pushes" })

if options.most > 0 then
  ---@param move Move
  on("try", { thing = "pushes", onto = "pushable" }, function(move)
    local last, dir = move.to, move.dir
    for _ = 1, math.min(options.most, count("pushable")) do
      local ahead, facing = last:step(dir)
      if not (ahead and ahead:has("pushable")) then
        return
      end
      last, dir = ahead, facing
    end
    -- A ring of boxes has no end, but is no longer than their number.
    if count("pushable") > options.most then
      move:veto()
    end
  end)
end
