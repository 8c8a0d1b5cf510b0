/* Plays the real dxc program: prints its arguments and its input, and ends with a status of its own. */
#include <stdio.h>

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++)
        printf("[%s]", arguments[i]);
    for (int c = getchar(); c != EOF; c = getchar())
        putchar(c);
    return 5;
}
