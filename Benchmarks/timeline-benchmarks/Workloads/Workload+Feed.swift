import Foundation
import Timeline

extension Workload {
  private final class Cell {
    let scope: AnimationScope
    var y = 0.0

    init(_ scope: AnimationScope) { self.scope = scope }
  }

  /// A feed in which each frame makes a fiftieth of the cells that are alive, and releases as many. Each cell has a
  /// scope, a binding and a timeline of two properties. A value is a cell that is alive.
  static func feed(_ extent: Extent) throws -> Measurement {
    let y = AnimatedProperty("y", base: 80.0)
    let opacity = AnimatedProperty("opacity", base: 0.0)
    let enter = AnimationTimeline(root: .parallel([y.tween(to: 0, duration: 0.5), opacity.spring(to: 1)]))
    let (player, perFrame) = (TimelinePlayer(), extent.count / 50)
    var cells = [Cell?](repeating: nil, count: extent.count)
    var probes = Probes(frameCount: extent.frames, columnCount: extent.count)
    var (tenths, earlyMegabytes) = ([Double](), 0.0)
    for tenth in 0..<10 {
      tenths.append(
        try Stopwatch.seconds {
          for frame in tenth * extent.frames / 10..<(tenth + 1) * extent.frames / 10 {
            player.advance(to: time(ofFrame: frame))
            for slot in frame % 50 * perFrame..<(frame % 50 + 1) * perFrame {
              let cell = Cell(player.makeScope())
              cells[slot] = cell
              cell.scope.bind(y, to: cell, \.y)
              try cell.scope.play(enter)
            }
            probes.keep(cells.map { $0?.y ?? 80 }, ofFrame: frame)
          }
        })
      if tenth == 0 { earlyMegabytes = peakMegabytes }
    }
    let growth = peakMegabytes - earlyMegabytes
    var measurement = Measurement(
      extent, seconds: tenths.reduce(0, +), valuesPerFrame: extent.count, compileSeconds: 0, probes: probes
    ) { frame, slot in
      let age = frame < slot / perFrame ? 0 : (frame - slot / perFrame) % 50
      return Expected(value: 80 * max(1 - Double(age) / 30, 0), scale: 80)
    }
    measurement.figures += [
      ("growthMegabytes", growth), ("lateOverEarly", (tenths[7...].min() ?? 0) / (tenths[..<3].min() ?? 0)),
    ]
    return measurement
  }

  /// The memory of players, and of scopes, that have played a fade and a spring to their ends.
  static func resting(_ extent: Extent) throws -> FiguresReport {
    let (x, opacity) = (AnimatedProperty("x", base: 0.0), AnimatedProperty("opacity", base: 0.0))
    let clip = Clip.parallel([x.spring(to: 100), opacity.tween(to: 1, duration: 0.3, easing: .easeOut)])
    var (kept, values, shared) = ([AnyObject](), [Double](), TimelinePlayer())
    func kilobytes(_ make: () throws -> (AnyObject, TimelinePlayer)) rethrows -> Double {
      let before = peakMegabytes
      for _ in 0..<extent.count {
        let (object, player) = try make()
        player.advance(to: player.time + 0.1)
        player.sampleChanges(into: &values)
        player.advance(to: player.time + 5)
        kept.append(object)
      }
      return (peakMegabytes - before) * 1000 / Double(extent.count)
    }
    let player = try kilobytes {
      shared = TimelinePlayer()
      try shared.play(clip)
      return (shared, shared)
    }
    let scope = try kilobytes {
      let scope = shared.makeScope()
      try scope.play(clip)
      return (scope, shared)
    }
    return FiguresReport(figures: [("playerKilobytes", player), ("scopeKilobytes", scope)])
  }
}
