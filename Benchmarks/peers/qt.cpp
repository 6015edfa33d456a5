// The keyframe workloads through Qt's QEasingCurve, with the baseline's tracks and cursor.
// Its worst error on `unique` is Qt's own. Qt solves x(t) by Cardano's formula with approximate roots and cosines,
// after dividing by the cubic term, 1 - 3 (x2 - x1). So it fails where x2 - x1 is near a third: in Qt 6.4,
// cubic-bezier(0.1, 0, 0.433, 1) at 0.5 gives 0.979 for 0.729.
#include <QEasingCurve>
#include <QPointF>
#include <algorithm>
#include <vector>

#include "../native/scenes.h"

static Keyframes scene;
// The first is linear, for keys whose curve is -1.
static std::vector<QEasingCurve> curves(1);

static void sample(double time, double *values) {
  for (int index = 0; index < scene.track_count; index++) {
    const Key *key = find_segment(&scene.tracks[index], scene.key_count, time);
    double progress = std::min((time - key[0].time) / (key[1].time - key[0].time), 1.0);
    values[index] = key[0].value + (key[1].value - key[0].value) * curves[key->curve + 1].valueForProgress(progress);
  }
}

int main(int argc, char **argv) {
  Request request = read_request(argc, argv);
  scene = random_keyframes(request.workload, request.count, 8, 10);
  for (int index = 0; index < scene.curve_count; index++) {
    const Curve &c = scene.curves[index];
    curves.emplace_back(QEasingCurve::BezierSpline).addCubicBezierSegment({c.x1, c.y1}, {c.x2, c.y2}, {1, 1});
  }
  measure(request, request.count, sample);
}
