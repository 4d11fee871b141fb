#pragma once
#define TWICE(x) (grow(x) + grow(x))
/// Doubles.
int grow(int by);
#ifdef __cplusplus
namespace geo {
struct Shape {
  virtual int area() const = 0; ///< In cells.
  template <class T> T as() { return T(area()); }
};
template <class T> struct Box {};
template <> struct Box<int> {};
} // namespace geo
#else
struct context;
#endif
