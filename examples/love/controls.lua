-- What the game and its options screen listen to.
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
    options = { "key:tab", "pad:start" },
    quit = { "key:escape", "pad:back" },
  },
  contexts = {
    options = {
      actions = {
        cursor = {
          "pad:nav",
          left = "key:left",
          right = "key:right",
          up = "key:up",
          down = "key:down",
          ways = 4,
        },
        confirm = { "key:return", "pad:south" },
        clear = { "key:delete", "pad:west" },
        default = { "key:backspace", "pad:north" },
        back = { "key:escape", "key:tab", "pad:east", "pad:start" },
      },
    },
  },
}
