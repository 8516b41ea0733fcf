/* Controller databases. SDL's own reader takes a file of any content without a word, and passes
 * over a line that names no platform or follows a byte-order mark. */
#ifndef LATCH_BACKEND_MAPPINGS_H
#define LATCH_BACKEND_MAPPINGS_H

#include "backend/quirks.h"

enum { LATCH_MOST_MAPPINGS_BYTES = 8 << 20, LATCH_MAPPING_BYTES = 2048 };

/* What is wrong with a database, or NULL. `text` ends in a zero byte. */
const char *latch_check_mappings(const char *text, size_t length);

/* Copies the next line that applies on a platform, and moves past it. The copy names no platform,
 * and ends in the comma that SDL takes for granted. */
bool latch_next_mapping(const char **cursor, const char *platform, char line[LATCH_MAPPING_BYTES]);

/* A line does not say whether its A is the label or the place. Says whether the two can differ for
 * the pad of one of SDL's own mappings, which then has to stay. */
bool latch_must_keep_mapping(const char *own);

#endif
