import Foundation
import Timeline

extension Workload {
  /// A player in which a tenth of the springs, in turn, get a new target every frame. It is long, so it runs once.
  static func live(_ extent: Extent) throws -> Measurement {
    let springs = Spring.random(count: extent.count, dampingRatios: Spring.underdamped)
    let models = springs.map { SpringModel(response: $0.response, dampingRatio: $0.dampingRatio, epsilon: 1e-9) }
    let properties = springs.enumerated().map { AnimatedProperty("p\($0)", base: $1.from) }
    func target(frame: Int, column: Int) -> Double { Double((frame * 7919 + column * 104_729) % 1000) / 10 }

    let player = TimelinePlayer()
    let setUpSeconds = try Stopwatch.seconds {
      for column in springs.indices {
        _ = try player.play(properties[column].spring(to: springs[column].to, using: models[column]))
      }
    }
    var probes = Probes(frameCount: extent.frames, columnCount: min(extent.count, 200))
    var values: [Double] = []
    var earlyMegabytes = 0.0
    let seconds = try Stopwatch.seconds {
      for frame in 0..<extent.frames {
        player.advance(to: time(ofFrame: frame))
        for column in stride(from: frame % 10, to: extent.count, by: 10) {
          _ = try player.play(
            properties[column].spring(to: target(frame: frame, column: column), using: models[column]))
        }
        player.sample(into: &values)
        probes.keep(values, ofFrame: frame)
        if frame == extent.frames / 10 { earlyMegabytes = peakMegabytes }
      }
    }
    let growth = peakMegabytes - earlyMegabytes

    var measurement = Measurement(
      extent, seconds: seconds, valuesPerFrame: extent.count, compileSeconds: setUpSeconds, probes: probes
    ) { frame, column in
      let spring = springs[column]
      var (position, velocity, goal, since) = (spring.from, 0.0, spring.to, 0)
      for next in Array(stride(from: column % 10, to: frame, by: 10)) + [frame] {
        let state = spring.state(after: Double(next - since) / 60, displacement: position - goal, velocity: velocity)
        (position, velocity) = (goal + state.displacement, state.velocity)
        (goal, since) = (target(frame: next, column: column), next)
      }
      return Expected(value: position, scale: 100)
    }
    measurement.figures.append(("growthMegabytes", growth))
    return measurement
  }

  /// The most memory that this process has held. An earlier workload's peak would hide growth, so `live` runs first.
  private static var peakMegabytes: Double {
    #if canImport(Darwin)
      var usage = rusage()
      getrusage(RUSAGE_SELF, &usage)
      return Double(usage.ru_maxrss) / 1e6
    #else
      // Linux's own count starts from the peak of the parent process, so ask for this program's.
      let status = (try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)) ?? ""
      let line = status.split(separator: "\n").first { $0.hasPrefix("VmHWM:") } ?? ""
      return (Double(line.filter(\.isNumber)) ?? .nan) * 1024 / 1e6
    #endif
  }
}
