#include "shape.h"

namespace geo {

double squared(double Value) { return Value * Value; }

double Square::area() const { return squared(Side); }

double perimeter(double Side) { return 4 * Side; }

} // namespace geo
