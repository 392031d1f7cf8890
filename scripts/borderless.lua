-- No border. Outside the map is a drop: what moves there is gone, and the level is lost.
mod("borderless")

rim({ open = true, color = "#ffffff30" })

---@param move Move
on("moved", { onto = "outside" }, function(move)
  lose("The " .. move.thing.kind .. " fell off the edge")
  for _, part in ipairs(parts(move.thing)) do
    part:remove()
  end
  sound("fall")
end)
