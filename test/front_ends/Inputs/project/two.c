struct context { char depth; };
int two(struct context *c) { return c->depth; }
