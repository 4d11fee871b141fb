//===- Shapes.h - Plane figures -------------------------------------------===//

#ifndef SHAPES_H
#define SHAPES_H

class Shape {
public:
  virtual ~Shape() = default;
  /// Returns the area in square units.
  virtual double getArea() const = 0;
};

class Circle : public Shape {
public:
  explicit Circle(double Radius) : Radius(Radius) {}
  double getArea() const override;

private:
  double Radius;
};

class Square : public Shape {
public:
  explicit Square(double Side) : Side(Side) {}
  double getArea() const override;

private:
  double Side;
};

double getLargerArea(const Shape &First, const Shape &Second);

#endif
