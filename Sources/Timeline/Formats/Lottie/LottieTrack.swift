/// How a keyframe's value becomes components.
enum LottieValueForm: Equatable {
  /// Alone or first in a list.
  case number
  /// Its first `limit` numbers. Any property that is not known to be something else starts as this.
  case vector(limit: Int)
  /// Three channels, each up to `full`.
  case color(full: Double)
  /// Every number.
  case list
  /// Six numbers for each vertex.
  case path
}

/// The keyframes of one Lottie property, as the engine's.
struct LottieTrack {
  /// The parts of one keyframe. All but `time` and `start` describe the segment that leaves it.
  private struct Parts {
    var time, start, end, easeOut, easeIn, pathOut, pathIn: JSONValue?
    var holds = false

    init(_ keyframe: JSONValue?) {
      guard let keyframe else { return }
      for (key, value) in keyframe.members where value.kind != .null {
        let name = key.bytes
        if name.count == 1 {
          switch name[0] {
          case UInt8(ascii: "t"): time = value
          case UInt8(ascii: "s"): start = value
          case UInt8(ascii: "e"): end = value
          case UInt8(ascii: "o"): easeOut = value
          case UInt8(ascii: "i"): easeIn = value
          case UInt8(ascii: "h"): holds = value.isSet
          default: break
          }
        } else if key.matches("to") {
          pathOut = value
        } else if key.matches("ti") {
          pathIn = value
        }
      }
    }
  }

  /// Times may be negative.
  private(set) var list = KeyframeList()
  private(set) var form: LottieValueForm
  private(set) var width: Int
  /// The frame of each keyframe as it is written, if they were asked for.
  private(set) var frames: [Double] = []
  /// The memory taken by easings that had to be traced point by point.
  private(set) var tracedBytes = 0
  /// Whether some of a path's keyframes have more vertices than are played.
  private(set) var dropsVertices = false

  /// A value that is not keyframed, as a list of no keys. Nil if it has no numbers.
  init?(still value: JSONValue, as expected: LottieValueForm) throws {
    (form, width) = Self.layout(of: value, expected: expected)
    guard width > 0 else { return nil }
    try append(value)
  }

  /// A number that changes by `rate` each second of its composition's time, and is `start` on its frame 0.
  init(from start: Double, changingBy rate: Double, on clock: LottieClock) {
    form = .number
    width = 1
    let times = [.zero, clock.span]
    list = KeyframeList(times: times, values: times.map { start + rate * clock.compositionSeconds(at: $0) }, .linear)
  }

  /// Nil for a value with no numbers, such as an empty path.
  init?(_ keyframes: JSONValue.Elements, as expected: LottieValueForm, on clock: LottieClock, keepsFrames: Bool) throws
  {
    guard let first = keyframes.first?["s"] else { throw LottieOmission("its first keyframe has no value") }
    (form, width) = Self.layout(of: first, expected: expected)
    if form == .path { keepCommonVertices(of: keyframes) }
    let count = keyframes.count
    list.keys.reserveCapacity(count)
    var jumps: [KeyframeList.JumpTime] = []
    var (previous, previousTime) = (Parts(nil), AnimationTime.invalid)
    for keyframe in keyframes {
      let parts = Parts(keyframe)
      guard let frame = parts.time else { throw LottieOmission("keyframe \(list.keys.count) has no time") }
      let number = try frame.lottieNumber()
      let time = clock.time(ofFrame: number)
      if keepsFrames { frames.append(number) }
      guard time.isFinite else { throw frame.error("this keyframe is past the limit of 100 years; move it") }
      guard time >= previousTime else {
        throw LottieOmission("keyframe \(list.keys.count) is before the one it follows")
      }
      if let value = parts.start ?? previous.end {
        try append(value)
      } else {
        // Repeating a wide value for nothing but a time would let memory outgrow the file.
        guard previous.start != nil || list.keys.count == count - 1, !list.keys.isEmpty else {
          throw LottieOmission("keyframe \(list.keys.count) has no value")
        }
        list.values += Array(list.values.suffix(width))
      }
      list.keys.append(KeyframeList.Key(position: .time(time)))
      if list.keys.count > 1, width > 0 { try shapeLastSegment(by: previous) }
      if previous.holds || time == previousTime, clock.time(showingJumpAt: number) != time {
        jumps.append((list.keys.count - 1, clock.time(showingJumpAt: number)))
      }
      previous = parts
      previousTime = time
    }
    if width == 0, dropsVertices { throw LottieOmission("one of its paths has no vertices") }
    if width == 0 { return nil }
    list.move(jumps, width: width)
  }

  private mutating func keepCommonVertices(of keyframes: JSONValue.Elements) {
    for keyframe in keyframes {
      let parts = Parts(keyframe)
      for value in [parts.start, parts.end] {
        guard let count = value.flatMap({ ($0.elements.first ?? $0)["v"] })?.elements.count else { continue }
        dropsVertices = dropsVertices || 6 * count != width
        width = min(width, 6 * count)
      }
    }
  }

