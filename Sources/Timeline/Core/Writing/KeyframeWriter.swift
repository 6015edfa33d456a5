/// Writes a list of keyframes as keys, for `KeyWriter`.
struct KeyframeWriter {
  /// Whether a Bezier may take one of the store's few tables.
  var usesTables = true
  // Kept from one list to the next only for their memory.
  private var times: [Int64] = []
  /// For a quaternion, the sign that each key was stored with.
  private var signs: [Double] = []

  mutating func write(_ list: KeyframeList, _ form: ValueForm, to store: inout SegmentStore, warnings: inout [String])
    throws(TimelineError)
  {
    try placeKeys(of: list, warnings: &warnings)
    let first = store.numbers.count
    appendValues(of: list, form, to: &store, warnings: &warnings)
    for position in list.keys.indices.dropLast() {
      var key = Key(time: times[position])
      let interpolation = list.keys[position].interpolation ?? list.interpolation
      key.shape = try shape(of: interpolation, position, form, in: &store)
      let hasHandles = list.keys[position].handles != nil || list.keys[position + 1].handles != nil
      if key.shape.kind != .hold, hasHandles || interpolation == .smooth {
        key.route = try route(leaving: position, of: list, form, firstValue: first, in: &store)
      }
      store.keys.append(key)
    }
    store.keys.append(Key(time: times[list.keys.count - 1]))
  }

  private mutating func placeKeys(of list: KeyframeList, warnings: inout [String]) throws(TimelineError) {
    if list.duration == .zero, !list.hasTimes {
      var spread = list
      spread.duration = AnimationTime(ticks: KeyWriter.nominalSpan)
      return try placeKeys(of: spread, warnings: &warnings)
    }
    let length = try list.place(into: &times)
    guard let duration = list.duration, duration.ticks != length else { return }
    warnings.append(
      "keyframes with times last until the last one, so the duration of \(duration) is not used; remove it")
  }

  private mutating func appendValues(
    of list: KeyframeList, _ form: ValueForm, to store: inout SegmentStore, warnings: inout [String]
  ) {
    if !signs.isEmpty { signs.removeAll(keepingCapacity: true) }
    guard !form.base.isPlain else { return form.appendLanes(of: list.values, to: &store.numbers) }
    let width = form.componentCount
    for position in list.keys.indices {
      var follows = position == 0 ? SegmentStore.Following.nothing : .shorterWay
      if position > 0, list.hasTangent(leaving: position - 1) { follows = .asWritten(sign: signs[position - 1]) }
      signs.append(store.appendKeyValue(list.values[position * width..<(position + 1) * width], form, follows: follows))
      guard form.base == .angle, position > 0,
        let warning = ValueForm.spinWarning(from: list.values[position - 1], to: list.values[position])
      else { continue }
      warnings.append(warning)
    }
  }

  private func shape(
    of interpolation: KeyframeInterpolation, _ position: Int, _ form: ValueForm, in store: inout SegmentStore
  ) throws(TimelineError) -> Shape {
    switch interpolation.shape {
    case .hold: return Shape(.hold)
    case .smooth: return Shape(form.base == .boolean ? .hold : .linear)
    case .eased(let easing):
      if let problem = easing.problem { throw TimelineError("keyframe \(position): \(problem)") }
      return store.add(easing, for: form, mayUseTable: usesTables)
    case .perComponent(let easings):
      guard form.base.isPlain, easings.count == form.componentCount else {
        throw TimelineError(
          "keyframe \(position) has \(easings.count) easings; give one, or one for each component of a vector, point, "
            + "size or rect")
      }
      for easing in easings { store.componentShapes.append(try shape(of: .eased(easing), position, form, in: &store)) }
      return Shape(.perComponent, store.componentShapes.count - easings.count)
    }
  }

  private func route(
    leaving position: Int, of list: KeyframeList, _ form: ValueForm, firstValue: Int, in store: inout SegmentStore
  ) throws(TimelineError) -> Route {
    let (leaving, arriving) = (list.keys[position].handles, list.keys[position + 1].handles)
    let shape = (list.keys[position].interpolation ?? list.interpolation).shape
    func lanes(ofKey key: Int) -> Range<Int> {
      firstValue + key * form.keyStride..<firstValue + key * form.keyStride + form.laneCount
    }
    if [leaving?.outControl, arriving?.inControl].contains(where: { $0?.contains { $0 != 0 } == true }) {
      if case .perComponent = shape {
        throw TimelineError("keyframe \(position) starts a path, which has one easing; remove the others")
      }
      guard !list.hasTangent(leaving: position) else {
        throw TimelineError("the segment after keyframe \(position) has both tangents and controls; keep one kind")
      }
      let path = ArcPath(
        from: store.numbers[lanes(ofKey: position)], to: store.numbers[lanes(ofKey: position + 1)],
        outControl: leaving?.outControl, inControl: arriving?.inControl)
      return Route(.path, store.paths.add(path).index)
    }
    guard list.hasTangent(leaving: position) || shape == .smooth else { return Route(.straight) }
    let route = Route(.hermite, store.numbers.count)
    let (width, length) = (form.componentCount, Double(times[position + 1] - times[position]))
    for (key, tangent) in [(position, leaving?.outTangent), (position + 1, arriving?.inTangent)] {
      if let tangent {
        let factor = length / Ticks.perSecond * (signs.isEmpty ? 1 : signs[key])
        form.appendLanes(
          ofRate: Components(count: width) { tangent[$0] * factor },
          at: Components(count: width) { list.values[key * width + $0] }, to: &store.numbers)
        continue
      }
      let gap = key > 0 && key < list.keys.count - 1 ? Double(times[key + 1] - times[key - 1]) : 0
      for middle in lanes(ofKey: key) {
        let change = gap > 0 ? store.numbers[middle + form.keyStride] - store.numbers[middle - form.keyStride] : 0
        store.numbers.append(gap > 0 ? change * (length / gap) : 0)
      }
    }
    return route
  }
}

extension KeyframeList {
  var hasTimes: Bool { keys.contains { if case .time = $0.position { true } else { false } } }

  /// Whether the segment after a key has a tangent at either end.
  fileprivate func hasTangent(leaving position: Int) -> Bool {
    keys[position].handles?.outTangent != nil || keys[position + 1].handles?.inTangent != nil
  }
}
