#include "shape.h"
namespace {
class Square : public geo::Shape {
  int area() const override { return TWICE(side); }
  int side = R"(")"[0];
};
} // namespace
int operator+(geo::Shape &s, int) { return s.as<int>(); }
