/* Shared libraries, for finding SDL without SDL's help. One that is found stays loaded. */
#ifndef LATCH_SDL_SHARED_H
#define LATCH_SDL_SHARED_H

/* The program itself, and on POSIX the libraries that it links. */
void *latch_shared_program(void);

/* A library that the process has loaded already, or NULL. */
void *latch_shared_find(const char *name);

/* The same, but loads it if need be. */
void *latch_shared_load(const char *name);

/* NULL if there is no such function, or no library. */
void *latch_shared_function(void *library, const char *name);

#endif
