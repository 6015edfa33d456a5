/// Plays a sampler forwards at full speed, by remembering each property's current segment.
///
/// It is only a cache: any time gives exactly what the sampler gives, and once it has met each kind of segment nothing
/// is allocated. It is not thread-safe, so give each thread its own.
public final class TimelineCursor {
  /// A longer step is a seek, for which refilling the cache costs more than it saves.
  private static var longestStep: Int64 { AnimationTime.ticksPerSecond / 2 }

  package let sampler: TimelineSampler
  private let source: CursorSource
  private let columnCount: Int
  // No user code runs while these are in use, so their run-time checks, a fifth of a small frame, are turned off.
  @exclusivity(unchecked) private var cache = SegmentCache()
  @exclusivity(unchecked) private var lastTime: Int64?
  /// How many times in a row have been a short step after the one before, up to three.
  @exclusivity(unchecked) private var stepCount = 1
  @exclusivity(unchecked) private var doubles: [Double] = []
  @exclusivity(unchecked) private var changed: [Int] = []
  @exclusivity(unchecked) private var hasReportedChanges = false

  fileprivate init(_ sampler: TimelineSampler) {
    self.sampler = sampler
    source = sampler.tracks.forCursors.value
    columnCount = sampler.columnCount
  }

  /// Writes every column's value at a time. The array is resized to ``TimelineSampler/columnCount`` if need be.
  public func sample(at time: AnimationTime, into values: inout [Double]) {
    values.fill(count: columnCount) { write(at: time.instant, into: $0) }
  }

  /// Writes every column's value at a time, each rounded to a `Float`.
  public func sample(at time: AnimationTime, into values: inout [Float]) {
    values.fill(count: columnCount) { write(at: time.instant, into: $0) }
  }

  /// Writes every column's value to the start of the caller's memory. Throws if that is too short.
  public func sample(at time: AnimationTime, into buffer: UnsafeMutableBufferPointer<Double>) throws {
    try checkRoom(buffer.count)
    write(at: time.instant, into: BufferView(buffer))
  }

  /// Writes every column's value, as a `Float`, to the start of the caller's memory. Throws if that is too short.
  public func sample(at time: AnimationTime, into buffer: UnsafeMutableBufferPointer<Float>) throws {
    try checkRoom(buffer.count)
    write(at: time.instant, into: BufferView(buffer))
  }

  /// Brings an array to a time by writing only what changed since the last call, so that still properties cost nothing.
  ///
  /// - Parameters:
  ///   - time: Any time, though going backwards looks at every property again.
  ///   - values: The same array on every call. One of another size than ``TimelineSampler/columnCount`` is written whole.
  /// - Returns: The indices in ``TimelineSampler/properties`` of those written, in no order: all that are moving, and
  ///   any other whose value changed.
  @discardableResult
  public func sampleChanges(at time: AnimationTime, into values: inout [Double]) -> [Int] {
    cache.advance(to: time.instant, source)
    changed.removeAll(keepingCapacity: true)
    let isCurrent = hasReportedChanges && values.count == columnCount
    values.fill(count: columnCount) { output in
      cache.update(output) { property, differs in if differs, isCurrent { changed.append(property) } }
      if !isCurrent { cache.writeAll(into: output) }
    }
    if isCurrent { changed += cache.moving.lazy.map(Int.init) } else { changed += 0..<source.propertyCount }
    hasReportedChanges = true
    return changed
  }

  private func write(at time: Int64, into output: Lanes) {
    // Random times sometimes make one short step forwards, so it takes two in a row to count as playback. After three,
    // one jump still counts, as when a loop starts again.
    let isStep = lastTime.map { time >= $0 && time &- $0 <= Self.longestStep } ?? true
    let isPlaying = stepCount >= (isStep ? 1 : 3)
    lastTime = time
    stepCount = isStep ? min(stepCount + 1, 3) : isPlaying ? 1 : 0
    guard isPlaying else {
      return sampler.tracks.seekIndex.value.seek(0..<source.propertyCount, to: time, into: output)
    }
    cache.advance(to: time, source)
    cache.writeAll(into: output)
  }

  private func write(at time: Int64, into output: BufferView<Float>) {
    doubles.fill(count: columnCount) { lanes in
      write(at: time, into: lanes)
      for column in lanes.indices { output[column] = Float(lanes[column]) }
    }
  }

  private func checkRoom(_ count: Int) throws {
    guard count < columnCount else { return }
    throw TimelineError("the buffer holds \(count) numbers; make room for all \(columnCount) columns")
  }
}

extension TimelineSampler {
  /// Makes a cursor for fast playback.
  public func makeCursor() -> TimelineCursor { TimelineCursor(self) }
}
