-- Free study. The level is never won, so it can be played with for as long as you like.
mod("study")

objective("study", {
  test = function()
    return false
  end,
})

caption(function()
  return "Free study: there is nothing to win."
end)
