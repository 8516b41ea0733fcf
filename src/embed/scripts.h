/* The files of lua/, which the build copies into the static library. */
#ifndef LATCH_EMBED_SCRIPTS_H
#define LATCH_EMBED_SCRIPTS_H

#include <stddef.h>

typedef struct {
  const char *module;     /* as given to require */
  const char *chunk_name; /* as shown in tracebacks */
  const unsigned char *text;
  size_t bytes;
} latch_script;

/* Ends with a NULL module. */
extern const latch_script latch_scripts[];

#endif
