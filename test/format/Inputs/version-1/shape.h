#pragma once
namespace ui {
/// Something that can be drawn.
/// It has no colour.
struct Shape {
  typedef int Size;
  /** Paints the outline. */
  virtual void draw(Size scale, // Never zero.
                    bool fill = true) const = 0;
};
class Circle : public Shape {
public:
  void draw(Size scale, bool fill) const override;
};
struct Ring : Circle {
  void draw(Size, bool) const override {}
};
} // namespace ui
#define DRAW(s) (s).draw(1, true)
