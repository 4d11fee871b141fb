#include "shape.h"
struct context { enum { Low } depth; };
static int level(struct context *c) { again: if (TWICE(c->depth)) goto again; return Low; }
