struct list { struct list *next; };
#define FOR_EACH(item, head) for (item = (head); item; item = item->next)
int list_length(struct list *head);
