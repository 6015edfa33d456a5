import Timeline

extension Workload {
  /// Samples 300 keyframes a column and writes CSV, which is counted and dropped. The probes are read back from it.
  static func export(_ extent: Extent, decimals: Int?) throws -> Measurement {
    let length = Double(extent.frames / 60 + 1)
    let tracks = Track.random(count: extent.count, keys: 300, seconds: length)
    let (sampler, compileSeconds) = try compile(describe(tracks))
    let table = try FrameTable(sampler, rows: .frames(0...Int64(extent.frames - 1), at: .standard), decimals: decimals)
    var byteCount = 0
    let seconds = Stopwatch.best {
      byteCount = 0
      return Stopwatch.seconds { table.write { byteCount += $0.count } }
    }

    var probes = Probes(frameCount: extent.frames, columnCount: extent.count)
    var (frame, line) = (-1, [UInt8]())
    table.write { bytes in
      for (index, piece) in bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).enumerated() {
        if index > 0 {
          probes.keep(numbers(inRow: line), ofFrame: frame)
          frame += 1
          line.removeAll(keepingCapacity: true)
        }
        line += piece
      }
    }
    var measurement = Measurement(
      extent, seconds: seconds, valuesPerFrame: extent.count, compileSeconds: compileSeconds, probes: probes
    ) { frame, column in
      // Rounding to six decimals is itself 1e-7 of a range of 5.
      let exact = tracks[column].expected(at: Double(frame) / 60)
      return Expected(value: exact.value, scale: exact.scale + (decimals == nil ? 0 : 10))
    }
    measurement.figures.append(("megabytes", Double(byteCount) / 1e6))
    return measurement
  }

  private static func numbers(inRow line: [UInt8]) -> [Double] {
    line.split(separator: UInt8(ascii: ",")).dropFirst(2).map { Double(String(decoding: $0, as: UTF8.self)) ?? .nan }
  }
}
