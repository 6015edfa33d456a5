extension Resolver {
  mutating func encode(_ list: KeyframeList, of index: Int, _ form: ValueForm) throws {
    try placeKeys(of: list, index)
    let first = result.store.numbers.count
    let signs = appendValues(of: list, index, form)
    for position in list.keys.indices.dropLast() {
      var key = Key(time: keyTimes[position])
      let interpolation = list.keys[position].interpolation ?? list.interpolation
      key.shape = try shape(of: interpolation, position, index, form)
      let hasHandles = list.keys[position].handles != nil || list.keys[position + 1].handles != nil
      if key.shape.kind != .hold, hasHandles || interpolation == .smooth {
        key.geometry = try geometry(leaving: position, of: list, index, form, first: first, signs: signs)
      }
      result.store.keys.append(key)
    }
    result.store.keys.append(Key(time: keyTimes[list.keys.count - 1]))
  }

  private mutating func placeKeys(of list: KeyframeList, _ index: Int) throws {
    if list.duration == .zero, !list.hasTimes {
      var spread = list
      spread.duration = AnimationTime(ticks: Self.nominalSpan)
      return try placeKeys(of: spread, index)
    }
    do {
      let length = try list.place(into: &keyTimes)
      if let duration = list.duration, duration.ticks != length {
        warn(
          "keyframes with times last until the last one, so the duration of \(duration) is not used; remove it",
          at: index)
      }
    } catch {
      throw failure(error.message, at: index)
    }
  }

  /// Returns, for a quaternion, the sign that each key was stored with.
  private mutating func appendValues(of list: KeyframeList, _ index: Int, _ form: ValueForm) -> [Double] {
    guard !form.base.isPlain else {
      form.appendLanes(of: list.values, to: &result.store.numbers)
      return []
    }
    let width = Int(form.componentCount)
    var signs: [Double] = []
    for position in list.keys.indices {
      var follows = position == 0 ? TrackStore.Following.nothing : .shorterWay
      if position > 0,
        list.keys[position - 1].handles?.outTangent != nil || list.keys[position].handles?.inTangent != nil
      {
        follows = .asWritten(sign: signs[position - 1])
      }
      signs.append(
        result.store.appendKeyValue(list.values[position * width..<(position + 1) * width], form, follows: follows))
      if form.base == .angle, position > 0 {
        warnOfSpin(from: list.values[position - 1], to: list.values[position], at: index)
      }
    }
    return signs
  }

  private mutating func shape(of interpolation: KeyframeInterpolation, _ position: Int, _ index: Int, _ form: ValueForm)
    throws -> Shape
  {
    switch interpolation.shape {
    case .hold: return Shape(.hold)
    case .smooth: return Shape(form.base == .boolean ? .hold : .linear)
    case .eased(let easing):
      if let problem = easing.problem { throw failure("keyframe \(position): \(problem)", at: index) }
      return form.base == .boolean ? Shape(.hold) : result.store.shape(of: easing)
    case .perComponent(let easings):
      guard form.base.isPlain, easings.count == form.componentCount else {
        throw failure(
          "keyframe \(position) has \(easings.count) easings; give one, or one for each component of a vector, point, "
            + "size or rect", at: index)
      }
      let shapes = try easings.map { try shape(of: .eased($0), position, index, form) }
      result.store.componentShapes += shapes
      return Shape(.perComponent, result.store.componentShapes.count - shapes.count)
    }
  }

  private mutating func geometry(
    leaving position: Int, of list: KeyframeList, _ index: Int, _ form: ValueForm, first: Int, signs: [Double]
  ) throws -> Geometry {
    let (leaving, arriving) = (list.keys[position].handles, list.keys[position + 1].handles)
    let shape = (list.keys[position].interpolation ?? list.interpolation).shape
    let (start, stride, laneCount) = (result.store.numbers.count, Int(form.keyStride), Int(form.laneCount))
    let hasTangent = leaving?.outTangent != nil || arriving?.inTangent != nil
    if [leaving?.outControl, arriving?.inControl].contains(where: { $0?.contains { $0 != 0 } == true }) {
      if case .perComponent = shape {
        throw failure("keyframe \(position) starts a path, which has one easing; remove the others", at: index)
      }
      guard !hasTangent else {
        throw failure("the segment after keyframe \(position) has both tangents and controls; keep one kind", at: index)
      }
      ArcPath.append(
        to: &result.store.numbers, from: first + position * stride, to: first + (position + 1) * stride,
        laneCount: laneCount, outControl: leaving?.outControl, inControl: arriving?.inControl)
      return Geometry(.path, start)
    }
    guard hasTangent || shape == .smooth else { return Geometry(.straight) }
    let (width, length) = (Int(form.componentCount), Double(keyTimes[position + 1] - keyTimes[position]))
    for (key, tangent) in [(position, leaving?.outTangent), (position + 1, arriving?.inTangent)] {
      if let tangent {
        let factor = length / Ticks.perSecond * (signs.isEmpty ? 1 : signs[key])
        form.appendLanes(
          ofRate: Components(count: width) { tangent[$0] * factor },
          at: Components(count: width) { list.values[key * width + $0] }, to: &result.store.numbers)
        continue
      }
      let gap = key > 0 && key < list.keys.count - 1 ? Double(keyTimes[key + 1] - keyTimes[key - 1]) : 0
      for lane in 0..<laneCount {
        let middle = first + key * stride + lane
        let change = gap > 0 ? result.store.numbers[middle + stride] - result.store.numbers[middle - stride] : 0
        result.store.numbers.append(gap > 0 ? change * (length / gap) : 0)
      }
    }
    return Geometry(.hermite, start)
  }
}

extension KeyframeList {
  var hasTimes: Bool { keys.contains { if case .time = $0.position { true } else { false } } }
}
