#include "shape.h"
struct context { int depth; };
int grow(int by) { struct context c = {by}; return c.depth ? grow(by - 1) : 0; }
