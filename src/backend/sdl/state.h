/* What the files of the backend share.
 *
 *   SDL -> watch.c -> inbox -> collect.c -> keys.c, pointer.c, pads.c, window.c -> the core
 *          any thread        | the thread that runs Lua
 *
 * lifetime.c joins and leaves SDL; text.c and motors.c carry out what the script asks. */
#ifndef LATCH_SDL_STATE_H
#define LATCH_SDL_STATE_H

#include "backend/sdl/calls.h"
#include "backend/sdl/inbox.h"
#include "backend/sdl/x11.h"
#include "backend/slots.h"

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "latch needs SDL 2.0.18 or later"
#endif

enum { LATCH_MS_NS = 1000000, LATCH_MESSAGE_BYTES = 512, LATCH_COUNT_BYTES = 24 };

/* USB vendor ids. */
enum {
  LATCH_VENDOR_MICROSOFT = 0x045E,
  LATCH_VENDOR_SONY = 0x054C,
  LATCH_VENDOR_NINTENDO = 0x057E
};

typedef struct {
  Uint64 added_count;  /* SDL's performance counter when the watch was added */
  SDL_threadID thread; /* that joined SDL */
  bool rewritten;      /* used on that thread alone */
  SDL_mutex *lock;     /* guards all below */
  latch_inbox inbox;
  latch_x11 x11;
  uint64_t pump;
  bool with_focus;
  int64_t taken_ns;
} latch_sdl_watch;

typedef struct {
  Uint32 own_id, id; /* of the window that it opened, and of the one that it reads; or 0 */
  Uint32 highest_id; /* that an event has named */
  bool appeared;     /* a window has sent an event in this batch */
  bool unfocused, quit_reported;
  int size[LATCH_EVENT_VALUES]; /* as last reported */
} latch_sdl_windows;

typedef struct {
  SDL_TouchID device;
  SDL_FingerID finger;
  int id; /* ours; 0 for a free place */
} latch_sdl_finger;

/* The masks are of SDL_BUTTON bits. */
typedef struct {
  latch_mouse_mode mode;
  bool over; /* `position` is where the pointer is */
  SDL_Point position;
  Uint32 down;
  Uint32 stuck;  /* down in SDL since before focus was lost */
  Uint32 let_go; /* stuck, and since seen up */
  latch_sdl_finger fingers[LATCH_FINGER_SLOTS];
  int last_finger_id;
} latch_sdl_pointer;

typedef struct {
  bool connected;
  bool by_label;                  /* SDL's A is its east button */
  SDL_GameController *controller; /* NULL once SDL has quit */
  SDL_JoystickID instance;
  uint64_t first_pump; /* earlier reports are older than the state that was found */
  int64_t connected_ns;
  uint32_t down; /* a bit for each SDL button */
  Sint16 axes[SDL_CONTROLLER_AXIS_MAX], found_axes[SDL_CONTROLLER_AXIS_MAX];
  latch_rumble motors; /* as last sent; `end_ns` is when to send again */
} latch_sdl_pad;

/* A switch that is global to SDL, which this input may have a share in keeping on. */
typedef enum {
  LATCH_SWITCH_TEXT,
  LATCH_SWITCH_BACKGROUND,
  LATCH_SWITCH_RAW_EVENTS,
  LATCH_SWITCHES
} latch_sdl_switch;

struct latch_sdl {
  latch_backend backend;
  latch_input *input;
  bool attached;
  Uint64 start_count, counts_per_second;
  Uint32 subsystems;             /* that it holds; 0 while SDL is not joined */
  char epoch[LATCH_COUNT_BYTES]; /* tells this life of SDL from the next */
  bool shares[LATCH_SWITCHES];
  latch_sdl_watch watch;
  latch_sdl_windows windows;
  latch_sdl_pointer pointer;
  uint32_t characters[LATCH_KEY_CODES];
  bool text_on;
  char *clipboard;
  char *mappings; /* the text of the file, or NULL */
  latch_slots slots;
  latch_sdl_pad pads[LATCH_PAD_SLOTS];
  int64_t next_scan_ns;
  char message[LATCH_MESSAGE_BYTES];
};

static inline void latch_sdl_submit(latch_sdl *sdl, latch_event event) {
  latch_input_submit(sdl->input, &event);
}

/* Whether the library is sdl2-compat on SDL3, whose patch numbers start at 50. */
static inline bool latch_sdl_is_compat(void) {
  SDL_version version;
  SDL_GetVersion(&version);
  return version.patch >= 50;
}

/* Ask this first: of a device that it does not know, SDL asks its video, running or not. */
static inline bool latch_sdl_knows_touch_device(SDL_TouchID device) {
  for (int index = SDL_GetNumTouchDevices() - 1; index >= 0; index--) {
    if (SDL_GetTouchDevice(index) == device) return true;
  }
  return false;
}

