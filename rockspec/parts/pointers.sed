# Turns src/backend/sdl/library/functions.h into a header that makes each function a pointer.
s/^LATCH_[A-Z_]*(\(SDL_.*\))$/#define \1 (*latch_\1)/p
