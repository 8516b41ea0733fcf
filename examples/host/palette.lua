-- The colours that the examples share, as 0xRRGGBB.
return {
  background = 0x14171f,
  panel = 0x222735,
  faint = 0x3a4256,
  dim = 0x8a93a8,
  text = 0xe6e9f0,
  blue = 0x5ab0f7,
  green = 0x6fd98c,
  red = 0xf7707a,
  yellow = 0xf5cd5b,
}