/* lifetime.c */

/* Whether SDL may be called. It notices a host's SDL_Quit, and forgets what that freed. */
bool latch_sdl_is_joined(latch_sdl *sdl);
/* After a host's SDL_Quit: ends what was held, and joins again if SDL is back. */
void latch_sdl_recover(latch_sdl *sdl, int64_t now_ns);
/* Formats `message`, and gives it. */
const char *latch_sdl_fail(latch_sdl *sdl, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);

/* switches.c */

/* Takes or gives up a share. The last to leave switches off; what a host had on stays on. */
void latch_sdl_hold_switch(latch_sdl *sdl, latch_sdl_switch which, bool held);
/* For an input that owns the queue. The start of SDL's video switches text input on unasked, and
 * under sdl2-compat raw events off. */
void latch_sdl_restore_switches(void);

/* watch.c */

void latch_sdl_start_watching(latch_sdl *sdl);
void latch_sdl_stop_watching(latch_sdl *sdl);
/* Follows a stop while SDL is running. */
void latch_sdl_announce_removal(const latch_sdl *sdl);
latch_batch latch_sdl_take_reports(latch_sdl *sdl);
/* Gives the number that later reports will have at least, and earlier ones have not. */
uint64_t latch_sdl_end_pump(latch_sdl *sdl);

/* window.c */

const char *latch_sdl_open_window(latch_sdl *sdl, const latch_platform_options *options);
/* Makes sure that the window it reads still exists, or looks for another. */
void latch_sdl_follow_window(latch_sdl *sdl, int64_t time_ns);
/* Reports the size, pointer, layout and focus as they are now. */
void latch_sdl_survey_window(latch_sdl *sdl, int64_t time_ns, bool found);
void latch_sdl_set_focus(latch_sdl *sdl, int64_t time_ns, bool focused);
void latch_sdl_deliver_window(latch_sdl *sdl, const latch_report *report);

/* keys.c */

/* Drops the key-ups that SDL made up for the loss of focus at `index`. */
void latch_sdl_drop_key_resets(latch_batch batch, int index);
void latch_sdl_deliver_key(latch_sdl *sdl, const latch_report *report);
void latch_sdl_read_layout(latch_sdl *sdl, int64_t time_ns, bool found);

/* text.c */

void latch_sdl_deliver_text(latch_sdl *sdl, const latch_report *report);
void latch_sdl_sync_text(latch_sdl *sdl);

/* pointer.c */

void latch_sdl_deliver_mouse(latch_sdl *sdl, const latch_report *report);
void latch_sdl_deliver_finger(latch_sdl *sdl, const latch_report *report);
void latch_sdl_find_pointer(latch_sdl *sdl, int64_t time_ns);
void latch_sdl_leave_pointer(latch_sdl *sdl, int64_t time_ns);
void latch_sdl_blur_pointer(latch_sdl *sdl);
void latch_sdl_check_stuck_buttons(latch_sdl *sdl, int64_t time_ns);

/* pads.c */

/* Drops the zeros and button-ups that SDL made up for the removal at `index`. */
void latch_sdl_drop_pad_resets(latch_sdl *sdl, latch_batch batch, int index);
void latch_sdl_deliver_pad_button(latch_sdl *sdl, const latch_report *report);
/* Takes the other axis of the stick out of the batch, if it moved too. */
void latch_sdl_deliver_pad_axis(latch_sdl *sdl, latch_batch batch, int index);
/* Reads what a new pad holds, and reports its axes. */
void latch_sdl_survey_pad(latch_sdl *sdl, latch_sdl_pad *pad);

/* plugs.c */

/* The connected pad with that instance id, or NULL. */
latch_sdl_pad *latch_sdl_pad_of(latch_sdl *sdl, SDL_JoystickID instance);
void latch_sdl_scan_pads(latch_sdl *sdl, int64_t time_ns);
void latch_sdl_disconnect(latch_sdl *sdl, latch_sdl_pad *pad, int64_t time_ns);

static inline uint8_t latch_sdl_device_of(const latch_sdl *sdl, const latch_sdl_pad *pad) {
  return (uint8_t)(LATCH_FIRST_PAD + (pad - sdl->pads));
}

/* motors.c */

/* Gives the time of the next change, or LATCH_NEVER. */
int64_t latch_sdl_sync_motors(latch_sdl *sdl);
/* Stills its motors, if this input drives them, and closes it. */
void latch_sdl_release_pad(latch_sdl_pad *pad);

/* mappings.c */

/* Reads and checks the file into `mappings`. Gives NULL or a message. */
const char *latch_sdl_read_mappings(latch_sdl *sdl, const latch_platform_options *options);
void latch_sdl_add_mappings(const char *text);

#endif
