#include "util.h"
static int calls;
int twice(struct point p) { ++calls; return clamp(p.x) * 2; }
