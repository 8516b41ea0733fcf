#include "core/base/ways.h"

/* Written out, so that no platform's trigonometry has a say in a replay. */
#define COSINE_OF_52_5_DEGREES 0.6087614290087207
#define COSINE_OF_30_DEGREES 0.8660254037844386
#define TANGENT_OF_22_5_DEGREES 0.41421356237309503

/* What is on a border on paper goes to the straight way, or the upright one, however it rounds. */
#define BORDER_MARGIN 1e-9

static int sign_along(int way, int negative) {
  return (way >> (negative + 1) & 1) - (way >> negative & 1);
}

latch_vector latch_along_way(int way, double length) {
  latch_vector signs = {sign_along(way, LATCH_LEFT), sign_along(way, LATCH_UP)};
  return latch_scaled(signs, signs.x != 0 && signs.y != 0 ? length * sqrt(0.5) : length);
}

int latch_way_of(latch_vector vector, int ways, int former) {
  if (latch_is_zero(vector)) return 0;
  latch_vector unit = latch_along_way(former, 1);
  double least_cosine = ways == 4 ? COSINE_OF_52_5_DEGREES : COSINE_OF_30_DEGREES;
  if (unit.x * vector.x + unit.y * vector.y > least_cosine * latch_length(vector)) return former;
  int across = 1 << (vector.x < 0 ? LATCH_LEFT : LATCH_RIGHT);
  int upright = 1 << (vector.y < 0 ? LATCH_UP : LATCH_DOWN);
  double width = fabs(vector.x);
  double height = fabs(vector.y);
  if (ways == 8 &&
      fmin(width, height) > TANGENT_OF_22_5_DEGREES * fmax(width, height) + BORDER_MARGIN)
    return across | upright;
  return width > height + BORDER_MARGIN ? across : upright;
}
