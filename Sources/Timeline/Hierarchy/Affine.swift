/// A point or a direction in three dimensions.
struct Vector3<Number: WorldNumber>: Sendable {
  var x: Number
  var y: Number
  var z: Number

  @inline(__always) init(_ x: Number, _ y: Number, _ z: Number) {
    self.x = x
    self.y = y
    self.z = z
  }

  @inline(__always) init(still x: Double, _ y: Double, _ z: Double) {
    self.init(Number(still: x), Number(still: y), Number(still: z))
  }

  @inline(__always) static func + (left: Self, right: Self) -> Self {
    Self(left.x + right.x, left.y + right.y, left.z + right.z)
  }

  @inline(__always) static func - (left: Self, right: Self) -> Self {
    Self(left.x - right.x, left.y - right.y, left.z - right.z)
  }

  @inline(__always) static func * (left: Self, factor: Number) -> Self {
    Self(left.x * factor, left.y * factor, left.z * factor)
  }

  /// Scales multiply down a chain, and an infinity would turn the zeros beside it into not-a-number.
  @inline(__always) var withinLimits: Self {
    let limit = Limits.magnitude
    return Self(x.clamped(-limit, limit), y.clamped(-limit, limit), z.clamped(-limit, limit))
  }

  @inline(__always) var flattened: Self { Self(x, y, Number(still: 0)) }
}

/// A transform, as the images of the three axes and of the origin. Each step is applied inside those before it.
struct Affine<Number: WorldNumber>: Sendable {
  var xAxis = Vector3<Number>(still: 1, 0, 0)
  var yAxis = Vector3<Number>(still: 0, 1, 0)
  var zAxis = Vector3<Number>(still: 0, 0, 1)
  var translation = Vector3<Number>(still: 0, 0, 0)

  @inline(__always) func direction(_ vector: Vector3<Number>) -> Vector3<Number> {
    (xAxis * vector.x + yAxis * vector.y + zAxis * vector.z).withinLimits
  }

  @inline(__always) func point(_ point: Vector3<Number>) -> Vector3<Number> { direction(point) + translation }

  @inline(__always) static func * (outer: Self, inner: Self) -> Self {
    Self(
      xAxis: outer.direction(inner.xAxis), yAxis: outer.direction(inner.yAxis), zAxis: outer.direction(inner.zAxis),
      translation: outer.point(inner.translation))
  }

  /// What it does to x and y, with z dropped on both sides.
  @inline(__always) var flattened: Self {
    Self(xAxis: xAxis.flattened, yAxis: yAxis.flattened, translation: translation.flattened)
  }

  mutating func rotate(aboutX degrees: Number) { Self.turn(&yAxis, towards: &zAxis, by: degrees) }
  mutating func rotate(aboutY degrees: Number) { Self.turn(&zAxis, towards: &xAxis, by: degrees) }
  mutating func rotate(aboutZ degrees: Number) { Self.turn(&xAxis, towards: &yAxis, by: degrees) }

  @inline(__always) mutating func scale(by factors: Vector3<Number>) {
    xAxis = xAxis * factors.x
    yAxis = yAxis * factors.y
    zAxis = zAxis * factors.z
  }

  @inline(__always)
  private static func turn(_ first: inout Vector3<Number>, towards second: inout Vector3<Number>, by degrees: Number) {
    guard !degrees.isNothing else { return }
    let (sine, cosine) = degrees.sineAndCosine
    (first, second) = (first * cosine + second * sine, second * cosine - first * sine)
  }
}

extension Affine {
  /// From sixteen numbers, column by column. Their last row is taken to be 0, 0, 0, 1.
  init(columns number: (Int) -> Double) {
    func column(_ first: Int) -> Vector3<Number> { Vector3(still: number(first), number(first + 1), number(first + 2)) }
    self.init(xAxis: column(0), yAxis: column(4), zAxis: column(8), translation: column(12))
  }
}
