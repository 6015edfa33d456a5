// Makes an object of each layer, once the layer's properties have been read.
extension LottieReader {
  /// `firstProperty` is the index of the first that was declared for the layer.
  @inline(never) mutating func addObject(
    of index: Int, among siblings: LottieSiblings, from outer: Place, in place: Place, firstProperty: Int,
    to clips: inout [Clip]
  ) throws {
    let layer = siblings.layers[index]
    var object = AnimatedObject(
      outer.prefix + siblings.names[index], kind: .layer,
      parent: siblings.parents[index].map { outer.prefix + siblings.names[$0] })
    try spend(object.name.utf8.count + (object.parent?.utf8.count ?? 0), at: layer)
    object.container = outer.container
    object.sourceOffset = Int32(layer.offset)

    // A property can have a key's name and come from elsewhere, such as a transform among the layer's shapes.
    var strays = Dictionary(
      properties.definitions[firstProperty...].lazy.filter {
        !$0.name.utf8.dropFirst(place.prefix.utf8.count).contains(UInt8(ascii: "/"))
      }.map {
        (
          $0.sourceOffset,
          String(
            decoding: $0.name.utf8.dropFirst(place.prefix.utf8.count).prefix { $0 != UInt8(ascii: ".") }, as: UTF8.self)
        )
      }
    ) { first, _ in first }
    let members = layer["ks"].map { Array($0.members) } ?? []
    for (key, member) in members where member.kind == .object {
      guard let field = object.kind.field(named: LottieOwner.transform.name(ofKey: key.nameText)) else { continue }
      let isKnown = try read(member, as: field, into: &object, in: place) {
        strays.removeValue(forKey: Int32($0.offset)) != nil
      }
      if !isKnown { object.unknownKeys.append(field.key) }
    }
    object.unknownKeys += strays.values.compactMap { object.kind.field(named: $0)?.key }.sorted()
    if LottieSiblings.isCamera(layer) || (siblings.hasCamera && place.isThreeDimensional) {
      object.unknownKeys.append("camera")
    }
    if layer["ao"]?.isSet == true, let position = layer["ks"]?["p"] {
      if try object.unknownKeys.contains("position") || !addHeading(along: position, in: place, to: &clips) {
        object.unknownKeys.append("auto-orient/new")
        try warn(place.prefix + "auto-orient", "is left out, since the position is", at: position)
      }
    }
    if layer["ty"]?.number == 1 { object.drawAsSolid(layer) }
    objects.append(object)
  }

  /// Gives the object a key's first value. Returns whether the key is still, or else has its properties.
  private mutating func read(
    _ member: JSONValue, as field: ObjectField, into object: inout AnimatedObject, in place: Place,
    hasProperty: (JSONValue) -> Bool
  ) throws -> Bool {
    var (numbers, isKnown) = (Array(field.usual), true)
    let whole = try property(member)
    let parts = whole.isSplit ? [member["x"], member["y"], member["z"]].prefix(field.width) : [member]
    for (axis, json) in parts.enumerated() {
      guard let json else { continue }
      let part = whole.isSplit ? try property(json) : whole
      let first = part.firstNumbers(limit: whole.isSplit ? 1 : field.width)
      numbers.replaceSubrange(axis..<axis + (first?.count ?? 0), with: first ?? [])
      let isUnseen = axis == 2 && !place.isTilted && !place.isThreeDimensional
      if !hasProperty(json), !isUnseen, first == nil || part.mayChange { isKnown = false }
    }
    // Of `r` and `rz`, the one that is keyframed is the property, and otherwise the first that is not zero counts.
    if !field.usual.elementsEqual(numbers), object.restValues[field.key] == nil {
      object.restValues[field.key] = Components(numbers)
    }
    return isKnown
  }

  /// Auto-orient heads from the position of a hundredth of a frame ago to the present one. Both are the position's
  /// keyframes, on clocks that stop at its ends. Returns `false` if those cannot be read.
  private mutating func addHeading(along position: JSONValue, in place: Place, to clips: inout [Clip]) throws -> Bool {
    let whole = try property(position)
    let parts = whole.isSplit ? [(".x", position["x"]), (".y", position["y"])] : [("", position)]
    let form: LottieValueForm = whole.isSplit ? .number : .vector(limit: place.isThreeDimensional ? 3 : 2)
    let tracks: [(ending: String, track: LottieTrack)]
    do {
      tracks = try parts.compactMap { ending, json in
        try json.flatMap { try property($0).track(as: form, on: place.clock) }.map { (ending, $0) }
      }
    } catch is LottieOmission {
      return false
    }
    let lag = AnimationTime(ticks: Ticks.nearest(place.clock.ticks(inFrames: 0.01)))
    guard let first = tracks.map(\.track.list.firstTime).min(), let last = tracks.map(\.track.list.lastTime).max(),
      lag.isFinite, first + lag < last, (last - first).isFinite
    else { return true }
    for (key, behind) in [("auto-orient/old", lag), ("auto-orient/new", .zero)] {
      var moves: [Clip] = []
      for (ending, track) in tracks {
        let definition = definition(of: track, named: place.prefix + key + ending, at: position)
        try spend(position.weight + track.tracedBytes, at: position)
        guard try declare(definition, at: position) else { continue }
        moves.append(Clip(imported: track.list.shifted(by: -first), of: definition))
      }
      let keys = [TimeKeyframe(lag - behind, at: first + lag), TimeKeyframe(last - first - behind, at: last)]
      clips.append(Clip.parallel(moves).remapped(keys))
    }
    return true
  }
}

extension AnimatedObject {
  /// A solid is the one kind of layer that is only a coloured rectangle.
  fileprivate mutating func drawAsSolid(_ layer: JSONValue) {
    guard let width = layer["sw"]?.number, let height = layer["sh"]?.number,
      case let size = AnimatedSize(width: width, height: height), size.problemAsStage == nil
    else { return }
    self = setting(.size, to: size)
    if let color = try? layer["sc"]?.asColor() { self = setting(.color, to: color) }
  }
}
