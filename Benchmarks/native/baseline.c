// The baseline: what a good engineer writes first. An array of tracks, a cached segment for each, the browsers' way
// of solving a Bezier, libm for springs, a normalised lerp for rotations, and printf for tables.
#include "scenes.h"

static Request request;
static Keyframes scene;

typedef struct {
  double ax, bx, cx, ay, by, cy;
} Cubic;

static Cubic *cubics;

// Newton's method, then bisection, until x is within 1e-7.
static double solve(const Cubic *c, double x) {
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

static void prepare_keyframes(int keys, double seconds) {
  scene = random_keyframes(request.workload, request.count, keys, seconds);
  cubics = allocate(scene.curve_count, sizeof(Cubic));
  for (int index = 0; index < scene.curve_count; index++) {
    Curve c = scene.curves[index];
    cubics[index] = (Cubic){1 - 3 * (c.x2 - c.x1), 3 * c.x2 - 6 * c.x1, 3 * c.x1,
                            1 - 3 * (c.y2 - c.y1), 3 * c.y2 - 6 * c.y1, 3 * c.y1};
  }
}

static void sample_keyframes(double time, double *values) {
  for (int index = 0; index < scene.track_count; index++) {
    const Key *key = find_segment(&scene.tracks[index], scene.key_count, time);
    double progress = (time - key[0].time) / (key[1].time - key[0].time);
    if (progress > 1) progress = 1;
    if (key->curve >= 0) {
      const Cubic *c = &cubics[key->curve];
      double t = solve(c, progress);
      progress = ((c->ay * t + c->by) * t + c->cy) * t;
    }
    values[index] = key[0].value + (key[1].value - key[0].value) * progress;
  }
}

static FILE *table;
static const char *cell_format;

static void write_row(double time, double *values) {
  sample_keyframes(time, values);
  fprintf(table, "%ld", lround(time * 60));
  fprintf(table, cell_format, time);
  for (int index = 0; index < scene.track_count; index++) fprintf(table, cell_format, values[index]);
  fputc('\n', table);
}

typedef struct {
  double target, decay, frequency, cosine_weight, sine_weight;
} Spring;

static Spring *springs;

static void prepare_springs(void) {
  int64_t state = SEED;
  springs = allocate(request.count, sizeof(Spring));
  for (int index = 0; index < request.count; index++) {
    double omega = 2 * M_PI / (0.5 + next_number(&state));
    double ratio = 0.05 + 0.4 * next_number(&state);
    double from = 40 * next_number(&state);
    double to = 60 + 40 * next_number(&state);
    double frequency = omega * sqrt(1 - ratio * ratio);
    springs[index] = (Spring){to, ratio * omega, frequency, from - to, ratio * omega * (from - to) / frequency};
  }
}

static void sample_springs(double time, double *values) {
  for (int index = 0; index < request.count; index++) {
    const Spring *s = &springs[index];
    double angle = s->frequency * time;
    values[index] = s->target + exp(-s->decay * time) * (s->cosine_weight * cos(angle) + s->sine_weight * sin(angle));
  }
}

// The parts are a translation, a quaternion and a scale.
typedef struct {
  double time, parts[10];
} Pose;

typedef struct {
  Pose *poses;
  int cursor;
} Joint;

static Joint *joints;
static int pose_count;

static void normalise(double *q) {
  double factor = 1 / sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  for (int part = 0; part < 4; part++) q[part] *= factor;
}

static void prepare_skeleton(void) {
  int64_t state = SEED;
  pose_count = request.frames / 2 + 1;
  joints = allocate(request.count, sizeof(Joint));
  for (int joint = 0; joint < request.count; joint++) {
    double rotation[4] = {0, 0, 0, 1};
    joints[joint].poses = allocate(pose_count, sizeof(Pose));
    for (int key = 0; key < pose_count; key++) {
      Pose *pose = &joints[joint].poses[key];
      pose->time = key / 30.0;
      for (int part = 0; part < 3; part++) pose->parts[part] = next_number(&state);
      for (int part = 0; part < 4; part++) rotation[part] += 0.2 * (next_number(&state) - 0.5);
      normalise(rotation);
      memcpy(pose->parts + 3, rotation, sizeof rotation);
      for (int part = 7; part < 10; part++) pose->parts[part] = 0.5 + next_number(&state);
    }
  }
}

static void sample_skeleton(double time, double *values) {
  for (int index = 0; index < request.count; index++, values += 10) {
    Joint *joint = &joints[index];
    if (time < joint->poses[joint->cursor].time) joint->cursor = 0;
    while (joint->cursor < pose_count - 2 && time >= joint->poses[joint->cursor + 1].time) joint->cursor++;
    const Pose *pose = &joint->poses[joint->cursor];
    const double *from = pose[0].parts, *to = pose[1].parts;
    double progress = (time - pose[0].time) / (pose[1].time - pose[0].time);
    for (int part = 0; part < 10; part++) values[part] = from[part] + (to[part] - from[part]) * progress;
    if (from[3] * to[3] + from[4] * to[4] + from[5] * to[5] + from[6] * to[6] < 0)
      for (int part = 3; part < 7; part++) values[part] -= 2 * to[part] * progress;
    normalise(values + 3);
  }
}

static int is(const char *workload) { return !strcmp(request.workload, workload); }

int main(int argc, char **argv) {
  request = read_request(argc, argv);
  if (is("eased") || is("unique") || is("linear") || is("seek")) {
    prepare_keyframes(8, 10);
    measure(request, request.count, sample_keyframes);
  } else if (is("springs")) {
    prepare_springs();
    measure(request, request.count, sample_springs);
  } else if (is("skeleton")) {
    prepare_skeleton();
    measure(request, 10 * request.count, sample_skeleton);
  } else if (is("export") || is("exportFull")) {
    if (!(table = fopen("/dev/null", "w"))) {
      perror("/dev/null");
      return 1;
    }
    cell_format = is("export") ? ",%.6f" : ",%.17g";
    prepare_keyframes(300, request.frames / 60 + 1);
    measure(request, request.count, write_row);
  } else {
    fprintf(stderr, "the baseline has no workload \"%s\"\n", request.workload);
    return 2;
  }
}
