//===- Shapes.cpp - Plane figures -----------------------------------------===//

#include "Shapes.h"

constexpr double Pi = 3.141592653589793;

double Circle::getArea() const { return Pi * Radius * Radius; }

double Square::getArea() const { return Side * Side; }

double getLargerArea(const Shape &First, const Shape &Second) {
  return First.getArea() < Second.getArea() ? Second.getArea()
                                            : First.getArea();
}
