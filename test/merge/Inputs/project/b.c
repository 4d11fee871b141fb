#include "shared.h"
int user(void) { return TWICE(1) + shared(2); }
