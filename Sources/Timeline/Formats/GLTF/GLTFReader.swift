/// Turns the channels of a glTF animation into clips.
struct GLTFReader {
  private(set) var accessors: GLTFAccessors
  private(set) var warnings: [TimelineWarning] = []
  let nodes: GLTFNodes
  /// The names of the properties that have clips.
  private(set) var animated: Set<String> = []

  init(root: JSONValue, binaryChunk: ArraySlice<UInt8>?, sideFiles: SideFiles) throws {
    accessors = try GLTFAccessors(root: root, binaryChunk: binaryChunk, sideFiles: sideFiles)
    nodes = try GLTFNodes(root: root)
  }

  /// A faulty channel is left out with a warning, unless that leaves nothing to play.
  mutating func clips(of animation: JSONValue) throws -> [Clip] {
    let samplers = try GLTFList("samplers", in: animation)
    var (clips, firstFault) = ([Clip](), TimelineError?.none)
    for (index, channel) in try animation.required("channels").asArray().enumerated() {
      var name = "channel \(index)"
      do {
        if let clip = try clip(of: channel, name: &name, samplers: samplers) { clips.append(clip) }
      } catch let fault as WholeFileFault {
        throw fault.error
      } catch let fault as TimelineError {
        firstFault = firstFault ?? fault
        warnings.append(channel.warning(about: name, "is left out: \(fault.message)"))
      }
    }
    if clips.isEmpty, let firstFault { throw firstFault }
    return clips
  }

  mutating func skin(_ json: JSONValue) throws -> ObjectSkin {
    let joints = try json.required("joints").asArray().map { joint in
      let index = try joint.asInteger()
      guard nodes.names.indices.contains(index) else {
        throw joint.error(
          "the joint index \(index) is out of range, as there are \(nodes.names.count) nodes; export the file again")
      }
      return index
    }
    var matrices: [Float]?
    if let accessor = json["inverseBindMatrices"] {
      if let method = try accessors.compression(of: accessor) {
        throw accessor.error("the skin is compressed with \(method.quoted); export the file without compression")
      }
      do {
        matrices = try accessors.numbers(of: accessor, width: 16).prefix(16 * joints.count).map(Float.init)
      } catch let
        fault as WholeFileFault
      {
        throw fault.error
      }
    }
    return try json.locating {
      try ObjectSkin(name: json["name"]?.string, joints: joints, inverseBindMatrices: matrices)
    }
  }

  /// `name` becomes that of the property, once it is known.
  private mutating func clip(of channel: JSONValue, name: inout String, samplers: GLTFList) throws -> Clip? {
    func omit(_ name: String, _ reason: String) -> Clip? {
      warnings.append(channel.warning(about: name, "is left out: \(reason)"))
      return nil
    }
    let target = try channel.required("target")
    if let pointer = target["extensions"]?["KHR_animation_pointer"] {
      return omit(pointer["pointer"]?.string ?? name, "KHR_animation_pointer channels are not sampled")
    }
    guard let node = target["node"] else { return omit(name, "it has no node to animate") }
    let path = try target.required("path").asKeyword().lowercased()
    name = "\(nodes.names[try nodes.list.item(at: node).index])/\(path)"
    try accessors.spend(4 * name.utf8.count, at: channel)
    let kind: ValueKind
    switch path {
    case "translation", "scale": kind = .xyz
    case "rotation": kind = .quaternion
    case "weights": kind = .vector
    default: return omit(name, "only translation, rotation, scale and weights are sampled")
    }
    let sampler = try samplers.item(at: channel.required("sampler")).value
    try accessors.spend(sampler.weight, at: sampler)
    for accessor in [try sampler.required("input"), try sampler.required("output")] {
      guard let method = try accessors.compression(of: accessor) else { continue }
      return omit(name, "its keyframes are compressed with \(method.quoted); export the file without compression")
    }
    guard !animated.contains(name) else { return omit(name, "an earlier channel animates it too, and is used") }
    let list = try keyframes(of: sampler, elementWidth: kind.fixedWidth)
    let width = list.values.count / list.keys.count
    try accessors.spend(name.utf8.count, times: width, at: channel)
    let property = PropertyDefinition(
      name: name, kind: kind, width: width, base: Components(count: width) { list.values[$0] },
      sourceOffset: Int32(channel.offset))
    if kind == .quaternion { try channel.refuse(list.problem(for: property)) }
    animated.insert(name)
    return Clip(imported: list, of: property)
  }

  /// Weights have no `elementWidth`: they are single numbers, as many to a keyframe as the output holds.
  private mutating func keyframes(of sampler: JSONValue, elementWidth: Int?) throws -> KeyframeList {
    let method = try sampler["interpolation"]?.asKeyword() ?? "LINEAR"
    guard ["LINEAR", "STEP", "CUBICSPLINE"].contains(method) else {
      throw try sampler.required("interpolation").mismatch("\"LINEAR\", \"STEP\" or \"CUBICSPLINE\"")
    }
    let times = try accessors.numbers(of: sampler.required("input"), width: 1)
    let output = try accessors.numbers(of: sampler.required("output"), width: elementWidth ?? 1)
    let parts = method == "CUBICSPLINE" ? 3 : 1
    let width = elementWidth ?? max(output.count / (parts * times.count), 1)
    guard output.count == parts * width * times.count else {
      throw sampler.error(
        "this \(method) sampler has \(output.count) output numbers, but its \(times.count) times need "
          + "\(parts * width * times.count); export the file again")
    }
    try accessors.spend(parts * MemoryLayout<KeyframeList.Key>.stride, times: times.count, at: sampler)

    var list = KeyframeList(values: parts == 1 ? output : [], interpolation: method == "STEP" ? .hold : .linear)
    list.keys.reserveCapacity(times.count)
    var jumps: [KeyframeList.JumpTime] = []
    for (index, seconds) in times.enumerated() {
      let (time, previous) = (AnimationTime.seconds(seconds), index > 0 ? times[index - 1] : -.infinity)
      guard time.isFinite else { throw sampler.error("keyframe \(index) is past the limit of 100 years; move it") }
      guard seconds >= previous else {
        throw sampler.error("keyframe \(index) is before keyframe \(index - 1); list keyframes in order of time")
      }
      if index > 0, seconds > 0, method == "STEP" || seconds == previous {
        // Any time that a 32-bit float would store as the key's is that key's.
        jumps.append((index, .seconds((seconds + Double(Float(seconds).nextDown)) / 2)))
      }
      var key = KeyframeList.Key(position: .time(time))
      if parts == 3 {
        let start = 3 * width * index
        list.values += output[start + width..<start + 2 * width]
        key.handles = KeyframeList.Handles(
          inTangent: Components(count: width) { output[start + $0] },
          outTangent: Components(count: width) { output[start + 2 * width + $0] })
      }
      list.keys.append(key)
    }
    list.move(jumps, width: width)
    return list
  }
}

/// An error that no other channel could get round: a limit, or a buffer that cannot be read.
struct WholeFileFault: Error {
  let error: any Error
}
