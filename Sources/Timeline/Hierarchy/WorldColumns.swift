/// The columns that say where each object is: a property `NAME/world` for each.
package struct WorldColumns: Sendable {
  /// In the order of the columns, whose names end with these.
  private enum Entry: UInt32 {
    case a, b, c, d, tx, ty, x, y, z, opacity
    case m11, m12, m13, m21, m22, m23, m31, m32, m33

    static let flat: [Entry] = [.a, .b, .c, .d, .tx, .ty, .x, .y, .opacity]
    static let node: [Entry] = [.x, .y, .z, .m11, .m12, .m13, .m21, .m22, .m23, .m31, .m32, .m33]
    /// Spelled out, since a build may strip the reflection data that describes a case.
    private static let names = [
      "a", "b", "c", "d", "tx", "ty", "x", "y", "z", "opacity",
      "m11", "m12", "m13", "m21", "m22", "m23", "m31", "m32", "m33",
    ]

    var name: String { Self.names[Int(rawValue)] }
    @inline(__always) var bit: UInt32 { 1 &<< rawValue }

    /// Written out, since a switch for each column costs more than working the matrices out.
    @inline(__always) static func forEach<Number>(in result: WorldStage<Number>.Result, _ body: (Entry, Number) -> Void)
    {
      @inline(__always) func visit(_ vector: Vector3<Number>, _ x: Entry, _ y: Entry, _ z: Entry? = nil) {
        body(x, vector.x)
        body(y, vector.y)
        if let z { body(z, vector.z) }
      }
      visit(result.world.xAxis, .a, .b)
      visit(result.world.yAxis, .c, .d)
      visit(result.world.translation, .tx, .ty)
      visit(result.position, .x, .y, .z)
      body(.opacity, result.opacity)
      visit(result.world.xAxis, .m11, .m12, .m13)
      visit(result.world.yAxis, .m21, .m22, .m23)
      visit(result.world.zAxis, .m31, .m32, .m33)
    }
  }

  let tree: ObjectTree
  private(set) var count = 0
  private(set) var properties: [PropertyDefinition] = []
  /// One for each object that has columns left out.
  private(set) var warnings: [TimelineWarning] = []
  /// For each object, the bits of the entries that it has columns for.
  private var entryBits: [UInt32] = []
  private let wiring: InputWiring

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
      var known = all
      if let probe {
        Entry.forEach(in: probe.results[index]) { entry, number in
          if number.isNaN { known.removeAll { $0 == entry } }
        }
      }
      let name = object.name + "/world"
      var place: TextLocation? { timeline.locate?(object.sourceOffset) }
      if known.count < all.count, let cause = causes[index] {
        let missing = all.filter { !known.contains($0) }.map { "." + $0.name }.joined(separator: " ")
        warnings.append(
          TimelineWarning("\(name.quotedInFull) has \(missing) left out, for lack of \(cause.quotedInFull)", at: place))
      }
      entryBits.append(known.reduce(0) { $0 | $1.bit })
      guard !known.isEmpty else { continue }
      nameBytes += Int64(name.utf8.count) * Int64(known.count)
      guard nameBytes <= Limits.inputBytes else {
        throw TimelineError(
          "the world columns' names are past the limit of 256 MB; shorten the objects' names", at: place)
      }
      let kind = kinds[known] ?? .vector(componentNames: known.map(\.name))
      kinds[known] = kind
      let property = PropertyDefinition(name: name, kind: kind, width: known.count, base: nil)
      if !taken.isEmpty, let twice = property.columnNames.first(where: taken.contains) {
        throw TimelineError("two columns would be named \(twice.quoted); rename the property", at: place)
      }
      properties.append(property)
      count += known.count
    }
  }

  /// Appends every column, from what `column` gives for each of the sampler's.
  @inline(__always) func append<Number>(
    to row: inout [Double], using stage: inout WorldStage<Number>, column: (Int) -> Number, part: (Number) -> Double
  ) {
    for wire in wiring.wires { stage.inputs[Int(wire.input)] = column(Int(wire.column)) }
    stage.run(tree)
    var next = row.count
    row += repeatElement(0, count: count)
    let results = stage.results
    row.withMutableView { row in
      for object in results.indices {
        let bits = entryBits[object]
        Entry.forEach(in: results[object]) { entry, number in
          guard bits & entry.bit != 0 else { return }
          row[next] = part(number) + 0
          next &+= 1
        }
      }
    }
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
