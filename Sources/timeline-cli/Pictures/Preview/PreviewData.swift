import Timeline

/// The samples that a preview's script replays, as JSON with nothing in it that could end a script element.
enum PreviewData {
  static func json(of scene: LoadedScene, plot: ScenePlot, frames: PreviewFrames) -> String {
    let times = frames.times
    let numbers: KeyValuePairs<String, Double> = [
      "fps": frames.rate.framesPerSecond, "first": Double(frames.numbers.lowerBound),
      "last": Double(frames.numbers.upperBound), "stride": Double(frames.stride), "count": Double(times.count),
      "from": plot.time.window.lowerBound.seconds, "to": plot.time.window.upperBound.seconds, "left": plot.time.left,
      "right": plot.time.right,
    ]
    let columns = zip(values(of: plot, in: scene.columns, at: times), plot.series)
    let members =
      numbers.map { "\"\($0)\":\($1.decimalText())" } + [
        "\"pages\":" + list([PageBackground.light, .dark].map { string($0.color) }),
        "\"series\":" + list(columns.map { series($0, noise: $1.trace.noise) }),
        "\"attributes\":" + list(attributes(of: scene, at: times)),
      ]
    return "{" + members.joined(separator: ",\n") + "}"
  }

  private static func values(of plot: ScenePlot, in source: SceneColumns, at times: [AnimationTime]) -> [[Double]] {
    var values = Array(repeating: [Double](), count: plot.series.count)
    let worlds = plot.series.indices.filter { source.isWorld(plot.series[$0].trace.property) }
    if !worlds.isEmpty {
      let reader = RowReader(source, hasVelocities: worlds.contains { plot.series[$0].isVelocity })
      let firstColumns = source.firstColumns
      for time in times {
        reader.read(at: time)
        for place in worlds {
          let (trace, isVelocity) = plot.series[place]
          values[place].append(
            reader.row[(isVelocity ? source.count : 0) + firstColumns[trace.property] + trace.component].tamed)
        }
      }
    }
    for isVelocity in [false, true] {
      let wanted = plot.series.indices.filter {
        plot.series[$0].isVelocity == isVelocity && !source.isWorld(plot.series[$0].trace.property)
      }
      for (property, places) in Dictionary(grouping: wanted, by: { plot.series[$0].trace.property }) {
        for time in times {
          source.sampler.inspector.withComponents(of: property, at: time.ticks, velocity: isVelocity) { components in
            for place in places { values[place].append(components[plot.series[place].trace.component].tamed) }
          }
        }
      }
    }
    return values
  }

  /// A power of ten, and then each value's difference from the one before in those units. A difference that
  /// recurs is `[difference, times]`, so rests cost next to nothing.
  static func series(_ values: [Double], noise: Double = 0) -> String {
    let (low, high) = (values.min() ?? 0, values.max() ?? 0)
    let size = max(abs(low), abs(high), 1e-280).scientific.exponent
    // Five digits of the value and four of its range, within the whole numbers that JavaScript counts exactly.
    let wanted = min(size - 4, high > low ? (high - low).scientific.exponent - 3 : size - 5, size < 12 ? 0 : size)
    let exponent = max(wanted, size - 13, noise > 1e-280 ? noise.scientific.exponent - 1 : .min)
    let unit = Double(1, exponent: exponent)
    var (runs, previous) = ([(difference: Int64, count: Int)](), Int64(0))
    for value in values {
      let units = Int64((value / unit).rounded())
      if runs.last?.difference == units - previous {
        runs[runs.count - 1].count += 1
      } else {
        runs.append((units - previous, 1))
      }
      previous = units
    }
    return list(["\(exponent)"] + runs.map { $1 == 1 ? "\($0)" : "[\($0),\($1)]" })
  }

  /// For each attribute of the drawing that ever changes: its element's place in the document, its name, and its
  /// values. A value that recurs is `[value, times]`.
  private static func attributes(of scene: LoadedScene, at times: [AnimationTime]) -> [String] {
    scene.changingAttributes(at: times).map { track in
      list(
        ["\(track.element)", string(track.name)] + track.runs.map { $1 == 1 ? string($0) : "[\(string($0)),\($1)]" })
    }
  }

  private static func list(_ items: [String]) -> String { "[" + items.joined(separator: ",") + "]" }

  private static func string(_ text: String) -> String {
    var bytes: [UInt8] = []
    bytes.append(jsonString: text)
    return bytes.scriptSafeJSON
  }
}
