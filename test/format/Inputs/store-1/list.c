#include "list.h"
int list_length(struct list *head) {
  int length = 0;
  struct list *item;
  FOR_EACH(item, head) ++length;
  return length;
}
