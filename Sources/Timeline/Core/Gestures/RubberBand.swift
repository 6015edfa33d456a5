/// Resists a drag past limits, by the curve of a scroll view: however far the finger goes, the value goes less than
/// `dimension` past.
///
/// Making one never fails. A dimension or coefficient that is not above 0 stops the value at its limits, and is
/// reported by ``validate()``.
public struct RubberBand<Value: VectorAnimatable> {
  private let minimum: Components
  private let maximum: Components
  private let dimension: Components
  private let coefficient: Double

  /// Creates a band for each component.
  ///
  /// - Parameters:
  ///   - min: The least that follows the finger exactly.
  ///   - max: The most that follows the finger exactly.
  ///   - dimension: The size of the view.
  ///   - coefficient: How far the value first moves for each unit of drag past a limit.
  public init(min: Value, max: Value, dimension: Value, coefficient: Double = 0.55) {
    minimum = min.components
    maximum = max.components
    self.dimension = dimension.components
    self.coefficient = coefficient
  }

  /// What to show when the finger has dragged to a position.
  public func shown(for dragged: Value) -> Value {
    mapExcess(of: dragged) { excess, size in size * (1 - 1 / (excess * coefficient / size + 1)) }
  }

  /// The drag that shows a position, from which to go on when a finger catches a value that is past a limit.
  /// A position that no drag reaches gives a very long one.
  public func dragged(for shown: Value) -> Value {
    mapExcess(of: shown) { excess, size in
      let share = Swift.min(excess / size, 0.999_999)
      return size * share / (coefficient * (1 - share))
    }
  }

  /// Checks the arguments that the band was made from.
  ///
  /// - Throws: A ``TimelineError`` that names the argument at fault.
  public func validate() throws {
    guard minimum.count == dimension.count, maximum.count == dimension.count, zip(minimum, maximum).allSatisfy(<=)
    else {
      throw TimelineError("a rubber band's min is not at or below its max; give both a number for each component")
    }
    for (name, number) in dimension.map({ ("dimension", $0) }) + [("coefficient", coefficient)]
    where !Self.isUsable(number) {
      throw TimelineError("a rubber band's \(name) is \(number.plainText); use a finite number above 0")
    }
  }

  private static func isUsable(_ number: Double) -> Bool { number > 0 && number.isFinite }

  /// Changes how far each component is past its limits.
  private func mapExcess(of value: Value, _ map: (_ excess: Double, _ dimension: Double) -> Double) -> Value {
    value.replacingComponents { index, number in
      guard index < Swift.min(minimum.count, maximum.count, dimension.count),
        number < minimum[index] || number > maximum[index]
      else { return number }
      let limit = number < minimum[index] ? minimum[index] : maximum[index]
      guard Self.isUsable(dimension[index]), Self.isUsable(coefficient) else { return limit }
      return limit + Double(signOf: number - limit, magnitudeOf: map(abs(number - limit), dimension[index]))
    }
  }
}

extension RubberBand where Value == Double {
  /// Creates a band for one number, which follows the finger exactly within `limits`.
  public init(limits: ClosedRange<Double>, dimension: Double, coefficient: Double = 0.55) {
    self.init(min: limits.lowerBound, max: limits.upperBound, dimension: dimension, coefficient: coefficient)
  }
}

extension RubberBand: Hashable, Sendable {}
