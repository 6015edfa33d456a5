/// What an object's own keys come to, in its parent's terms.
struct LocalTransform<Number: WorldNumber> {
  private(set) var matrix = Affine<Number>()
  /// Where its anchor is.
  private(set) var position = Vector3<Number>(still: 0, 0, 0)
  private(set) var opacity = Number(still: 1)

  /// `next` gives the numbers of the kind's fields, in their order.
  @inline(__always) init(_ kind: AnimatedObject.Kind.Base, reading next: () -> Number) {
    switch kind {
    case .flat: readFlat(next)
    case .layer: readLayer(next)
    case .node: readNode(next)
    }
  }

  init(matrix numbers: [Double]) {
    matrix = Affine { numbers[$0] }
    position = matrix.translation
  }

  @inline(__always) private mutating func readFlat(_ next: () -> Number) {
    let zero = Number(still: 0)
    position = Vector3(next(), next(), zero)
    let anchor = Vector3(next(), next(), zero)
    position = position + Vector3(next(), next(), zero)
    let scale = next()
    let factors = Vector3(scale * next(), scale * next(), Number(still: 1))
    matrix.rotate(aboutZ: next())
    finish(scale: factors.withinLimits, anchor: anchor)
    opacity = next().clamped(0, 1)
  }

  @inline(__always) private mutating func readLayer(_ next: () -> Number) {
    let (zero, hundred) = (Number(still: 0), Number(still: 100))
    position = Vector3(next(), next(), next())
    let anchor = Vector3(next(), next(), next())
    let scale = Vector3(next() / hundred, next() / hundred, next() / hundred)
    let (old, new) = (Vector3(next(), next(), zero), Vector3(next(), next(), zero))
    matrix.rotate(aboutZ: .direction(x: new.x - old.x, y: new.y - old.y))
    // The orientation, and then the rotations.
    for _ in 0..<2 {
      matrix.rotate(aboutX: next())
      matrix.rotate(aboutY: next())
      matrix.rotate(aboutZ: next())
    }
    let (skew, axis) = (next(), next())
    if !skew.isNothing {
      let (sine, cosine) = skew.sineAndCosine
      matrix.rotate(aboutZ: zero - axis)
      matrix.yAxis = matrix.yAxis - matrix.xAxis * (sine / cosine).clamped(-1e16, 1e16)
      matrix.rotate(aboutZ: axis)
    }
    finish(scale: scale, anchor: anchor)
    opacity = (next() / hundred).clamped(0, 1)
  }

  @inline(__always) private mutating func readNode(_ next: () -> Number) {
    position = Vector3(next(), next(), next())
    let (x, y, z, w, one) = (next(), next(), next(), next(), Number(still: 1))
    let square = x * x + y * y + z * z + w * w
    // A rest value need not have unit length.
    let twice = square.value == 0 ? square : Number(still: 2) / square
    matrix.xAxis = Vector3(one - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w))
    matrix.yAxis = Vector3(twice * (x * y - z * w), one - twice * (x * x + z * z), twice * (y * z + x * w))
    matrix.zAxis = Vector3(twice * (x * z + y * w), twice * (y * z - x * w), one - twice * (x * x + y * y))
    matrix.scale(by: Vector3(next(), next(), next()))
    matrix.translation = position
  }

  @inline(__always) private mutating func finish(scale: Vector3<Number>, anchor: Vector3<Number>) {
    matrix.scale(by: scale)
    matrix.translation = position - matrix.direction(anchor)
  }
}
