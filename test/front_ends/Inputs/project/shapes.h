#include "traits.h"
/// The root class.
struct A { virtual int run(); };
struct B : A { int run() override; };
struct C : B { int run() override { return 3; } };
struct Mixin {};
struct D : Mixin, A {};
int helper(int Value);
int helper(char Letter);
