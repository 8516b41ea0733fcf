#include "bind/session.h"

#include <errno.h>

latch_answer latch_session_ask(latch_session *session, latch_request request) {
  latch_answer answer = session->backend->calls->ask(session->backend, &request);
  session->answers++;
  if (session->recording.file && !request.is_unrecorded)
    latch_write_answer(&session->recording.writer, &request, &answer);
  return answer;
}

void latch_stop_recording(latch_session *session) {
  latch_recording *recording = &session->recording;
  if (!recording->file) return;
  latch_write_flush(&recording->writer);
  if (fclose(recording->file) != 0 && !recording->error) recording->error = errno;
  recording->file = NULL;
  latch_input_record(session->input, NULL);
}
