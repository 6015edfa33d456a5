/// Keyframes at irregular whole milliseconds.
struct Track<Value> {
  struct Key {
    let time: Double
    let value: Value
    let shape: Shape
  }

  let keys: [Key]

  /// The segment that holds a time, and the progress through it before easing.
  func segment(at time: Double) -> (index: Int, progress: Double) {
    let index = keys.dropLast().lastIndex { $0.time <= time } ?? 0
    return (index, ((time - keys[index].time) / (keys[index + 1].time - keys[index].time)).clamped(to: 0...1))
  }

  /// The values on either side of a time, and the eased progress between them.
  func ends(at time: Double) -> (from: Value, to: Value, progress: Double) {
    let (index, progress) = segment(at: time)
    return (keys[index].value, keys[index + 1].value, keys[index].shape.value(at: progress))
  }

  /// The same times and shapes with other values.
  func mapValues<Other>(_ value: (_ index: Int, Value) -> Other) -> Track<Other> {
    Track<Other>(keys: keys.enumerated().map { .init(time: $1.time, value: value($0, $1.value), shape: $1.shape) })
  }

  /// The times and Beziers of the `eased` tracks, with values of any kind.
  static func random(count: Int, value: (inout SeededNumbers) -> Value) -> [Track] {
    var numbers = SeededNumbers()
    return Track<Double>.random(count: count).map { $0.mapValues { _, _ in value(&numbers) } }
  }
}

/// Where each key's shape comes from.
enum ShapeSource {
  case palette([Shape])
  case uniqueBeziers
  case linear

  func next(_ numbers: inout SeededNumbers) -> Shape {
    switch self {
    case .palette(let shapes): shapes[Int(Double(shapes.count) * numbers.next())]
    case .uniqueBeziers: .bezier(.random(&numbers))
    case .linear: .linear
    }
  }
}

extension Track<Double> {
  static func random(count: Int, keys: Int = 8, seconds: Double = 10, shapes: ShapeSource = .palette(Shape.beziers))
    -> [Track]
  {
    var numbers = SeededNumbers()
    // The first numbers are those of the shared Beziers.
    for _ in Shape.beziers { _ = Curve.random(&numbers) }
    return (0..<count).map { _ in
      Track(
        keys: (0..<keys).map { key in
          let jitter = 0.8 * (numbers.next() - 0.5)
          let place = Double(key) + (key == 0 || key == keys - 1 ? 0 : jitter)
          let time = (place * seconds / Double(keys - 1) * 1000 + 0.5).rounded(.down) / 1000
          return Key(time: time, value: 100 * numbers.next(), shape: shapes.next(&numbers))
        })
    }
  }

  func expected(at time: Double) -> Expected {
    let (from, to, progress) = ends(at: time)
    return Expected(value: mix(from, to, progress), scale: abs(to - from))
  }

  /// On the Hermite curve whose slope at a key is that of the line through its neighbours, and 0 at the ends.
  func expectedSmooth(at time: Double) -> Expected {
    func slope(_ key: Int) -> Double {
      guard key > 0, key < keys.count - 1 else { return 0 }
      return (keys[key + 1].value - keys[key - 1].value) / (keys[key + 1].time - keys[key - 1].time)
    }
    let (index, progress) = segment(at: time)
    let (start, end) = (keys[index], keys[index + 1])
    let third = (end.time - start.time) / 3
    let controls = [start.value, start.value + third * slope(index), end.value - third * slope(index + 1), end.value]
    return Expected(value: bezier(controls, at: progress), scale: 100)
  }
}

/// By de Casteljau's construction.
func bezier(_ controls: [Double], at parameter: Double) -> Double {
  guard controls.count > 1 else { return controls[0] }
  return bezier(zip(controls, controls.dropFirst()).map { mix($0, $1, parameter) }, at: parameter)
}
