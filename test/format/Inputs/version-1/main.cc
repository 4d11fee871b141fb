#include "shape.h"
void paint(const ui::Shape &s) { DRAW(s); }
void lonely() {}
int main() {
  ui::Circle c;
  paint(c);
  c.ui::Circle::draw(2, false);
}
