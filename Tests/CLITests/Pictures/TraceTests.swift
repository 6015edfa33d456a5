import Foundation
import Testing
import Timeline

@testable import timeline_cli

func pictureScene(_ node: String, properties: String = #"{"x": 0}"#) throws -> LoadedScene {
  let text = #"{"properties": \#(properties), "timeline": \#(node)}"#
  let timeline = try SourceText(Array(text.utf8), fileName: "scene.json").withJSON { try AnimationTimeline(scene: $0) }
  return LoadedScene(timeline: timeline, columns: SceneColumns(try timeline.compile()))
}

@Suite struct TraceTests {
  private func trace(_ node: String, to end: AnimationTime, velocity: Bool = false) throws -> ColumnTrace {
    let detail = TraceDetail(slots: 100, keepsCurves: true, readings: 10_000)
    return try pictureScene(node).sampler.traces(of: [(0, 0)], in: 0...end, velocity: velocity, detail: detail)[0]
  }

  @Test(arguments: ["", #", "iterations": 3, "speed": 0.7, "direction": "alternate-reverse""#])
  func aSpikeOfAMicrosecondShowsInAnHour(timing: String) throws {
    let keys = [(0, 0), (777.7, 0), (777.700_001, 9), (777.700_002, 0), (1000, 1)].map {
      #"{"time": \#($0), "value": \#($1)}"#
    }
    let trace = try trace(#"{"animate": "x", "keyframes": [\#(keys.joined(separator: ","))]\#(timing)}"#, to: 3600)
    let points = try #require(trace.curve).simplified(tolerance: 0.01, limit: 40)
    #expect(trace.isComplete && abs(trace.high - 9) < 0.02)
    #expect(points.map(\.y).max() == trace.high)
  }

  @Test func theJumpsOfStepsAreUprightToWithinASlot() throws {
    let trace = try trace(#"{"animate": "x", "to": 3, "duration": 1, "easing": "steps(3)"}"#, to: 1)
    let points = try #require(trace.curve).simplified(tolerance: 0.01, limit: 100)
    #expect(points.map(\.y) == [0, 0, 1, 1, 2, 2, 3])
    for (point, x) in zip(points, [0, 1, 1, 2, 2, 3, 3]) { #expect(abs(point.x - Double(x) / 3) < 0.01) }
  }

  @Test(arguments: [0.02, 0.3, 0.7])
  func aSpringsRangeEndsAtItsOvershoot(ratio: Double) throws {
    let trace = try trace(
      #"{"animate": "x", "to": 1, "spring": {"response": 0.3, "dampingRatio": \#(ratio)}}"#, to: 600)
    #expect(abs(trace.high - 1 - exp(-.pi * ratio / (1 - ratio * ratio).squareRoot())) < 1e-7)
    #expect(trace.low == 0 && trace.last == 1)
  }

  @Test func aLoopTooDenseToFollowKeepsItsEnvelopeAndSaysSo() throws {
    let trace = try trace(#"{"animate": "x", "to": 1, "duration": 0.001, "iterations": "infinite"}"#, to: 3e9)
    let points = try #require(trace.curve).points
    #expect(!trace.isComplete && points.count <= 404)
    #expect(points.count { $0.x > 0.9 && $0.y > 0.999 } >= 5 && points.count { $0.x > 0.9 && $0.y == 0 } >= 5)
  }

  @Test func aVerticalEndDoesNotFlattenAVelocity() throws {
    let trace = try trace(#"{"animate": "x", "to": 1, "duration": 1, "easing": "ease-in-circ"}"#, to: 2, velocity: true)
    // t / sqrt(1 - t²), a millisecond before the end.
    #expect(abs(trace.high - 22.344) < 0.01)
  }

  @Test func simplifyingKeepsEveryPointWithinTheTolerance() {
    let all = (0...500).map { Envelope.Point(x: Double($0) / 500, y: sin(Double($0) / 20)) }
    var curve = Envelope(slots: 1000)
    for point in all { curve.append(point) }
    let kept = curve.simplified(tolerance: 0.01, limit: 1000)
    #expect(kept.count < 100 && kept.first == all.first && kept.last == all.last)
    for (left, right) in zip(kept, kept.dropFirst()) {
      for point in all where point.x > left.x && point.x < right.x {
        #expect(abs(left.y + (right.y - left.y) * (point.x - left.x) / (right.x - left.x) - point.y) <= 0.010_001)
      }
    }
  }
}
