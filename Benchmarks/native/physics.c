// Springs and flings in closed form, with a loop for each kind of damping.
#include "baseline.h"

// The offset from the target is the sum of two weighted terms, whose shape depends on the damping.
typedef struct {
  double target, rates[2], weights[2];
} Spring;

static Spring *springs;

static Spring spring_from_rest(double omega, double ratio, double from, double to) {
  double offset = from - to, decay = ratio * omega, root = omega * sqrt(fabs(1 - ratio * ratio));
  if (ratio < 1) return (Spring){to, {decay, root}, {offset, decay * offset / root}};
  if (ratio == 1) return (Spring){to, {omega, 0}, {offset, omega * offset}};
  double slow = decay - root, fast = decay + root;
  return (Spring){to, {slow, fast}, {offset * fast / (2 * root), -offset * slow / (2 * root)}};
}

static void prepare_springs(double least_ratio, double ratio_spread) {
  int64_t state = SEED;
  springs = allocate(request.count, sizeof(Spring));
  for (int index = 0; index < request.count; index++) {
    double omega = 2 * M_PI / (0.5 + next_number(&state));
    double ratio = least_ratio + ratio_spread * next_number(&state);
    double from = 40 * next_number(&state);
    double to = 60 + 40 * next_number(&state);
    springs[index] = spring_from_rest(omega, ratio, from, to);
  }
}

static void sample_springs(double time, double *values) {
  for (int index = 0; index < request.count; index++) {
    const Spring *s = &springs[index];
    double angle = s->rates[1] * time;
    values[index] = s->target + exp(-s->rates[0] * time) * (s->weights[0] * cos(angle) + s->weights[1] * sin(angle));
  }
}

void run_springs(void) {
  prepare_springs(0.05, 0.4);
  measure(request, request.count, sample_springs);
}

static void sample_critical(double time, double *values) {
  for (int index = 0; index < request.count; index++) {
    const Spring *s = &springs[index];
    values[index] = s->target + exp(-s->rates[0] * time) * (s->weights[0] + s->weights[1] * time);
  }
}

void run_critical(void) {
  prepare_springs(1, 0);
  measure(request, request.count, sample_critical);
}

static void sample_overdamped(double time, double *values) {
  for (int index = 0; index < request.count; index++) {
    const Spring *s = &springs[index];
    values[index] = s->target + s->weights[0] * exp(-s->rates[0] * time) + s->weights[1] * exp(-s->rates[1] * time);
  }
}

void run_overdamped(void) {
  prepare_springs(1.2, 1.8);
  measure(request, request.count, sample_overdamped);
}

typedef struct {
  double rest, travel, friction;
} Fling;

static Fling *flings;

static void sample_decay(double time, double *values) {
  for (int index = 0; index < request.count; index++)
    values[index] = flings[index].rest - flings[index].travel * exp(-flings[index].friction * time);
}

void run_decay(void) {
  int64_t state = SEED;
  flings = allocate(request.count, sizeof(Fling));
  for (int index = 0; index < request.count; index++) {
    double friction = -1000 * log(0.995 + 0.004 * next_number(&state));
    double from = 100 * next_number(&state);
    double travel = (100 + 900 * next_number(&state)) / friction;
    flings[index] = (Fling){from + travel, travel, friction};
  }
  measure(request, request.count, sample_decay);
}
