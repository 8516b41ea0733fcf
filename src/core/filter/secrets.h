/* Keeps the keys that type out of a recording. Each is written as a stand-in, a code that no
 * keyboard has, for as long as it is down. If it then turns out to work an action, a later record
 * discloses it, and the reader, which looks ahead, plays the real key from its press on.
 *
 *   live      +p        -p    +w       (a pop shows w to an action)   -w
 *   written   s0? +s0   -s0   s0? +s0  s0 is w                        -w
 *   played    +s0       -s0   +w                                      -w */
#ifndef LATCH_CORE_FILTER_SECRETS_H
#define LATCH_CORE_FILTER_SECRETS_H

#include "core/device/device.h"
#include "core/recording/writer.h"

#define LATCH_HOST_TYPING_NS INT64_C(2000000000)

/* Text that comes while text input is off was typed into a field of the host's. Call this as an
 * event is queued, so that the keys before the text count as typing too. */
static inline void latch_notice_typing(latch_devices *devices, const latch_event *event) {
  if (latch_event_has_text(event) && event->device == LATCH_KEYBOARD && !devices->text_is_on)
    devices->text.host_types_until_ns = event->time_ns + LATCH_HOST_TYPING_NS;
}

/* Writes an event that the devices have yet to hear. A writer without `hides_text` gets it whole.
 */
void latch_record_event(latch_writer *writer, const latch_devices *devices,
                        const latch_event *event);

/* Writes the devices' state in the same way. */
void latch_record_devices(latch_writer *writer, const latch_devices *devices);

/* The key that is down behind a stand-in and has not been disclosed, or 0. */
int latch_key_behind(const latch_writer *writer, const latch_devices *devices, int stand_in);

/* Does nothing for a key that has no stand-in. */
void latch_disclose_key(latch_writer *writer, int key);

/* Discloses a key that a capture or a seat took, and the Shift or Alt of a press that is shown. */
void latch_disclose_signal(latch_writer *writer, const latch_devices *devices,
                           const latch_signal *signal, bool is_taken);

#endif
