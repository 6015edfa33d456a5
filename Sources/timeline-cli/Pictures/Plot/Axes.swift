import Timeline

/// A mark on an axis.
struct Tick {
  let value: Double
  let label: String

  /// The least of 1, 2 and 5 times a power of ten that is `size` or more.
  static func step(atLeast size: Double) -> Double {
    let (mantissa, exponent) = max(size, 1e-300).scientific
    return Double([1, 2, 5].first { Double($0) >= mantissa - 1e-9 } ?? 10, exponent: exponent)
  }

  /// The multiples of `step` from `low` to `high`.
  static func multiples(of step: Double, from low: Double, to high: Double) -> [Double] {
    let first = (low / step - 1e-9).rounded(.up)
    return (0..<20).map { (first + Double($0)) * step }.filter { $0 <= high + step * 1e-9 }
  }
}

/// The heights of values in a panel.
struct ValueAxis {
  private let low: Double
  private let high: Double
  private let top: Double
  private let height: Double

  /// The range fills the height; a constant lies in the middle.
  init(_ traces: [ColumnTrace], top: Double, height: Double) {
    let (low, high) = (traces.map(\.low).min() ?? 0, traces.map(\.high).max() ?? 0)
    self.low = low
    self.high = high - low > traces.map(\.noise).max() ?? 0 ? high : low
    self.top = top
    self.height = height
  }

  var unitsPerPixel: Double { (high - low) / height }

  func y(of value: Double) -> Double { top + height * (high > low ? (high - value) / (high - low) : 0.5) }

  /// Round values, a line of text or more apart.
  func ticks(wholeOnly: Bool) -> [Tick] {
    guard high - low > 1e-299 else { return [Tick(value: low, label: low.label())] }
    let step = Tick.step(atLeast: max(unitsPerPixel * 14, wholeOnly ? 1 : 0))
    let digits = max(abs(low), abs(high)).scientific.exponent - step.scientific.exponent + 2
    // A loop that stops one tick short of a round value still gets that value's mark.
    let values = Tick.multiples(of: step, from: low - unitsPerPixel, to: high + unitsPerPixel)
    guard values.count > 1 else { return [low, high].map { Tick(value: $0, label: $0.label(digits: digits + 1)) } }
    return values.map { Tick(value: $0, label: $0.label(digits: digits)) }
  }
}

/// The places of times, which all panels and the chart share.
struct TimeAxis {
  static let width = 720.0

  let window: ClosedRange<AnimationTime>
  let left: Double
  /// Round times in a unit that suits the window; a tick's value is its x.
  private(set) var ticks: [Tick] = []

  init(window: ClosedRange<AnimationTime>, left: Double) {
    self.window = window
    self.left = left
    ticks = roundTimes()
  }

  var right: Double { left + Self.width }

  /// Times outside the window lie on its edges.
  func x(of time: AnimationTime) -> Double {
    let inside = min(max(time, window.lowerBound), window.upperBound)
    return left + Self.width * Double((inside - window.lowerBound).ticks) / Double(length.ticks)
  }

  private var length: AnimationTime { window.upperBound - window.lowerBound }

  private func roundTimes() -> [Tick] {
    let (from, to) = (window.lowerBound.seconds, window.upperBound.seconds)
    // Far from zero, labels are longer and need more room.
    let least = length.seconds / (to > 1000 * length.seconds ? 5 : 11)
    let units: [(name: String, seconds: Double)] = [("y", 31_557_600), ("d", 86400), ("h", 3600), ("min", 60)]
    let unit = units.first { least > $0.seconds / 2 } ?? ("s", 1)
    let size = least / unit.seconds
    let clockSteps: [Double] = unit.name == "h" ? [1, 2, 3, 6, 12] : [1, 2, 5, 10, 15, 30]
    let isDecimal = unit.seconds > 3600 || (unit.seconds == 1 && size < 1)
    let step = (isDecimal ? nil : clockSteps.first { $0 >= size }) ?? Tick.step(atLeast: size)
    return Tick.multiples(of: step, from: from / unit.seconds, to: to / unit.seconds).map {
      Tick(
        value: x(of: .seconds($0 * unit.seconds)),
        label: "\($0.decimalText(places: -step.scientific.exponent)) \(unit.name)")
    }
  }

  /// Upright lines through a band of the plot.
  func grid(top: Double, height: Double) -> SVGElement {
    .path("grid", ticks.map { "M\($0.value.pixels) \(top.pixels)v\(height.pixels)" })
  }

  /// The axis and its labels, in 26 pixels below `top`.
  func ruler(top: Double) -> SVGElement {
    let marks = ticks.map { "M\($0.value.pixels) \(top.pixels)v4" }
    return SVGElement(
      "g", ["class": "ruler"],
      children: [.path("axis", ["M\(left.pixels) \(top.pixels)H\(right.pixels)"] + marks)]
        + ticks.map { .text($0.label, "dim middle", x: $0.value, y: top + 12) })
  }
}
