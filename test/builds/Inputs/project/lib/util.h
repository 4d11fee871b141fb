#ifndef UTIL_H
#define UTIL_H
#define LIMIT 3
struct point { int x; };
int twice(struct point p);
static inline int clamp(int n) { return n > LIMIT ? LIMIT : n; }
#endif
