/* Files, named in UTF-8 on every platform. Failures are told through errno. */
#ifndef LATCH_BIND_FILESYSTEM_H
#define LATCH_BIND_FILESYSTEM_H

#include <stdio.h>

/* `mode` is "rb", "wb" or "ab". */
FILE *latch_open_file(const char *path, const char *mode);

/* Gives the file new contents in one step, or leaves it as it was. Gives 0 or an errno. */
int latch_replace_file(const char *path, const char *contents, size_t length);

#endif
