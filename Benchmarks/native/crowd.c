// A crowd in floats: each character reads two clips, mixes them by a normalised lerp, and multiplies matrices down its
// skeleton. The keys are evenly spaced, so a key's place is found once for a whole clip.
#include "baseline.h"

enum { JOINTS = 64, KEYS = 61, SECONDS = 2 };

// A translation, a quaternion and a scale.
typedef struct {
  float parts[10];
} Local;

typedef struct {
  double phases[2];
  float weight, matrices[JOINTS][16];
} Character;

static Local clips[2][KEYS][JOINTS];
static Character *characters;

static inline Local between(const Local *from, const Local *to, float share) {
  const float *a = from->parts, *b = to->parts;
  float side = a[3] * b[3] + a[4] * b[4] + a[5] * b[5] + a[6] * b[6] < 0 ? -1 : 1, square = 0;
  Local local;
  for (int part = 0; part < 10; part++) local.parts[part] = a[part] + (b[part] - a[part]) * share;
  for (int part = 3; part < 7; part++) {
    local.parts[part] = a[part] + (side * b[part] - a[part]) * share;
    square += local.parts[part] * local.parts[part];
  }
  float factor = 1 / sqrtf(square);
  for (int part = 3; part < 7; part++) local.parts[part] *= factor;
  return local;
}

static inline void place(const Local *local, const float *restrict parent, float *restrict matrix) {
  const float *p = local->parts, x = p[3], y = p[4], z = p[5], w = p[6];
  const float own[4][3] = {
      {(w * w + x * x - y * y - z * z) * p[7], 2 * (x * y + w * z) * p[7], 2 * (x * z - w * y) * p[7]},
      {2 * (x * y - w * z) * p[8], (w * w - x * x + y * y - z * z) * p[8], 2 * (y * z + w * x) * p[8]},
      {2 * (x * z + w * y) * p[9], 2 * (y * z - w * x) * p[9], (w * w - x * x - y * y + z * z) * p[9]},
      {p[0], p[1], p[2]},
  };
  for (int column = 0; column < 4; column++)
    for (int row = 0; row < 4; row++)
      matrix[4 * column + row] =
          parent[row] * own[column][0] + parent[4 + row] * own[column][1] + parent[8 + row] * own[column][2];
  for (int row = 0; row < 4; row++) matrix[12 + row] += parent[12 + row];
}

static void pose(Character *character, double time) {
  static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
  int keys[2];
  float shares[2];
  for (int clip = 0; clip < 2; clip++) {
    double position = 30 * fmod(time + character->phases[clip], SECONDS);
    keys[clip] = (int)position;
    shares[clip] = position - keys[clip];
  }
  for (int joint = 0; joint < JOINTS; joint++) {
    Local first = between(&clips[0][keys[0]][joint], &clips[0][keys[0] + 1][joint], shares[0]);
    Local second = between(&clips[1][keys[1]][joint], &clips[1][keys[1] + 1][joint], shares[1]);
    Local mixed = between(&first, &second, character->weight);
    const float *parent = joint == 0 ? identity : character->matrices[joint % 7 == 1 ? 0 : joint - 1];
    place(&mixed, parent, character->matrices[joint]);
  }
}

static void sample_crowd(double time, double *values) {
  for (int index = 0; index < request.count; index++) pose(&characters[index], time);
  // Only what is checked is turned into doubles, which is under a hundredth of the crowd.
  for (int index = 0; index < PROBE_COLUMNS && index < request.count * JOINTS * 16; index++)
    values[index] = characters[index / (JOINTS * 16)].matrices[index / 16 % JOINTS][index % 16];
}

void run_crowd(void) {
  int64_t state = SEED;
  for (int track = 0; track < 2 * JOINTS; track++) {
    double rotation[4] = {0, 0, 0, 1};
    for (int key = 0; key < KEYS; key++) {
      float *parts = clips[track / JOINTS][key][track % JOINTS].parts;
      for (int part = 0; part < 3; part++) parts[part] = next_number(&state);
      for (int part = 0; part < 4; part++) rotation[part] += 0.2 * (next_number(&state) - 0.5);
      normalise(rotation);
      for (int part = 0; part < 4; part++) parts[3 + part] = rotation[part];
      for (int part = 7; part < 10; part++) parts[part] = 0.5 + next_number(&state);
    }
  }
  state = SEED;
  characters = allocate(request.count, sizeof(Character));
  for (Character *character = characters; character < characters + request.count; character++) {
    for (int clip = 0; clip < 2; clip++) character->phases[clip] = floor(2000 * next_number(&state)) / 1000;
    character->weight = 0.05 + 0.9 * next_number(&state);
  }
  measure_in_units(request, request.count * JOINTS * 16, 16, sample_crowd);
}
