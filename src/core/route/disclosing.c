#include "core/route/disclosing.h"

#include "core/filter/secrets.h"

/* A stopped group may hear a press only after the key is up again, too late to disclose it. */
static bool may_work_later(const latch_input *input, const latch_controls *controls, int key) {
  const int ctrl_or_gui = 1 | 8;
  if (!controls->wires_from[key]) return false;
  if (input->devices.text_is_on && !(input->devices.now.modifiers & ctrl_or_gui)) return false;
  return latch_signals_unheard(input);
}

void latch_disclose_working_keys(const latch_input *input, latch_writer *writer) {
  for (int stand_in = 0; stand_in < LATCH_STAND_INS; stand_in++) {
    int key = latch_key_behind(writer, &input->devices, stand_in);
    LATCH_EACH_CONTROLS(input) {
      if (key && (latch_key_works_an_action(controls, key) || may_work_later(input, controls, key)))
        latch_disclose_key(writer, key);
    }
  }
}

void latch_input_describe(const latch_input *input, latch_writer *writer, const char *note,
                          size_t note_bytes) {
  latch_write_header(writer, &input->options, input->ticks[LATCH_FRAME].end_ns, note, note_bytes);
  latch_record_devices(writer, &input->devices);
  latch_disclose_working_keys(input, writer);
  latch_write_mark(writer, LATCH_RECORD_STATE_END, 0);
}
