#include "core/wiring/options.h"

#include <string.h>

#define ROW(its_name, its_kind, ...)                                       \
  {.name = #its_name,                                                      \
   .kind = LATCH_OPTION_##its_kind,                                        \
   .offset = offsetof(latch_options, LATCH_FIELD_OF_##its_kind(its_name)), \
   .bytes = sizeof(LATCH_TYPE_OF_##its_kind),                              \
   __VA_ARGS__},
const latch_option latch_option_table[] = {LATCH_OPTIONS(ROW){.name = NULL}};

void latch_options_set(latch_options *options, const latch_option *option, const double *numbers) {
  void *field = (char *)options + option->offset;
  switch (option->kind) {
  case LATCH_OPTION_FLAG: *(bool *)field = numbers[0] != 0; break;
  case LATCH_OPTION_CHOICE:
  case LATCH_OPTION_SWITCH:
  case LATCH_OPTION_ACTION:
  case LATCH_OPTION_WHOLE: *(int *)field = (int)numbers[0]; break;
  case LATCH_OPTION_NUMBER:
  case LATCH_OPTION_DISTANCE:
  case LATCH_OPTION_SHARE: *(double *)field = numbers[0]; break;
  case LATCH_OPTION_SECONDS: *(int64_t *)field = latch_to_ns(numbers[0]); break;
  case LATCH_OPTION_RECTANGLE:
    *(latch_rectangle *)field = (latch_rectangle){numbers[0], numbers[1], numbers[2], numbers[3]};
    break;
  case LATCH_OPTION_REPEATS:
    *(latch_repeats *)field = (latch_repeats){latch_to_ns(numbers[0]), latch_to_ns(numbers[1])};
  }
}

void latch_options_reset(latch_options *options) {
  *options = (latch_options){.repeats = LATCH_DEFAULT_REPEATS};
  for (const latch_option *option = latch_option_table; option->name; option++) {
    if (option->fallback != 0) latch_options_set(options, option, (double[4]){option->fallback});
  }
}

/* An action of one dimension has only x, which takes the options of both axes. */
static latch_vector factors_of(const latch_options *options, latch_type type, double factor) {
  latch_vector factors = {factor * options->scale_x, factor * options->scale_y};
  bool is_line = latch_dimensions(type) == 1;
  if (is_line) factors.x *= options->scale_y;
  if (options->invert_x || (is_line && options->invert_y)) factors.x = -factors.x;
  if (options->invert_y) factors.y = -factors.y;
  return factors;
}

void latch_options_complete(latch_options *options, latch_type type) {
  latch_options defaults;
  latch_options_reset(&defaults);
  if (options->release == LATCH_DEPENDS) options->release = options->press * LATCH_RELEASE_SHARE;
  options->motion_factors = factors_of(options, type, options->scale);
  options->level_factors =
      factors_of(options, type, latch_has_rate(type) ? options->rate : options->scale);
  options->has_gesture = type == LATCH_BUTTON && latch_gestures_differ(options, &defaults);
  options->has_default_dead_zone =
      options->deadzone == LATCH_DEPENDS && options->outer == 1 && options->shape == LATCH_RADIAL;
}

static bool differ_in(const latch_options *first, const latch_options *second,
                      const latch_option *option) {
  return memcmp((const char *)first + option->offset, (const char *)second + option->offset,
                option->bytes) != 0;
}

bool latch_shapes_differ(const latch_options *first, const latch_options *second) {
  for (const latch_option *option = latch_option_table; option->name; option++) {
    if (option->reshapes && differ_in(first, second, option)) return true;
  }
  return false;
}

bool latch_gestures_differ(const latch_options *first, const latch_options *second) {
  for (const latch_option *option = latch_option_table; option->name; option++) {
    if (option->is_gesture && differ_in(first, second, option)) return true;
  }
  return false;
}
