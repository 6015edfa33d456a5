// Eased tracks whose clocks are scaled, warped or remapped. A clock that they share is read once a frame.
#include "baseline.h"

static Cubic ease_in_out;
static const Curve EASE_IN_OUT = {0.42, 0, 0.58, 1};

static void sample_eased(double time, double *values) {
  for (int track = 0; track < request.count; track++) values[track] = eased_value(track, time);
}

static void sample_speed(double time, double *values) { sample_eased(1.5 * time, values); }

void run_speed(void) {
  prepare_keyframes(request.count, 8, 15);
  measure(request, request.count, sample_speed);
}

static double *speeds;

static void sample_own_speed(double time, double *values) {
  for (int track = 0; track < request.count; track++) values[track] = eased_value(track, speeds[track] * time);
}

void run_own_speed(void) {
  int64_t state = SEED;
  speeds = allocate(request.count, sizeof(double));
  for (int track = 0; track < request.count; track++) speeds[track] = floor(500 + 1000 * next_number(&state)) / 1000;
  prepare_keyframes(request.count, 8, 15);
  measure(request, request.count, sample_own_speed);
}

static void sample_warp(double time, double *values) { sample_eased(10 * ease(&ease_in_out, time / 10), values); }

void run_warp(void) {
  ease_in_out = cubic_of(EASE_IN_OUT);
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_warp);
}

// The times are shares of the run, and the values are what the clock then reads.
static Key remap_keys[] = {{0, 0, 0}, {0.4, 6, 0}, {0.65, 4, 0}, {1, 10, 0}};
static Track remap = {remap_keys, 0};

static void sample_remap(double time, double *values) {
  double share = time * 60 / request.frames;
  const Key *key = find_segment(&remap, sizeof remap_keys / sizeof *remap_keys, share);
  double progress = (share - key[0].time) / (key[1].time - key[0].time);
  sample_eased(mix(key[0].value, key[1].value, ease(&ease_in_out, progress)), values);
}

void run_remap(void) {
  ease_in_out = cubic_of(EASE_IN_OUT);
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_remap);
}
