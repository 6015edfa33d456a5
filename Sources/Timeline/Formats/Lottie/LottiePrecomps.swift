/// The compositions that layers refer to, checked for cycles and size before any is expanded.
///
/// Each use of a precomp gets its own columns, so a small file can describe an astronomical table.
struct LottiePrecomps {
  private struct Extent {
    var layerCount = 0
    /// Roughly the bytes that it would take with every precomp written out in place.
    var weight = 0
    var depth = 0
  }

  /// Room is left for the root's group.
  private static var depthLimit: Int { Limits.nesting - 1 }

  private var layersByID: [String: JSONValue] = [:]
  /// By the offset of a list of layers; nil while it is being measured.
  private var extents: [Int: Extent?] = [:]
  private let weightLimit: Int

  init(root: JSONValue, layers: JSONValue) throws {
    weightLimit = max(Limits.inputBytes, root.weight)
    if let assets = root["assets"] {
      for asset in assets.elements {
        guard let id = asset["id"]?.nameText, let layers = asset["layers"], layersByID[id] == nil else { continue }
        layersByID[id] = layers
      }
    }
    if !layersByID.isEmpty { _ = try measure(layers, depth: 0) }
  }

  /// A precomp layer's `refId`. Images and sounds have one too.
  static func reference(of layer: JSONValue) -> JSONValue? { layer["ty"]?.number ?? 0 == 0 ? layer["refId"] : nil }

  func layers(for reference: JSONValue) -> JSONValue? { layersByID[reference.nameText] }

  private mutating func measure(_ layers: JSONValue, depth: Int) throws -> Extent {
    extents[layers.offset] = .some(nil)
    var extent = Extent(layerCount: layers.elements.count, weight: layers.weight)
    for layer in layers.elements {
      guard let reference = Self.reference(of: layer), let content = self.layers(for: reference) else { continue }
      let known = extents[content.offset]
      if case .some(nil) = known { throw Self.cycle(at: reference) }
      guard depth + (known??.depth ?? 0) < Self.depthLimit else { throw Self.tooDeep(at: reference) }
      let inner = try (known ?? nil) ?? measure(content, depth: depth + 1)
      extent.layerCount += inner.layerCount
      extent.weight += inner.weight
      extent.depth = max(extent.depth, inner.depth + 1)
      guard extent.layerCount <= Limits.columns, extent.weight <= weightLimit else {
        throw Self.tooLarge(extent, at: reference)
      }
    }
    extents[layers.offset] = extent
    return extent
  }

  private static func cycle(at reference: JSONValue) -> TimelineError {
    reference.error("the precomp \(reference.summary) contains itself; remove this layer, or point it at another")
  }

  private static func tooDeep(at reference: JSONValue) -> TimelineError {
    reference.error("compositions are nested past the limit of 128 deep at \(reference.summary); flatten them")
  }

  private static func tooLarge(_ extent: Extent, at reference: JSONValue) -> TimelineError {
    let limit = extent.layerCount > Limits.columns ? "1,000,000 columns" : "256 MB of input"
    return reference.error(
      "with every use of the precomp \(reference.summary) written out, the animation is past the limit of \(limit); "
        + "use fewer copies of it")
  }
}
