/* hlslc-measure runs the commands on its standard input one after another, and prints a line for each: whether it
 * succeeded, its CPU time in microseconds, its peak memory in KiB, and its time by the clock in microseconds.
 *
 * A command is its number of words, its folder, and then its words. A zero byte ends each of these.
 *
 * The kernel starts a child's peak memory at its parent's, so a script cannot measure a small process: this program
 * has to be smaller than all that it measures.
 */
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Returns NULL at the end of the input. The caller frees the word. */
static char *read_word(void)
{
    char *word = NULL;
    size_t room = 0;
    if (getdelim(&word, &room, 0, stdin) >= 0)
        return word;
    free(word);
    return NULL;
}

static long long microseconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void measure(const char *folder, char **words)
{
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDIN_FILENO);
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    long long start = microseconds_now();
    bool started = !chdir(folder) && !posix_spawn(&child, words[0], &silence, NULL, words, environ);
    bool succeeded = started && wait4(child, &status, 0, &usage) == child && !status;
    long long elapsed = microseconds_now() - start;
    posix_spawn_file_actions_destroy(&silence);
    long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    printf("%d %ld %ld %lld\n", succeeded, seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec,
           usage.ru_maxrss, elapsed);
}

/* Returns false if the input ends too soon. */
static bool read_and_measure(size_t count)
{
    char *folder = read_word();
    char **words = calloc(count + 1, sizeof *words);
    bool complete = count && folder && words;
    for (size_t i = 0; i < count && complete; i++) {
        words[i] = read_word();
        complete = words[i] != NULL;
    }
    if (complete)
        measure(folder, words);
    for (char **word = words; word && *word; word++)
        free(*word);
    free(words);
    free(folder);
    return complete;
}

int main(void)
{
    for (char *word = read_word(); word; word = read_word()) {
        size_t count = strtoul(word, NULL, 10);
        free(word);
        if (!read_and_measure(count)) {
            fputs("hlslc-measure: a command is incomplete\n", stderr);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
