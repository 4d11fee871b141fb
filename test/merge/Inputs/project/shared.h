#pragma once
int shared(int n);
#define TWICE(n) (shared(n) * 2)
