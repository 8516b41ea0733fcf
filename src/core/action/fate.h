/* What became of the latest press on a lane, for `why`. The code that decides writes it down. */
#ifndef LATCH_CORE_ACTION_FATE_H
#define LATCH_CORE_ACTION_FATE_H

#include <stdint.h>

/* If several wires of a lane have one press, the outcome that is first here counts. Up to
 * TOGGLED_OFF, the lane owns the press. */
/* clang-format off */
#define LATCH_OUTCOMES(X) \
  X(NONE) X(PRESSED) \
  X(EXPIRED)      /* a take found it `got` seconds old, and allowed `needed` */ \
  X(DROPPED)      /* the context `by` hid it before a step saw it */ \
  X(ALREADY_DOWN) /* something else held the lane */ \
  X(FEW_TAPS)     /* it was tap number `got` */ \
  X(HOLDING) X(LET_GO) X(INTERRUPTED) /* after `got` seconds; `by` is 1 for `within` */ \
  X(WAITING)      /* `exact` holds it back for `needed` seconds */ \
  X(UNMOVED) X(CLICKING) X(STRAYED) /* of a drag or click, whose limit is `needed` units */ \
  X(TOGGLED_OFF) \
  X(COOLING)      /* it came `got` seconds after the last one that counted */ \
  X(FOUND)        /* it was down before the wire could see it */ \
  X(WEAK)         /* its level reached `got`, and the press point is `needed` */ \
  X(OUTDONE)      /* the action `by` has a longer chord */ \
  X(NO_MODIFIER)  /* the source `by` was not held */ \
  X(MUTED)        /* the action `by`, which its `unless` names, was down */ \
  X(HIDDEN)       /* by the context `by` */ \
  X(NOT_PUSHED)   /* its own context, `by`, is not on the stack */ \
  X(WITHHELD) X(CAPTURED) X(JOINED) X(OTHER_DEVICE)

#define LATCH_OUTCOME_NUMBER(id) LATCH_FATE_##id,
typedef enum { LATCH_OUTCOMES(LATCH_OUTCOME_NUMBER) } latch_outcome;
/* clang-format on */

typedef struct {
  latch_outcome outcome;
  int by;
  double got, needed;
  int64_t time_ns;
  uint16_t twin; /* this and `model` identify the joystick */
  uint32_t model;
  uint16_t source;
  uint8_t device;
} latch_fate;

#endif
