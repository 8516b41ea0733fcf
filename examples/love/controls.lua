-- What the game listens to.
return {
  actions = {
    -- With `retrigger`, two fingers taking turns flap on every press.
    flap = { "key:space", "mouse:left", "pad:south", retrigger = true },
    glide = { "key:lshift", "pad:righttrigger" },
    steer = {
      "pad:leftstick.x",
      negative = { "key:a", "key:left" },
      positive = { "key:d", "key:right" },
    },
    restart = { "key:r", "pad:leftshoulder" },
    options = { "key:tab", "pad:start", fixed = true }, -- nobody can bind away the way back
    quit = { "key:escape", "pad:back" },
  },
}
