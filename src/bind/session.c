#include "bind/session.h"

#include <errno.h>

latch_answer latch_session_ask(latch_session *session, latch_request request) {
  latch_answer answer = session->backend->calls->ask(session->backend, &request);
  session->answers++;
  if (session->recording.file && !request.is_unrecorded)
    latch_write_answer(&session->recording.writer, &request, &answer);
  return answer;
}

static double to_units(double coordinate) {
  return fmax(-LATCH_MAX_COORDINATE, fmin(round(coordinate), LATCH_MAX_COORDINATE));
}

void latch_session_place_text(latch_session *session) {
  const latch_viewport *viewport = &session->input->devices.viewport;
  latch_vector corner = latch_to_window(viewport, session->text_field[0]);
  latch_vector opposite = latch_to_window(viewport, session->text_field[1]);
  latch_request request = {
      .kind = LATCH_PLACE_TEXT,
      .values = {to_units(corner.x), to_units(corner.y), to_units(opposite.x - corner.x),
                 to_units(opposite.y - corner.y)}};
  bool is_same = session->placed_text.kind == LATCH_PLACE_TEXT;
  for (int side = 0; side < 4; side++)
    is_same &= request.values[side] == session->placed_text.values[side];
  if (is_same) return;
  session->placed_text = request;
  session->backend->calls->ask(session->backend, &request);
}

void latch_stop_recording(latch_session *session) {
  latch_recording *recording = &session->recording;
  if (!recording->file) return;
  latch_write_flush(&recording->writer);
  if (fclose(recording->file) != 0 && !recording->error) recording->error = errno;
  recording->file = NULL;
  latch_input_record(session->input, NULL);
}
