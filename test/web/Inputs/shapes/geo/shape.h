#pragma once

namespace geo {

/// Anything that covers part of the plane.
class Shape {
public:
  virtual ~Shape() = default;
  /// The size of the inside, in square units.
  virtual double area() const = 0;
};

class Square : public Shape {
public:
  explicit Square(double Side) : Side(Side) {}
  double area() const override;

private:
  double Side;
};

class Tile : public Square {
public:
  Tile() : Square(1) {}
  double area() const override { return 1; }
};

double squared(double Value);

} // namespace geo
