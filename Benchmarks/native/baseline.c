// The baseline: what a good engineer writes first. An array of tracks, a cached segment for each, the browsers' way
// of solving a Bezier, libm, and printf for tables. What depends only on the keys is mostly worked out beforehand.
#include "baseline.h"

Request request;
Keyframes scene;
Cubic *cubics;

void prepare_keyframes(int count, int keys, double seconds) {
  scene = random_keyframes(request.workload, count, keys, seconds);
  cubics = allocate(scene.curve_count, sizeof(Cubic));
  for (int index = 0; index < scene.curve_count; index++) cubics[index] = cubic_of(scene.curves[index]);
}

static const struct {
  const char *name;
  Workload *run;
} workloads[] = {
    {"eased", run_keyframes},   {"unique", run_keyframes},   {"linear", run_keyframes},
    {"seek", run_keyframes},    {"hermite", run_hermite},    {"clamped", run_clamped},
    {"additive", run_additive}, {"angle", run_angle},        {"integer", run_integer},
    {"export", run_export},     {"exportFull", run_export},  {"penner", run_penner},
    {"steps", run_steps},       {"stops", run_stops},        {"speed", run_speed},
    {"warp", run_warp},         {"ownSpeed", run_own_speed}, {"remap", run_remap},
    {"springs", run_springs},   {"critical", run_critical},  {"overdamped", run_overdamped},
    {"decay", run_decay},       {"color", run_color},        {"oklab", run_oklab},
    {"skeleton", run_skeleton}, {"rotation", run_rotation},  {"perComponent", run_per_component},
    {"path", run_path},         {"weights", run_weights},    {"crowd", run_crowd},
};

int main(int argc, char **argv) {
  request = read_request(argc, argv);
  for (size_t index = 0; index < sizeof workloads / sizeof *workloads; index++) {
    if (strcmp(request.workload, workloads[index].name)) continue;
    workloads[index].run();
    return 0;
  }
  fprintf(stderr, "the baseline has no workload \"%s\"\n", request.workload);
  return 2;
}
