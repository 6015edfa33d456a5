// The seeded scenes and the timing loop that the C baseline and the Qt peer share.
// The numbers are drawn in the same order as in timeline-benchmarks/Scenes.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SEED = 20240229, PROBE_FRAMES = 5, PROBE_COLUMNS = 2000 };

// The Park-Miller generator: a number between 0 and 1.
static inline double next_number(int64_t *state) {
  *state = *state * 48271 % 2147483647;
  return (double)*state / 2147483647;
}

static inline void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) {
    perror("calloc");
    exit(1);
  }
  return memory;
}

typedef struct {
  double x1, y1, x2, y2;
} Curve;

typedef struct {
  double time, value;
  int curve;
} Key;

typedef struct {
  Key *keys;
  int cursor;
} Track;

typedef struct {
  Track *tracks;
  Curve *curves;
  int track_count, key_count, curve_count;
} Keyframes;

static inline Curve random_curve(int64_t *state) {
  Curve curve;
  curve.x1 = next_number(state);
  curve.y1 = 1.6 * next_number(state) - 0.3;
  curve.x2 = next_number(state);
  curve.y2 = 1.6 * next_number(state) - 0.3;
  return curve;
}

static inline Keyframes random_keyframes(const char *workload, int count, int keys, double seconds) {
  int64_t state = SEED;
  int is_unique = !strcmp(workload, "unique");
  int is_linear = !strcmp(workload, "linear") || !strcmp(workload, "angle") || !strcmp(workload, "integer");
  Keyframes scene = {(Track *)allocate(count, sizeof(Track)),
                     (Curve *)allocate(16 + (is_unique ? (size_t)count * keys : 0), sizeof(Curve)), count, keys, 0};
  while (scene.curve_count < 16) scene.curves[scene.curve_count++] = random_curve(&state);
  for (int track = 0; track < count; track++) {
    scene.tracks[track].keys = (Key *)allocate(keys, sizeof(Key));
    for (int index = 0; index < keys; index++) {
      Key *key = &scene.tracks[track].keys[index];
      double jitter = 0.8 * (next_number(&state) - 0.5);
      double place = index + (index == 0 || index == keys - 1 ? 0 : jitter);
      key->time = floor(place * seconds / (keys - 1) * 1000 + 0.5) / 1000;
      key->value = 100 * next_number(&state);
      key->curve = is_linear ? -1 : is_unique ? scene.curve_count : (int)(16 * next_number(&state));
      if (is_unique) scene.curves[scene.curve_count++] = random_curve(&state);
    }
  }
  return scene;
}

// The first key of the segment that holds a time, found by walking from the last one used.
static inline const Key *find_segment(Track *track, int key_count, double time) {
  int cursor = track->cursor;
  while (cursor < key_count - 2 && time >= track->keys[cursor + 1].time) cursor++;
  while (cursor > 0 && time < track->keys[cursor].time) cursor--;
  track->cursor = cursor;
  return &track->keys[cursor];
}

typedef struct {
  const char *workload;
  int count, frames;
} Request;

static inline Request read_request(int argc, char **argv) {
  if (argc != 4 || atoi(argv[2]) < 1 || atoi(argv[3]) < 20) {
    fprintf(stderr, "usage: %s WORKLOAD COUNT FRAMES, with at least 20 frames\n", argv[0]);
    exit(2);
  }
  Request request = {argv[1], atoi(argv[2]), atoi(argv[3])};
  return request;
}

static inline double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

// Times `sample` over every frame, as the best of ten runs or of those that start within 1.5 s, and prints the
// result as JSON with the values of five frames. The time is that of `unit` columns.
static inline void measure_in_units(Request request, int columns, int unit,
                                    void (*sample)(double time, double *values)) {
  int kept = columns < PROBE_COLUMNS ? columns : PROBE_COLUMNS;
  double *values = (double *)allocate(columns, sizeof(double));
  double *probes = (double *)allocate(PROBE_FRAMES * kept, sizeof(double));
  double *times = (double *)allocate(request.frames, sizeof(double));
  int64_t state = SEED;
  for (int frame = 0; frame < request.frames; frame++)
    times[frame] = strcmp(request.workload, "seek") ? frame / 60.0 : floor(10000 * next_number(&state)) / 1000;

  double best = INFINITY, spent = 0;
  for (int run = 0; run < 10 && spent < 1.5; run++) {
    double start = cpu_seconds();
    for (int frame = 0, probe = 0; frame < request.frames; frame++) {
      sample(times[frame], values);
      if (frame == ((2 * probe + 1) * request.frames / 10 | 1))
        memcpy(probes + kept * probe++, values, kept * sizeof(double));
    }
    double seconds = cpu_seconds() - start;
    best = fmin(best, seconds);
    spent += seconds;
  }
  printf("{\"nsPerValue\": %g, \"probes\": [", best * 1e9 / request.frames / columns * unit);
  for (int index = 0; index < PROBE_FRAMES * kept; index++) {
    if (index) putchar(',');
    if (isfinite(probes[index])) printf("%.17g", probes[index]);
    else printf("NaN");
  }
  puts("]}");
}

static inline void measure(Request request, int columns, void (*sample)(double time, double *values)) {
  measure_in_units(request, columns, 1, sample);
}
