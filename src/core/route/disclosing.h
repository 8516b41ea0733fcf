/* Which keys a recording that hides text has to name after all. See core/filter/secrets.h. */
#ifndef LATCH_CORE_ROUTE_DISCLOSING_H
#define LATCH_CORE_ROUTE_DISCLOSING_H

#include "core/route/state.h"

/* Call after whatever may have given a key that is down to an action. */
void latch_disclose_working_keys(const latch_input *input, latch_writer *writer);

/* Writes the start of a recording: the options, the note and the devices' state. A writer with
 * `hides_text` is given no key that types, here or later, unless it works an action. */
void latch_input_describe(const latch_input *input, latch_writer *writer, const char *note,
                          size_t note_bytes);

#endif
