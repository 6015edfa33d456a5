/// One number of each of four joints.
typealias Quad = SIMD4<Float>

/// The translation, rotation and scale of four joints, number by number, so that all four are worked on at once.
struct JointBlock: Sendable {
  struct Triple: Sendable {
    var x: Quad
    var y: Quad
    var z: Quad

    @inline(__always) func mixed(with other: Triple, by share: Quad) -> Triple {
      Triple(x: x + (other.x - x) * share, y: y + (other.y - y) * share, z: z + (other.z - z) * share)
    }

    @inline(__always) func adding(_ other: Triple, times share: Quad) -> Triple {
      Triple(x: x + other.x * share, y: y + other.y * share, z: z + other.z * share)
    }
  }

  var translation = Triple(x: .zero, y: .zero, z: .zero)
  var rotation = QuadRotation()
  var scale = Triple(x: .one, y: .one, z: .one)

  /// The numbers of one joint, in the order of a node's fields.
  subscript(joint: Int, number: Int) -> Float {
    get { self[number][joint] }
    set { self[number][joint] = newValue }
  }

  private subscript(number: Int) -> Quad {
    get {
      switch number {
      case 0: translation.x
      case 1: translation.y
      case 2: translation.z
      case 3: rotation.x
      case 4: rotation.y
      case 5: rotation.z
      case 6: rotation.w
      case 7: scale.x
      case 8: scale.y
      default: scale.z
      }
    }
    set {
      switch number {
      case 0: translation.x = newValue
      case 1: translation.y = newValue
      case 2: translation.z = newValue
      case 3: rotation.x = newValue
      case 4: rotation.y = newValue
      case 5: rotation.z = newValue
      case 6: rotation.w = newValue
      case 7: scale.x = newValue
      case 8: scale.y = newValue
      default: scale.z = newValue
      }
    }
  }
}

/// Four unit quaternions.
struct QuadRotation: Sendable {
  /// The way from each to its next key, as `Slerp` has it.
  struct Arc: Sendable {
    var angleSquared = Quad.zero
    var inverseSinc = Quad.one
  }

  var x = Quad.zero
  var y = Quad.zero
  var z = Quad.zero
  var w = Quad.one

  @inline(__always) func moved(along arc: Arc, to end: QuadRotation, by share: Quad) -> QuadRotation {
    let (from, to) = (Self.weight(1 - share, arc.angleSquared), Self.weight(share, arc.angleSquared))
    return combined(from * arc.inverseSinc, end, to * arc.inverseSinc)
  }

  /// Slerp the shorter way, to about 1e-6.
  @inline(__always) func mixed(with other: QuadRotation, by share: Quad) -> QuadRotation {
    let cosine = dot(other)
    let sign = Quad.one.replacing(with: -1, where: cosine .< 0)
    let gap = 1 - cosine * sign
    // A least-squares fit of acos(1 - gap)² on 0...1.
    var angleSquared = gap * 0.017_053_514 - 0.009_392_365
    angleSquared = angleSquared * gap + 0.040_223_097
    angleSquared = angleSquared * gap + 0.085_911_34
    angleSquared = angleSquared * gap + 0.333_604_24
    angleSquared = (angleSquared * gap + 1.999_996) * gap
    let sum = combined(Self.weight(1 - share, angleSquared), other, Self.weight(share, angleSquared) * sign)
    let factor = 1 / sum.dot(sum).squareRoot()
    return QuadRotation(x: sum.x * factor, y: sum.y * factor, z: sum.z * factor, w: sum.w * factor)
  }

  /// The Hamilton product.
  @inline(__always) func composed(with other: QuadRotation) -> QuadRotation {
    let cross = (x: y * other.z - z * other.y, y: z * other.x - x * other.z, z: x * other.y - y * other.x)
    var product = combined(other.w, other, w)
    product.x += cross.x
    product.y += cross.y
    product.z += cross.z
    product.w -= dot(other)
    return product
  }

  @inline(__always) private func dot(_ other: QuadRotation) -> Quad {
    let (first, second): (Quad, Quad) = (x * other.x + y * other.y, z * other.z + w * other.w)
    return first + second
  }

  @inline(__always) private func combined(_ own: Quad, _ other: QuadRotation, _ theirs: Quad) -> QuadRotation {
    @inline(__always) func sum(_ left: Quad, _ right: Quad) -> Quad { left * own + right * theirs }
    return QuadRotation(x: sum(x, other.x), y: sum(y, other.y), z: sum(z, other.z), w: sum(w, other.w))
  }

  /// sin(share × angle) / angle, for an angle of up to a quarter turn.
  @inline(__always) private static func weight(_ share: Quad, _ angleSquared: Quad) -> Quad {
    let square = share * share * angleSquared
    // Taylor's series, with its last term lessened to stand for those after it.
    var sinc: Quad = square * 2.695e-6 - 1 / 5040
    sinc = sinc * square + 1 / 120
    sinc = sinc * square - 1 / 6
    return (sinc * square + 1) * share
  }
}
