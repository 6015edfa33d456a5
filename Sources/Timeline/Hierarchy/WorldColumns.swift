/// The columns that say where each object is: a property `NAME/world` for each.
package struct WorldColumns: Sendable {
  /// The raw values end the columns' names.
  private enum Entry: String {
    case a, b, c, d, tx, ty, x, y, z, opacity
    case m11, m12, m13, m21, m22, m23, m31, m32, m33

    static let flat: [Entry] = [.a, .b, .c, .d, .tx, .ty, .x, .y, .opacity]
    static let node: [Entry] = [.x, .y, .z, .m11, .m12, .m13, .m21, .m22, .m23, .m31, .m32, .m33]

    @inline(__always) func number<Number>(in result: WorldStage<Number>.Result) -> Number {
      switch self {
      case .a, .m11: result.world.xAxis.x
      case .b, .m12: result.world.xAxis.y
      case .m13: result.world.xAxis.z
      case .c, .m21: result.world.yAxis.x
      case .d, .m22: result.world.yAxis.y
      case .m23: result.world.yAxis.z
      case .m31: result.world.zAxis.x
      case .m32: result.world.zAxis.y
      case .m33: result.world.zAxis.z
      case .tx: result.world.translation.x
      case .ty: result.world.translation.y
      case .x: result.position.x
      case .y: result.position.y
      case .z: result.position.z
      case .opacity: result.opacity
      }
    }
  }

  let tree: ObjectTree
  private(set) var properties: [PropertyDefinition] = []
  /// One for each object that has columns left out.
  private(set) var warnings: [TimelineWarning] = []
  private var columns: [(object: Int32, entry: Entry)] = []
  private let wiring: InputWiring

  var count: Int { columns.count }

  /// Throws for a fault in the objects, or if the columns' names are taken or too long.
  init(of timeline: AnimationTimeline, sampledBy sampler: TimelineSampler) throws {
    tree = try ObjectTree(timeline)
    wiring = InputWiring(tree, to: sampler)
    let taken = Set(sampler.properties.filter { $0.name.utf8.contains(UInt8(ascii: "w")) }.flatMap(\.columnNames))
    let (probe, causes) = Self.spreadUnknowns(in: tree)
    var kinds: [[Entry]: ValueKind] = [:]
    var nameBytes: Int64 = 0
    for (index, object) in tree.objects.enumerated() {
      let all = object.kind == .node ? Entry.node : Entry.flat
      let known = probe.map { probe in all.filter { !$0.number(in: probe.results[index]).isNaN } } ?? all
      let name = object.name + "/world"
      var place: TextLocation? { timeline.locate?(object.sourceOffset) }
      if known.count < all.count, let cause = causes[index] {
        let missing = all.filter { !known.contains($0) }.map { "." + $0.rawValue }.joined(separator: " ")
        warnings.append(
          TimelineWarning("\(name.quotedInFull) has \(missing) left out, for lack of \(cause.quotedInFull)", at: place))
      }
      guard !known.isEmpty else { continue }
      nameBytes += Int64(name.utf8.count) * Int64(known.count)
      guard nameBytes <= Limits.inputBytes else {
        throw TimelineError(
          "the world columns' names are past the limit of 256 MB; shorten the objects' names", at: place)
      }
      let kind = kinds[known] ?? .vector(componentNames: known.map(\.rawValue))
      kinds[known] = kind
      let property = PropertyDefinition(name: name, kind: kind, width: known.count, base: nil)
      if !taken.isEmpty, let twice = property.columnNames.first(where: taken.contains) {
        throw TimelineError("two columns would be named \(twice.quoted); rename the property", at: place)
      }
      properties.append(property)
      columns += known.map { (Int32(index), $0) }
    }
  }

  /// Appends every column, from what `column` gives for each of the sampler's.
  @inline(__always) func append<Number>(
    to row: inout [Double], using stage: inout WorldStage<Number>, column: (Int) -> Number, part: (Number) -> Double
  ) {
    for wire in wiring.wires { stage.inputs[Int(wire.input)] = column(Int(wire.column)) }
    stage.run(tree)
    for (object, entry) in columns { row.append(part(entry.number(in: stage.results[Int(object)])) + 0) }
  }

  /// A stage that has run with not-a-number for each unknown key, which so shows in all that needs one, and the nearest
  /// such key to each object.
  private static func spreadUnknowns(in tree: ObjectTree) -> (WorldStage<Double>?, causes: [String?]) {
    guard tree.objects.contains(where: { !$0.unknownKeys.isEmpty }) else { return (nil, []) }
    var (stage, causes) = (WorldStage<Double>(tree), [String?](repeating: nil, count: tree.objects.count))
    // A turn of zero would be skipped, though it may be animated.
    stage.inputs = stage.inputs.map { _ in 1 }
    for index in tree.order.map(Int.init) {
      let (object, link) = (tree.objects[index], tree.links[index])
      let fields = object.kind.fields
      for key in object.unknownKeys {
        for field in object.kind.field(named: key).map({ [$0] }) ?? fields.filter({ $0.key != "opacity" }) {
          for input in field.offset..<field.offset + field.width { stage.inputs[Int(link.firstInput) + input] = .nan }
        }
      }
      causes[index] =
        object.unknownKeys.first.map { "\(object.name)/\($0)" } ?? link.parent.flatMap { causes[$0.index] }
        ?? link.container.flatMap { causes[$0.index] }
    }
    stage.run(tree)
    return (stage, causes)
  }
}
