// Runs a command with its output dropped, and prints its CPU seconds, wall seconds and peak bytes.
// A child's peak starts from its parent's, so a parent as large as Python cannot measure a small program.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TIME_LIMIT = 60 };

static double wall_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fprintf(stderr, "usage: %s COMMAND [ARGUMENT]...\n", argv[0]);
    return 2;
  }
  double start = wall_seconds();
  pid_t child = fork();
  if (child == 0) {
    alarm(TIME_LIMIT);
    if (freopen("/dev/null", "w", stdout)) execvp(argv[1], argv + 1);
    perror(argv[1]);
    _exit(127);
  }
  int status;
  struct rusage used;
  if (child < 0 || wait4(child, &status, 0, &used) < 0) {
    perror(argv[0]);
    return 1;
  }
  if (WIFSIGNALED(status)) {
    fprintf(stderr, "ended by signal %d after %.0f s\n", WTERMSIG(status), wall_seconds() - start);
    return 1;
  }
#ifdef __APPLE__
  long peak = used.ru_maxrss;
#else
  long peak = used.ru_maxrss * 1024;
#endif
  double cpu = used.ru_utime.tv_sec + used.ru_stime.tv_sec + (used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
  printf("%g %g %ld\n", cpu, wall_seconds() - start, peak);
  return WEXITSTATUS(status);
}
