// Eased colours. Keys are converted to the mixing space and premultiplied beforehand.
#include "baseline.h"

typedef struct {
  double parts[3], alpha;
} Color;

typedef const double Matrix[3][3];

static Matrix LIGHT_TO_CONES = {{0.4122214708, 0.5363325363, 0.0514459929},
                                {0.2119034982, 0.6806995451, 0.1073969566},
                                {0.0883024619, 0.2817188376, 0.6299787005}};
static Matrix CONES_TO_LIGHT = {{4.0767416621, -3.3077115913, 0.2309699292},
                                {-1.2684380046, 2.6097574011, -0.3413193965},
                                {-0.0041960863, -0.7034186147, 1.7076147010}};
static Matrix ROOTS_TO_LAB = {{0.2104542553, 0.7936177850, -0.0040720468},
                              {1.9779984951, -2.4285922050, 0.4505937099},
                              {0.0259040371, 0.7827717662, -0.8086757660}};
static Matrix LAB_TO_ROOTS = {
    {1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}};

static inline void transform(Matrix m, double *parts) {
  double x = parts[0], y = parts[1], z = parts[2];
  for (int row = 0; row < 3; row++) parts[row] = m[row][0] * x + m[row][1] * y + m[row][2] * z;
}

static void to_oklab(double *parts) {
  for (double *p = parts; p < parts + 3; p++) *p = *p <= 0.04045 ? *p / 12.92 : pow((*p + 0.055) / 1.055, 2.4);
  transform(LIGHT_TO_CONES, parts);
  for (double *p = parts; p < parts + 3; p++) *p = cbrt(*p);
  transform(ROOTS_TO_LAB, parts);
}

static void from_oklab(double *parts) {
  transform(LAB_TO_ROOTS, parts);
  for (double *p = parts; p < parts + 3; p++) *p = *p * *p * *p;
  transform(CONES_TO_LIGHT, parts);
  for (double *p = parts; p < parts + 3; p++) *p = *p <= 0.0031308 ? *p * 12.92 : 1.055 * pow(*p, 1 / 2.4) - 0.055;
}

static Color *colors;
static int mixes_in_oklab;

static void sample_colors(double time, double *values) {
  for (int track = 0; track < request.count; track++, values += 4) {
    Segment s = segment_at(track, time);
    const Color *color = &colors[s.index];
    double progress = eased_progress(s);
    double parts[3], alpha = clamp(mix(color[0].alpha, color[1].alpha, progress), 0, 1);
    double inverse = alpha > 0 ? 1 / alpha : 0;
    for (int part = 0; part < 3; part++)
      parts[part] = mix(color[0].parts[part], color[1].parts[part], progress) * inverse;
    if (mixes_in_oklab) from_oklab(parts);
    for (int part = 0; part < 3; part++) values[part] = clamp(parts[part], 0, 1);
    values[3] = alpha;
  }
}

void run_color(void) {
  int64_t state = SEED;
  prepare_keyframes(request.count, 8, 10);
  int count = request.count * scene.key_count;
  colors = allocate(count, sizeof(Color));
  for (Color *color = colors; color < colors + count; color++) {
    for (int part = 0; part < 3; part++) color->parts[part] = next_number(&state);
    color->alpha = 0.2 + 0.8 * next_number(&state);
    if (mixes_in_oklab) to_oklab(color->parts);
    for (int part = 0; part < 3; part++) color->parts[part] *= color->alpha;
  }
  measure(request, 4 * request.count, sample_colors);
}

void run_oklab(void) {
  mixes_in_oklab = 1;
  run_color();
}
