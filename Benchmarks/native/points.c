// Points in a plane: on Bezier paths travelled by arc length, or with an easing for each component.
#include "baseline.h"

enum { PIECES = 16 };

// For each axis the coefficients of 1, u, u^2 and u^3, and the length up to each of some evenly spaced parameters.
typedef struct {
  double x[4], y[4], lengths[PIECES + 1];
} Path;

static Path *paths;

static inline double position(const double *c, double u) { return c[0] + u * (c[1] + u * (c[2] + u * c[3])); }

static inline double speed(const Path *p, double u) {
  double x = p->x[1] + u * (2 * p->x[2] + u * 3 * p->x[3]), y = p->y[1] + u * (2 * p->y[2] + u * 3 * p->y[3]);
  return sqrt(x * x + y * y);
}

// By three-point Gauss-Legendre quadrature, which is enough for one piece.
static double arc_length(const Path *p, double low, double high) {
  double middle = (low + high) / 2, half = (high - low) / 2, reach = half * sqrt(0.6);
  return half * (8.0 / 9 * speed(p, middle) + 5.0 / 9 * (speed(p, middle - reach) + speed(p, middle + reach)));
}

// A guess from the table, then Newton's method until the length is within 1e-7 of the whole.
static double parameter_at(const Path *p, double share) {
  double whole = p->lengths[PIECES], wanted = share * whole;
  int piece = 0;
  while (piece < PIECES - 1 && p->lengths[piece + 1] <= wanted) piece++;
  double low = (double)piece / PIECES, remaining = wanted - p->lengths[piece];
  double u = low + remaining / (p->lengths[piece + 1] - p->lengths[piece]) / PIECES;
  for (int step = 0; step < 8; step++) {
    double miss = arc_length(p, low, u) - remaining;
    if (fabs(miss) < 1e-7 * whole) break;
    u -= miss / speed(p, u);
  }
  return u;
}

static void sample_path(double time, double *values) {
  for (int track = 0; track < request.count; track++, values += 2) {
    Segment s = segment_at(track, time);
    const Path *path = &paths[s.index];
    double u = parameter_at(path, clamp(eased_progress(s), 0, 1));
    values[0] = position(path->x, u);
    values[1] = position(path->y, u);
  }
}

// The handles are offsets from the two ends.
static void set_axis(double *c, double from, double chord, double leaving, double arriving) {
  c[0] = from;
  c[1] = 3 * leaving;
  c[2] = 3 * (chord + arriving) - 6 * leaving;
  c[3] = 3 * (leaving - arriving) - 2 * chord;
}

// A key's point, and its segment's two handles as shares of the chord, along it and across it.
typedef struct {
  double x, y, along[2], across[2];
} Waypoint;

void run_path(void) {
  int64_t state = SEED;
  prepare_keyframes(request.count, 8, 10);
  int count = request.count * scene.key_count;
  Waypoint *points = allocate(count, sizeof(Waypoint));
  for (Waypoint *point = points; point < points + count; point++) {
    point->x = 100 * next_number(&state);
    point->y = 100 * next_number(&state);
    for (int end = 0; end < 2; end++) {
      point->along[end] = 0.1 + 0.4 * next_number(&state);
      point->across[end] = next_number(&state) - 0.5;
    }
  }
  paths = allocate(count, sizeof(Path));
  for (int index = 0; index < count - 1; index++) {
    const Waypoint *w = &points[index];
    Path *p = &paths[index];
    double x = w[1].x - w[0].x, y = w[1].y - w[0].y;
    set_axis(p->x, w->x, x, w->along[0] * x - w->across[0] * y, -(w->along[1] * x - w->across[1] * y));
    set_axis(p->y, w->y, y, w->along[0] * y + w->across[0] * x, -(w->along[1] * y + w->across[1] * x));
    for (int piece = 0; piece < PIECES; piece++)
      p->lengths[piece + 1] = p->lengths[piece] + arc_length(p, (double)piece / PIECES, (piece + 1.0) / PIECES);
  }
  free(points);
  measure(request, 2 * request.count, sample_path);
}

// A track's own keys hold x; these hold y at the same times.
typedef struct {
  double value;
  int curve;
} Component;

static Component *ys;

static void sample_per_component(double time, double *values) {
  for (int track = 0; track < request.count; track++, values += 2) {
    Segment s = segment_at(track, time);
    const Component *y = &ys[s.index];
    values[0] = mix(s.key[0].value, s.key[1].value, eased_progress(s));
    values[1] = mix(y[0].value, y[1].value, ease(&cubics[y->curve], s.progress));
  }
}

void run_per_component(void) {
  int64_t state = SEED;
  prepare_keyframes(request.count, 8, 10);
  int count = request.count * scene.key_count;
  ys = allocate(count, sizeof(Component));
  for (Component *y = ys; y < ys + count; y++) {
    y->value = 100 * next_number(&state);
    y->curve = (int)(16 * next_number(&state));
  }
  measure(request, 2 * request.count, sample_per_component);
}
