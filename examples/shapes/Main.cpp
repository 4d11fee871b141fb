//===- Main.cpp - Compare the areas of shapes -----------------------------===//

#include "Shapes.h"

#include <cstdio>

/// Canvas::getArea() is unrelated to Shape::getArea(), and xref distinguishes
/// them.
struct Canvas {
  double getArea() const { return Width * Height; }
  double Width, Height;
};

int main() {
  const Circle Disc(1.5);
  const Square Tile(2.5);
  const Canvas Background{4, 3};
  std::printf("uncovered area: %.1f\n",
              Background.getArea() - getLargerArea(Disc, Tile));
}
