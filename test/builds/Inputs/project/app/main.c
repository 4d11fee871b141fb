#include "../lib/util.h"
int main(void) {
  struct point origin = {.x = LIMIT};
  return twice(origin) - clamp(9) * 2;
}
