// Quaternions: a skeleton's dense keys by a normalised lerp, and sparse eased keys, which need a true slerp.
#include "baseline.h"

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

void run_skeleton(void) {
  prepare_skeleton();
  measure(request, 10 * request.count, sample_skeleton);
}

// A key's quaternion, on the side of the one before it, and the arc to the next one.
typedef struct {
  double parts[4], angle, inverse_sine;
} Rotation;

static Rotation *rotations;

static void sample_rotation(double time, double *values) {
  for (int track = 0; track < request.count; track++, values += 4) {
    Segment s = segment_at(track, time);
    const Rotation *r = &rotations[s.index];
    double progress = eased_progress(s);
    double first = sin((1 - progress) * r->angle) * r->inverse_sine;
    double second = sin(progress * r->angle) * r->inverse_sine;
    for (int part = 0; part < 4; part++) values[part] = first * r[0].parts[part] + second * r[1].parts[part];
  }
}

void run_rotation(void) {
  int64_t state = SEED;
  prepare_keyframes(request.count, 8, 10);
  int count = request.count * scene.key_count;
  rotations = allocate(count, sizeof(Rotation));
  for (Rotation *r = rotations; r < rotations + count; r++) {
    for (int part = 0; part < 4; part++) r->parts[part] = next_number(&state) - 0.5;
    normalise(r->parts);
  }
  for (int index = 0; index < count; index++) {
    if ((index + 1) % scene.key_count == 0) continue;
    Rotation *r = &rotations[index];
    double dot = 0;
    for (int part = 0; part < 4; part++) dot += r[0].parts[part] * r[1].parts[part];
    if (dot < 0)
      for (int part = 0; part < 4; part++) r[1].parts[part] *= -1;
    r->angle = acos(fabs(dot));
    r->inverse_sine = 1 / sin(r->angle);
  }
  measure(request, 4 * request.count, sample_rotation);
}
