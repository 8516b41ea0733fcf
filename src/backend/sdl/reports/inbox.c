#include "backend/sdl/reports/inbox.h"

/* The last FOLDED_REPORTS places of the largest batch are for folding: one for each key, and for
 * each button and axis of sixteen pads, with some to spare. Joysticks and sensors share them. */
enum { FOLDED_REPORTS = 896, FIRST_CAPACITY = 8, MAX_CAPACITY = 65536 };

static bool resize(latch_batch *batch, int capacity) {
  latch_report *reports = SDL_realloc(batch->reports, (size_t)capacity * sizeof *reports);
  if (!reports) return false;
  batch->reports = reports;
  batch->capacity = capacity;
  return true;
}

bool latch_inbox_create(latch_inbox *inbox) {
  return resize(&inbox->filling, FIRST_CAPACITY) && resize(&inbox->taken, FIRST_CAPACITY);
}

void latch_inbox_destroy(latch_inbox *inbox) {
  SDL_free(inbox->filling.reports);
  SDL_free(inbox->taken.reports);
}

typedef struct {
  Uint32 type;
  Sint64 device, part;
} report_subject;

static report_subject subject_of_report(const SDL_Event *event) {
  switch (event->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: return (report_subject){SDL_KEYDOWN, 0, event->key.keysym.scancode};
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP: return (report_subject){SDL_MOUSEBUTTONDOWN, 0, event->button.button};
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    return (report_subject){SDL_CONTROLLERBUTTONDOWN, event->cbutton.which, event->cbutton.button};
  case SDL_FINGERDOWN:
  case SDL_FINGERUP:
    return (report_subject){SDL_FINGERDOWN, event->tfinger.touchId, event->tfinger.fingerId};
  case SDL_FINGERMOTION:
    return (report_subject){event->type, event->tfinger.touchId, event->tfinger.fingerId};
  case SDL_CONTROLLERAXISMOTION:
    return (report_subject){event->type, event->caxis.which, event->caxis.axis};
  case SDL_JOYBUTTONDOWN:
  case SDL_JOYBUTTONUP:
    return (report_subject){SDL_JOYBUTTONDOWN, event->jbutton.which, event->jbutton.button};
  case SDL_JOYAXISMOTION:
    return (report_subject){event->type, event->jaxis.which, event->jaxis.axis};
  case SDL_JOYHATMOTION: return (report_subject){event->type, event->jhat.which, event->jhat.hat};
  case SDL_CONTROLLERTOUCHPADDOWN:
  case SDL_CONTROLLERTOUCHPADMOTION:
  case SDL_CONTROLLERTOUCHPADUP:
    return (report_subject){
        SDL_CONTROLLERTOUCHPADDOWN, event->ctouchpad.which,
        (Sint64)event->ctouchpad.touchpad * SDL_MAX_UINT16 + event->ctouchpad.finger};
  case SDL_CONTROLLERSENSORUPDATE:
    return (report_subject){event->type, event->csensor.which, event->csensor.sensor};
  case LATCH_SDL_BATTERY:
  case SDL_JOYDEVICEREMOVED:
  case SDL_CONTROLLERDEVICEREMOVED: return (report_subject){event->type, event->cdevice.which, 0};
  case SDL_WINDOWEVENT:
    return (report_subject){event->type, event->window.windowID, event->window.event};
  default: return (report_subject){event->type, 0, 0};
  }
}

static bool is_same_subject(report_subject first, report_subject second) {
  return first.type == second.type && first.device == second.device && first.part == second.part;
}

/* The folded report moves to the end, so that last states keep their order. */
static void fold(latch_batch *batch, latch_report report) {
  report_subject wanted = subject_of_report(&report.event);
  int first = SDL_max(batch->capacity - FOLDED_REPORTS, 0);
  for (int index = batch->count - 1; index >= first; index--) {
    latch_report *earlier = &batch->reports[index];
    if (!is_same_subject(subject_of_report(&earlier->event), wanted)) continue;
    report.folded_presses = earlier->folded_presses + latch_report_is_press(earlier);
    report.motion_x += earlier->motion_x;
    report.motion_y += earlier->motion_y;
    memmove(earlier, earlier + 1, (size_t)(--batch->count - index) * sizeof *earlier);
    break;
  }
  if (batch->count < batch->capacity) batch->reports[batch->count++] = report;
}

static bool has_room(latch_batch *batch) {
  if (batch->count >= MAX_CAPACITY - FOLDED_REPORTS) return false;
  return batch->count < batch->capacity || resize(batch, 2 * batch->capacity);
}

static bool can_fold(Uint32 type) {
  return type != SDL_TEXTINPUT && type != LATCH_SDL_PIECE && type != LATCH_SDL_RAW_CLICK;
}

void latch_inbox_put(latch_inbox *inbox, const latch_report *report) {
  latch_batch *batch = &inbox->filling;
  if (has_room(batch)) {
    batch->reports[batch->count++] = *report;
  } else if (can_fold(report->event.type)) {
    fold(batch, *report);
  }
}

latch_batch latch_inbox_take(latch_inbox *inbox) {
  latch_batch filled = inbox->filling;
  inbox->filling = inbox->taken;
  inbox->filling.count = 0;
  inbox->taken = filled;
  return filled;
}
