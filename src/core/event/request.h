/* What a script asks of the platform, and what the platform answers. */
#ifndef LATCH_CORE_EVENT_REQUEST_H
#define LATCH_CORE_EVENT_REQUEST_H

#include <stdbool.h>

/* Recordings store these numbers, so none may change. After each, what the request holds. */
typedef enum {
  LATCH_READ_CLIPBOARD = 0,  /* nothing; the answer has the text */
  LATCH_WRITE_CLIPBOARD = 1, /* the text */
  LATCH_SET_MOUSE_MODE = 2,  /* a latch_mouse_mode */
  LATCH_SET_LED = 3,         /* a pad, and red, green and blue from 0 to 1 */
  LATCH_SET_PLAYER = 4,      /* a pad, and its number from 1; 0 switches the lights off */
  LATCH_PLACE_TEXT = 5,      /* x, y, width and height of the text field, in window units */
  LATCH_FIND_WINDOW = 6,     /* nothing; the answer has the width, the height and the handle */
  LATCH_WARP_MOUSE = 7       /* x and y, in whole window units */
} latch_request_kind;

typedef enum { LATCH_MOUSE_FREE, LATCH_MOUSE_CONFINED, LATCH_MOUSE_LOCKED } latch_mouse_mode;

typedef struct {
  latch_request_kind kind;
  int device;
  double values[4];
  const char *text;
  bool is_unrecorded; /* the answer makes no difference to the script */
} latch_request;

typedef struct {
  bool granted;
  double values[2];
  const char *text; /* what was asked for, or why it was refused; may be NULL */
  void *window;
} latch_answer;

#endif
