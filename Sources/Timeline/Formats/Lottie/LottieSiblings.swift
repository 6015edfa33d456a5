/// The layers of one composition, and how they carry each other.
struct LottieSiblings {
  let layers: [JSONValue]
  let names: [String]
  /// A `parent` that is no sibling's `ind` is ignored.
  let parents: [Int?]
  let hasCamera: Bool
  private var tilted: Set<Int> = []

  init(_ list: JSONValue) {
    layers = Array(list.elements)
    names = list.elementNames("nm")
    hasCamera = layers.contains(where: Self.isCamera)
    let wanted = layers.map { $0["parent"]?.number }
    let byIndex =
      wanted.allSatisfy { $0 == nil }
      ? [:] : Dictionary(layers.enumerated().map { ($1["ind"]?.number, $0) }) { first, _ in first }
    parents = wanted.map { $0.flatMap { byIndex[$0] } }

    var pending = layers.indices.filter { layers[$0]["ks"].map(Self.turnsOutOfPlane) == true }
    let children = pending.isEmpty ? [:] : Dictionary(grouping: layers.indices) { parents[$0] }
    while let index = pending.popLast() {
      if tilted.insert(index).inserted { pending += children[index] ?? [] }
    }
  }

  static func isCamera(_ layer: JSONValue) -> Bool { layer["ty"]?.number == 13 }

  /// Whether a layer, or one that carries it, is ever turned about x or y.
  func isTilted(_ index: Int) -> Bool { tilted.contains(index) }

  private static func turnsOutOfPlane(_ transform: JSONValue) -> Bool {
    transform.members.contains { key, value in
      guard key.matches("rx") || key.matches("ry") || key.matches("or") else { return false }
      let property = LottieProperty(value)
      return !property.isStill || property.firstNumbers(limit: 2)?.contains { $0 != 0 } != false
    }
  }
}
