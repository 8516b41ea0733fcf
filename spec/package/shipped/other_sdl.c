/* As much of an SDL as tells which it is: 2.0.PATCH, or with SDL3 defined, that. */
#ifndef PATCH
#define PATCH 0
#endif

void SDL_GetVersion(unsigned char version[3]) {
  version[0] = 2;
  version[1] = 0;
  version[2] = PATCH;
}

#ifdef SDL3
void SDL_GetGamepads(void) {
}
#endif
