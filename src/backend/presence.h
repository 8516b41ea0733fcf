/* Whether this process can run the backend of platform.h. */
#ifndef LATCH_BACKEND_PRESENCE_H
#define LATCH_BACKEND_PRESENCE_H

#include <stdbool.h>
#include <stddef.h>

/* Gives NULL, or a constant message that says why not. latch_platform_open may only follow a NULL.
 * With `may_load`, a library that the process lacks is loaded. */
const char *latch_platform_find(bool may_load);

#endif
