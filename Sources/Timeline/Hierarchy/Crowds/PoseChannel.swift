/// A property that is one joint's translation, rotation or scale.
struct PoseChannel: Sendable {
  let property: Int
  let joint: Int
  /// Where it begins among the joint's ten numbers.
  let firstNumber: Int
  /// Its animations only add, so it stands for its difference from its base.
  let adds: Bool

  var isRotation: Bool { firstNumber == 3 }

  static func all(of sampler: TimelineSampler, for tree: ObjectTree) throws -> [PoseChannel] {
    try sampler.properties.enumerated().compactMap { index, property in
      guard let (joint, field, _) = tree.field(drivenBy: property.name) else { return nil }
      guard property.componentCount == field.width, (property.kind == .quaternion) == (field.kind == .quaternion) else {
        throw TimelineError(
          "\(property.name.quoted) is a key of a node, so it must be a \(field.kind) of \(field.width)")
      }
      let adds = sampler.store.tracks[index].stack.count > 0 && sampler.store.onlyAdds(ID(index))
      return PoseChannel(property: index, joint: joint, firstNumber: field.offset, adds: adds)
    }
  }

  /// With a `side` of -1, it writes the value that the property arrives with.
  func write(from sampler: TimelineSampler, at time: Int64, side: Int8 = 0, into block: inout JointBlock) {
    let tracks = sampler.tracks
    Blend.with(tracks.form(of: property), observer: IgnoredBoundaries()) { blend in
      tracks.walk(property, at: ClockReading(ticks: time, side: side), &blend)
      if !adds { blend.finish(bounds: tracks.boundNumbers, side: 0, isForDisplay: true) }
      let numbers = adds ? blend.sum() : blend.bottom
      for index in 0..<blend.form.componentCount {
        block[joint % 4, firstNumber + index] = Float(numbers?[index] ?? (index == 3 ? 1 : 0))
      }
    }
  }

  /// The times, from 0 on, between which it moves straight and evenly or not at all; `nil` if it does anything else, or
  /// there are more than `limit`.
  func corners(in sampler: TimelineSampler, limit: Int) -> [Int64]? {
    let form = sampler.tracks.form(of: property)
    guard form.bounds == nil else { return nil }
    var (corners, time) = ([Int64](), Int64(0))
    while time != Ticks.never {
      var check = StraightnessCheck(form: form)
      sampler.tracks.walk(property, at: ClockReading(ticks: time), &check)
      guard check.isStraight, !check.observer.isVarying, corners.count < limit else { return nil }
      corners.append(time)
      time = check.observer.expiry(after: time)
    }
    return corners
  }
}

/// Finds whether the layers at an instant are still but for at most one, which is in a plain linear segment.
private struct StraightnessCheck: StackVisitor {
  let form: ValueForm
  var observer = Validity()
  var isStraight = true
  var hasMotion = false

  mutating func visit(_ entry: StackEntry, at reading: ClockReading, in store: TrackStore) {
    var reading = reading
    let segment = store.segments.segment(in: entry.keys, form, at: &reading, &observer)
    guard reading.motion != .held else { return }
    isStraight = isStraight && !hasMotion && segment.shape.kind == .linear && segment.route.kind == .straight
    hasMotion = true
  }

  mutating func visit(weight keys: KeyRange, at reading: ClockReading, in store: TrackStore) { isStraight = false }
}

extension TrackStore {
  fileprivate func onlyAdds(_ track: ID<Track>) -> Bool {
    reference(of: track) != nil
      || entries[tracks[track].stack.indices].allSatisfy { $0.innerTrack.map(onlyAdds) ?? $0.isAdditive }
  }
}
