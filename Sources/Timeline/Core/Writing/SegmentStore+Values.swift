extension SegmentStore {
  /// How a key's value is brought next to the one before it.
  enum Following {
    case nothing
    case shorterWay
    /// A quaternion whose tangents were given keeps its side, relative to this sign of the key before.
    case asWritten(sign: Double)
  }

  /// Appends the lanes of a key. Returns -1 if a quaternion was negated.
  @discardableResult
  mutating func appendKeyValue(
    _ value: some RandomAccessCollection<Double>, _ form: ValueForm, follows: Following = .nothing
  ) -> Double {
    let (start, previous) = (numbers.count, numbers.count - form.keyStride)
    form.appendLanes(of: value, to: &numbers)
    if form.base == .quaternion { numbers += [0, 0] }
    var sign = 1.0
    switch follows {
    case .nothing: return 1
    case .asWritten(let previousSign) where form.base == .quaternion:
      for lane in 0..<4 { numbers[start + lane] = numbers[start + lane] * previousSign + 0 }
      return previousSign
    case .shorterWay, .asWritten: sign = form.align(&numbers, at: start, with: previous)
    }
    if form.base == .quaternion {
      let slerp = Slerp(numbers, from: previous, to: start)
      numbers[previous + 4] = slerp.angleSquared
      numbers[previous + 5] = slerp.inverseSinc
    }
    return sign
  }
}
