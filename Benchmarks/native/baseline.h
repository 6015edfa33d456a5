// What the baseline's workloads share: the Bezier solver, and a way through a track's keys.
#include "scenes.h"

typedef struct {
  double ax, bx, cx, ay, by, cy;
} Cubic;

static inline Cubic cubic_of(Curve c) {
  return (Cubic){1 - 3 * (c.x2 - c.x1), 3 * c.x2 - 6 * c.x1, 3 * c.x1,
                 1 - 3 * (c.y2 - c.y1), 3 * c.y2 - 6 * c.y1, 3 * c.y1};
}

// Newton's method, then bisection, until x is within 1e-7.
static inline double solve(const Cubic *c, double x) {
  double t = x;
  for (int step = 0; step < 8; step++) {
    double miss = ((c->ax * t + c->bx) * t + c->cx) * t - x;
    if (fabs(miss) < 1e-7) return t;
    double slope = (3 * c->ax * t + 2 * c->bx) * t + c->cx;
    if (fabs(slope) < 1e-6) break;
    t -= miss / slope;
    // Outside the unit range x(t) can have other roots.
    if (t < 0 || t > 1) break;
  }
  double low = 0, high = 1;
  for (t = x;; t = (low + high) / 2) {
    double miss = ((c->ax * t + c->bx) * t + c->cx) * t - x;
    if (fabs(miss) < 1e-7) return t;
    if (miss < 0) low = t;
    else high = t;
  }
}

static inline double ease(const Cubic *c, double progress) {
  double t = solve(c, progress);
  return ((c->ay * t + c->by) * t + c->cy) * t;
}

static inline double mix(double from, double to, double progress) { return from + (to - from) * progress; }

static inline double clamp(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}

static inline void normalise(double *q) {
  double factor = 1 / sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  for (int part = 0; part < 4; part++) q[part] *= factor;
}

// A process runs one workload, so its request and its tracks are global.
extern Request request;
extern Keyframes scene;
extern Cubic *cubics;

void prepare_keyframes(int count, int keys, double seconds);

// The first key of a track's segment, its place among the keys of all tracks, and the progress to the next key.
typedef struct {
  const Key *key;
  int index;
  double progress;
} Segment;

static inline Segment segment_at(int track, double time) {
  const Key *key = find_segment(&scene.tracks[track], scene.key_count, time);
  double progress = (time - key[0].time) / (key[1].time - key[0].time);
  return (Segment){key, track * scene.key_count + scene.tracks[track].cursor, progress > 1 ? 1 : progress};
}

static inline double eased_progress(Segment s) { return ease(&cubics[s.key->curve], s.progress); }

static inline double eased_value(int track, double time) {
  Segment s = segment_at(track, time);
  return mix(s.key[0].value, s.key[1].value, eased_progress(s));
}

// Each prepares its scene and times it.
typedef void Workload(void);
Workload run_keyframes, run_hermite, run_clamped, run_additive, run_weights, run_angle, run_integer, run_export;
Workload run_penner, run_steps, run_stops;
Workload run_speed, run_own_speed, run_warp, run_remap;
Workload run_springs, run_critical, run_overdamped, run_decay;
Workload run_color, run_oklab;
Workload run_path, run_per_component;
Workload run_skeleton, run_rotation, run_crowd;
