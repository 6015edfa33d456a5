// Keyframes of single numbers, and tables of them.
#include "baseline.h"

static void sample_keyframes(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    values[track] = mix(s.key[0].value, s.key[1].value, s.key->curve < 0 ? s.progress : eased_progress(s));
  }
}

void run_keyframes(void) {
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_keyframes);
}

// The slope of the line through a key's neighbours, and 0 at a track's ends.
static double tangent(const Track *track, const Key *key) {
  if (key == track->keys || key == track->keys + scene.key_count - 1) return 0;
  return (key[1].value - key[-1].value) / (key[1].time - key[-1].time);
}

static void sample_hermite(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    double length = s.key[1].time - s.key[0].time, p = s.progress, rest = 1 - p;
    double leaving = tangent(&scene.tracks[track], s.key), arriving = tangent(&scene.tracks[track], s.key + 1);
    values[track] =
        mix(s.key[0].value, s.key[1].value, p * p * (3 - 2 * p)) + length * p * rest * (leaving * rest - arriving * p);
  }
}

void run_hermite(void) {
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_hermite);
}

static void sample_clamped(double time, double *values) {
  for (int track = 0; track < request.count; track++) values[track] = clamp(eased_value(track, time), 20, 80);
}

void run_clamped(void) {
  prepare_keyframes(request.count, 8, 10);
  measure(request, request.count, sample_clamped);
}

static void sample_additive(double time, double *values) {
  for (int index = 0; index < request.count; index++)
    values[index] = eased_value(2 * index, time) + eased_value(2 * index + 1, time);
}

void run_additive(void) {
  prepare_keyframes(2 * request.count, 8, 10);
  measure(request, request.count, sample_additive);
}

static void sample_weights(double time, double *values) {
  for (int index = 0; index < request.count; index++) {
    double weight = clamp(eased_value(3 * index + 2, time) / 100, 0, 1);
    values[index] = mix(eased_value(3 * index, time), eased_value(3 * index + 1, time), weight);
  }
}

void run_weights(void) {
  prepare_keyframes(3 * request.count, 8, 10);
  measure(request, request.count, sample_weights);
}

static void sample_angle(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    double turn = s.key[1].value - s.key[0].value;
    if (turn > 180) turn -= 360;
    else if (turn <= -180) turn += 360;
    double degrees = s.key->value + turn * s.progress;
    values[track] = degrees < 0 ? degrees + 360 : degrees >= 360 ? degrees - 360 : degrees;
  }
}

void run_angle(void) {
  prepare_keyframes(request.count, 8, 10);
  for (Track *track = scene.tracks; track < scene.tracks + request.count; track++)
    for (int key = 0; key < scene.key_count; key++) track->keys[key].value *= 3.6;
  measure(request, request.count, sample_angle);
}

static void sample_integer(double time, double *values) {
  for (int track = 0; track < request.count; track++) {
    Segment s = segment_at(track, time);
    values[track] = round(mix(s.key[0].value, s.key[1].value, s.progress));
  }
}

void run_integer(void) {
  prepare_keyframes(request.count, 8, 10);
  for (Track *track = scene.tracks; track < scene.tracks + request.count; track++)
    for (int key = 0; key < scene.key_count; key++) track->keys[key].value = 3 * floor(track->keys[key].value) + key;
  measure(request, request.count, sample_integer);
}

static FILE *table;
static const char *cell_format;

static void write_row(double time, double *values) {
  sample_keyframes(time, values);
  fprintf(table, "%ld", lround(time * 60));
  fprintf(table, cell_format, time);
  for (int track = 0; track < request.count; track++) fprintf(table, cell_format, values[track]);
  fputc('\n', table);
}

void run_export(void) {
  if (!(table = fopen("/dev/null", "w"))) {
    perror("/dev/null");
    exit(1);
  }
  cell_format = strcmp(request.workload, "export") ? ",%.17g" : ",%.6f";
  prepare_keyframes(request.count, 300, request.frames / 60 + 1);
  measure(request, request.count, write_row);
}
