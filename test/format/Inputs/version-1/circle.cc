#include "shape.h"
static int steps(int n) { return n ? steps(n - 1) : 0; }
void ui::Circle::draw(Size scale, bool fill) const {
  int count = steps(scale);
  count += fill;
}