  private static func layout(of value: JSONValue, expected: LottieValueForm) -> (LottieValueForm, width: Int) {
    let count = value.kind == .array ? value.elements.count : 1
    switch expected {
    case .number: return (.number, 1)
    case .color: return (expected, 3)
    case .list, .path: return (.list, count)
    case .vector(let limit):
      if let vertices = (value.elements.first ?? value)["v"] { return (.path, 6 * vertices.elements.count) }
      return count <= 1 ? (.number, 1) : count <= 3 ? (expected, min(count, limit)) : (.list, count)
    }
  }

  private mutating func append(_ value: JSONValue) throws {
    if form == .path { return try append(path: value.elements.first ?? value) }
    let wanted = list.values.count + width
    if value.kind != .array { list.values.append(try value.lottieNumber()) }
    for number in value.elements {
      if list.values.count == wanted, form != .list { break }
      list.values.append(try number.lottieNumber())
    }
    guard list.values.count == wanted else {
      throw LottieOmission("keyframe \(list.keys.count) does not have \(width) numbers")
    }
    if case .color(let full) = form, full != 1 { for index in wanted - width..<wanted { list.values[index] /= full } }
  }

  private mutating func append(path: JSONValue) throws {
    let start = list.values.count
    list.values += repeatElement(0, count: width)
    func fill(_ key: StaticString, from lane: Int) throws {
      guard let points = path[key], points.elements.count * 6 >= width else {
        throw LottieOmission("a path lacks some of its vertices or tangents")
      }
      var index = start + lane
      for point in points.elements.prefix(width / 6) {
        var numbers = point.elements
        guard let x = numbers.next(), let y = numbers.next() else {
          throw LottieOmission("a vertex is not two numbers")
        }
        list.values[index] = try x.lottieNumber()
        list.values[index + 1] = try y.lottieNumber()
        index += 6
      }
    }
    try fill("v", from: 0)
    try fill("i", from: 2)
    try fill("o", from: 4)
  }

  private mutating func shapeLastSegment(by parts: Parts) throws {
    let key = list.keys.count - 2
    guard !parts.holds else {
      list.keys[key].interpolation = .hold
      return
    }
    let isCurved = try bendSegment(leaving: key, by: parts)
    guard var handles = try LottieHandles(out: parts.easeOut, in: parts.easeIn) else { return }
    var easings: [EasingCurve] = []
    var shared = try easing(of: handles)
    if !isCurved, form != .path, width > 1, handles.hasMore {
      // A component that does not move can share any easing, and one easing for all samples faster.
      var (own, moving, isShared): (EasingCurve, EasingCurve?, Bool) = (shared, nil, true)
      for lane in 0..<width {
        if lane > 0, try handles.advance() { own = try easing(of: handles) }
        easings.append(own)
        guard list.values[key * width + lane] != list.values[(key + 1) * width + lane] else { continue }
        isShared = isShared && (moving ?? own) == own
        moving = own
      }
      guard isShared else {
        list.keys[key].interpolation = .perComponent(easings)
        return
      }
      shared = moving ?? shared
    }
    if !shared.isLinear { list.keys[key].interpolation = .eased(shared) }
  }

  private mutating func easing(of handles: LottieHandles) throws -> EasingCurve {
    if let exact = handles.exactEasing { return exact }
    tracedBytes += LottieHandles.tracedBytes
    guard tracedBytes <= Limits.inputBytes / 4 else {
      throw LottieOmission("too many of its easing handles are out of range")
    }
    return handles.tracedEasing()
  }

  /// Gives the segment its controls, and returns true, unless it is straight.
  private mutating func bendSegment(leaving key: Int, by parts: Parts) throws -> Bool {
    guard case .vector = form, parts.pathOut != nil || parts.pathIn != nil else { return false }
    var (chord, leaving, arriving) = (SIMD3<Double>(), SIMD3<Double>(), SIMD3<Double>())
    var (outgoing, incoming) = (parts.pathOut?.elements, parts.pathIn?.elements)
    for lane in 0..<width {
      chord[lane] = list.values[(key + 1) * width + lane] - list.values[key * width + lane]
      leaving[lane] = try outgoing?.next()?.lottieNumber() ?? 0
      arriving[lane] = try incoming?.next()?.lottieNumber() ?? 0
    }
    // Exporters write controls for straight moves too. Players tell those by the area that a control spans with the
    // chord, within this margin, and then let the easing overshoot.
    func isInLine(_ control: SIMD3<Double>) -> Bool {
      if chord == .zero { return control == .zero }
      let area = chord.cross(control)
      return (area * area).sum() < 1e-6
    }
    if isInLine(leaving), isInLine(arriving) { return false }
    list.keys[key].handles = KeyframeList.Handles(
      inControl: list.keys[key].handles?.inControl, outControl: Components(count: width) { leaving[$0] })
    list.keys[key + 1].handles = KeyframeList.Handles(inControl: Components(count: width) { arriving[$0] })
    return true
  }
}

extension JSONValue {
  /// A number in a keyframe. Exporters write `null` for a NaN, which spoils one property but not the file.
  @inline(__always) func lottieNumber() throws -> Double {
    guard let number else { throw notALottieNumber() }
    return number
  }

  @inline(never) private func notALottieNumber() -> any Error {
    kind == .number ? mismatch("a number") : LottieOmission("a keyframe has \(summary) in place of a number")
  }
}
