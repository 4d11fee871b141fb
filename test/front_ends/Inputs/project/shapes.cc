#include "shapes.h"
#define TRACE() helper('t')
int A::run() { return helper(1); }
int B::run() { return TRACE() + A::run(); }
int helper(int Value) { return Value ? helper(Value - 1) : 0; }
