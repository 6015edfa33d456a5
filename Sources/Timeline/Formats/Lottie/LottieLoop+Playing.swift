// Plays a loop expression with what any scene has: groups that repeat, additions that accumulate, and remaps.
extension LottieLoop {
  /// The clips that lie over a property's keyframes.
  func clips(over track: LottieTrack, of property: PropertyDefinition, layer: JSONValue?, on clock: LottieClock) throws
    -> [Clip]
  {
    func clip(_ list: KeyframeList) -> Clip { Clip(imported: list, of: property) }
    guard kind != .continue else {
      guard let line = try continuation(of: track, on: clock) else { return [] }
      return [isOut ? clip(line.shifted(by: -line.firstTime)).delay(line.firstTime) : clip(line).fill(.neither)]
    }
    guard let passes = try passes(frames: track.frames, layer: layer, on: clock) else { return [] }
    let (first, count) = (passes.numbers.lowerBound, Double(passes.numbers.upperBound - passes.numbers.lowerBound))
    var clips = [
      Clip.parallel([clip(track.list.shifted(by: -passes.played.lowerBound))]).duration(passes.period).isolated()
        .repeated(
          count, direction: kind != .pingpong ? .normal : isReversed(pass: first) ? .alternateReverse : .alternate)
    ]
    if kind == .offset {
      // It rests on its first key, and each pass adds its last.
      let change = try change(in: track, over: passes.played)
      let steps = KeyframeList(
        times: [.zero, passes.period], values: change.map { $0 * Double(first) } + change, .hold)
      // It stops just short of its end, where it would show that last key.
      let length = AnimationTime(ticks: Int64(count) * passes.period.ticks - 1)
      clips.append(Clip.parallel([clip(steps).additive().accumulating().repeated(count)]).duration(length).isolated())
    }
    // The last keyframe still shows on its own frame.
    let shown =
      isOut ? passes.played.upperBound + AnimationTime(ticks: 1) ..< .infinity : .zero..<passes.played.lowerBound
    return clips.map { $0.delay(passes.start).during(shown) }
  }

  /// A time remap that loops, as the keyframes of an inner clock and the keys of an outer one that drives it.
  ///
  /// The inner clock has the keyframes once for each different pass, one copy after another.
  func unroll(remap track: LottieTrack, layer: JSONValue?, on clock: LottieClock) throws -> (
    inner: KeyframeList, outer: [TimeKeyframe]
  ) {
    var list = track.list
    list.keys[list.keys.count - 1].interpolation = kind == .continue ? .linear : .hold
    guard kind != .continue else {
      guard let line = try continuation(of: track, on: clock) else { return (track.list, []) }
      list.keys.insert(isOut ? line.keys[1] : line.keys[0], at: isOut ? list.keys.count : 0)
      list.values.insert(line.values[isOut ? 1 : 0], at: isOut ? list.values.count : 0)
      return (list, [])
    }
    guard let passes = try passes(frames: track.frames, layer: layer, on: clock) else { return (list, []) }
    let (low, high) = (min(list.firstTime, passes.played.lowerBound), max(list.lastTime, passes.played.upperBound))
    let (count, stride) = (passes.numbers.upperBound - passes.numbers.lowerBound, high - low + 1)
    let copies = kind == .offset ? count : 0
    guard count + copies * Int64(list.keys.count) <= 100_000, (stride * Int(copies + 1)).isFinite else {
      throw LottieOmission("it loops too often to be written out")
    }

    let change = try kind == .offset ? change(in: track, over: passes.played)[0] : 0
    var inner = KeyframeList()
    for copy in 0...copies {
      let shift = copy == 0 ? 0 : change * Double(passes.numbers.lowerBound + copy - 1)
      let start = stride * Int(copy)
      inner.keys +=
        [KeyframeList.Key(position: .time(start), interpolation: .hold)] + list.shifted(by: start - low).keys
      inner.values += ([list.values[0]] + list.values).map { $0 + shift }
    }
    var outer = passes.numbers.map { pass in
      let index = Int(pass - passes.numbers.lowerBound)
      let from = (copies == 0 ? .zero : stride * (index + 1)) - low
      let time = passes.start + passes.period * index
      let late = isOut ? max(passes.played.upperBound + AnimationTime(ticks: 1) - time, .zero) : .zero
      return isReversed(pass: pass)
        ? TimeKeyframe(from + passes.played.lowerBound + passes.period - late, at: time + late, speed: -1)
        : TimeKeyframe(from + passes.played.lowerBound + late, at: time + late, speed: 1)
    }
    if isOut {
      outer.insert(TimeKeyframe(.zero, at: low, speed: 1), at: 0)
      let (last, end) = (outer[outer.count - 1], passes.start + passes.period * Int(count))
      let rest = isReversed(pass: passes.numbers.upperBound - 1) ? last.time - end : end - last.time
      outer.append(TimeKeyframe(last.value + rest, at: end, speed: 0))
    } else {
      outer += [TimeKeyframe(.zero, at: low, speed: 1), TimeKeyframe(high - low, at: high, speed: 0)]
    }
    return (inner, outer)
  }

  /// The straight line from the outermost keyframe to the end of the clock's span; `nil` if that keyframe is beyond it.
  private func continuation(of track: LottieTrack, on clock: LottieClock) throws -> KeyframeList? {
    let (edge, far) = isOut ? (track.list.lastTime, clock.span) : (track.list.firstTime, .zero)
    let ticks = Ticks.nearest(clock.ticks(inFrames: 0.001))
    guard isOut ? edge < far : edge > far, ticks > 0, ticks < AnimationTime.limit else { return nil }
    let step = AnimationTime(ticks: ticks)
    let change = try change(in: track, over: isOut ? edge - step..<edge : edge..<edge + step)
    let near = Array(isOut ? track.list.values.suffix(track.width) : track.list.values.prefix(track.width))
    let reached = zip(near, change).map { $0 + $1 * Double((far - edge).ticks) / Double(ticks) }
    guard (far - edge).isFinite, reached.allSatisfy({ abs($0) < 1e100 }) else {
      throw LottieOmission("its loop goes too far to be played")
    }
    return isOut
      ? KeyframeList(times: [edge, far], values: near + reached, .linear)
      : KeyframeList(times: [far, edge], values: reached + near, .linear)
  }

  /// How far the keyframes move each component in some time.
  private func change(in track: LottieTrack, over range: Range<AnimationTime>) throws -> [Double] {
    let (list, width) = (track.list, track.width)
    let property = PropertyDefinition(
      name: "loop", kind: .vector, width: width, base: Components(count: width) { list.values[$0] })
    var (from, to) = ([Double](), [Double]())
    if let sampler = try? AnimationTimeline(root: Clip(imported: list.shifted(by: -list.firstTime), of: property))
      .compile()
    {
      sampler.sample(at: range.lowerBound - list.firstTime, into: &from)
      sampler.sample(at: range.upperBound - list.firstTime, into: &to)
    }
    let change = zip(to, from).map(-)
    guard change.count == width, change.allSatisfy({ abs($0) < 1e80 }) else {
      throw LottieOmission("its loop goes too far to be played")
    }
    return change
  }
}
