/// A glTF file's nodes: their names, their parents, and where they rest.
struct GLTFNodes {
  let list: GLTFList
  let names: [String]

  init(root: JSONValue) throws {
    list = try GLTFList("nodes", in: root)
    names = root["nodes"]?.elementNames("name") ?? []
  }

  /// The translation, rotation and scale of every node, as properties that nothing animates.
  func restProperties() throws -> [PropertyDefinition] {
    try zip(list.items, names).flatMap { node, name in
      let pose = try RestPose(node)
      let parts = [
        ("translation", ValueKind.xyz, pose.translation), ("rotation", .quaternion, pose.rotation),
        ("scale", .xyz, pose.scale),
      ]
      return parts.map { path, kind, value in
        PropertyDefinition(
          name: "\(name)/\(path)", kind: kind, width: value.count, base: Components(value),
          sourceOffset: Int32(node.offset))
      }
    }
  }

  /// For each node, the one that lists it as a child.
  func parents() throws -> [Int?] {
    var parents = [Int?](repeating: nil, count: names.count)
    for (parent, node) in list.items.enumerated() {
      for child in try GLTFList("children", in: node).items {
        let index = try list.item(at: child).index
        guard parents[index] ?? parent == parent else {
          throw child.error("the node \(names[index].quoted) has two parents; export the file again")
        }
        parents[index] = parent
      }
    }
    return parents
  }

  func details() throws -> ImportedDetails {
    var details = ImportedDetails()
    for (index, parent) in try parents().enumerated() {
      details.settings[names[index] + "/parent"] = parent.map { .text(names[$0].quoted) }
      details.settings[names[index] + "/weights"] = list.items[index]["weights"].map { .unsampled($0.digest) }
    }
    return details
  }
}

/// A node's place as it is written, or as its matrix comes apart.
private struct RestPose {
  var translation: [Double]
  var rotation: [Double]
  var scale: [Double]

  init(_ node: JSONValue) throws {
    func numbers(_ key: StaticString, count: Int) throws -> [Double]? {
      guard let list = node[key] else { return nil }
      guard try list.asArray().count == count else { throw list.mismatch("a \(key) of \(count) numbers") }
      return try list.elements.map { try $0.asNumber() }
    }
    guard let matrix = try numbers("matrix", count: 16) else {
      translation = try numbers("translation", count: 3) ?? [0, 0, 0]
      rotation = try numbers("rotation", count: 4).flatMap { $0 == [0, 0, 0, 0] ? nil : $0 } ?? [0, 0, 0, 1]
      scale = try numbers("scale", count: 3) ?? [1, 1, 1]
      return
    }
    let axes = (0..<3).map { SIMD3(matrix[4 * $0..<4 * $0 + 3]) }
    var lengths = axes.map { ($0 * $0).sum().squareRoot() }
    if (axes[0].cross(axes[1]) * axes[2]).sum() < 0 { lengths[0] = -lengths[0] }
    translation = Array(matrix[12..<15])
    scale = lengths
    let quaternion = Self.rotation(ofAxes: zip(axes, lengths).map { $1 == 0 ? .zero : $0 / $1 })
    rotation = (0..<4).map { quaternion[$0] }
  }

  /// The images of the three axes give every product of two components. The largest square is the safest to divide by.
  private static func rotation(ofAxes axes: [SIMD3<Double>]) -> SIMD4<Double> {
    let (x, y, z) = (axes[0], axes[1], axes[2])
    let products = [
      SIMD4(1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y),
      SIMD4(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z),
      SIMD4(x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x),
      SIMD4(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z),
    ]
    let largest = products[3].w > 1 ? 3 : (0..<3).max { products[$0][$0] < products[$1][$1] } ?? 0
    return Slerp.normalized(products[largest]).quaternion
  }
}
