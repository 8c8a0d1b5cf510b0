#define TWICE(x) ((x) + * (x))
#define FOUR(x) TWICE(x)
static int a = FOUR(1);
