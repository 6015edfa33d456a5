// Easings other than Beziers. A key's curve, from 0 to 15, chooses among them.
#include "baseline.h"

// The height of a parabola of the bounce that lands at `start` and `end`, in elevenths.
static double hop(double elevenths, double start, double end) { return (elevenths - start) * (end - elevenths) / 16; }

static double penner(int curve, double p) {
  double rest = 1 - p;
  switch (curve % 8) {
    case 0: return p < 0.5 ? 4 * p * p * p : 1 - 4 * rest * rest * rest;
    case 1: return 1 - rest * rest;
    case 2: return (1 - cos(M_PI * p)) / 2;
    case 3: return 1 - (exp2(10 * rest) - 1) / 1023;
    case 4: return 1 - rest * rest * (2.70158 * rest - 1.70158);
    case 5: return p == 1 ? 1 : 1 - exp2(-10 * p) * cos(20 * M_PI / 3 * p);
    case 6: {
      double e = 11 * p;
      return 1 - (e < 4 ? hop(e, -4, 4) : e < 8 ? hop(e, 4, 8) : e < 10 ? hop(e, 8, 10) : hop(e, 10, 11));
    }
    default: return p * p * p * p;
  }
}

static void sample_penner(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    values[track] = mix(s.key[0].value, s.key[1].value, penner(s.key->curve, s.progress));
  }
}

void run_penner(void) {
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_penner);
}

static void sample_steps(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    int count = 2 + 3 * s.key->curve;
    values[track] = mix(s.key[0].value, s.key[1].value, floor(s.progress * count) / count);
  }
}

void run_steps(void) {
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_steps);
}

enum { STOP_COUNT = 9 };

typedef struct {
  double progress, value;
} Stop;

static Stop stops[16][STOP_COUNT];

static void sample_stops(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    const Stop *stop = stops[s.key->curve];
    while (s.progress > stop[1].progress) stop++;
    double share = (s.progress - stop[0].progress) / (stop[1].progress - stop[0].progress);
    values[track] = mix(s.key[0].value, s.key[1].value, mix(stop[0].value, stop[1].value, share));
  }
}

void run_stops(void) {
  int64_t state = SEED;
  for (int curve = 0; curve < 16; curve++) {
    for (int index = 1; index < STOP_COUNT - 1; index++) {
      stops[curve][index].progress = (index + 0.8 * (next_number(&state) - 0.5)) / (STOP_COUNT - 1);
      stops[curve][index].value = next_number(&state);
    }
    stops[curve][STOP_COUNT - 1] = (Stop){1, 1};
  }
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_stops);
}
