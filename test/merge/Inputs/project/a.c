#include "shared.h"
int shared(int n) { return n; }
