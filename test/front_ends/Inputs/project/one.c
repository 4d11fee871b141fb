#define DECL(n) struct n *n
struct job { int id; };
DECL(job);
struct context { int depth; };
int one(struct context *c) { return c->depth + job->id; }
