#include "shapes.h"
static_assert(getSize() == 4);
int drive(A &Base, B &Middle) {
  int Total = Base.run();
  Total += Middle.run();
  return Total + getSize();
}
Traits<char> Unused;
