extension Resolution {
  /// What a relative group measures each of its properties from: the `listed` value, or else the property's base.
  /// A boolean cannot be added to, so it has none.
  func references(of group: ID<Node>, listed: [PropertyDefinition], failure: (String) -> TimelineError) throws -> [(
    property: Int, value: Components
  )] {
    let byName = Dictionary(listed.map { ($0.name, $0) }) { _, last in last }
    var seen: Set<Int> = []
    return try nodes[group.index...nodes[group].last.index].compactMap { node in
      guard let index = node.property?.index, seen.insert(index).inserted else { return nil }
      let property = properties.definitions[index]
      guard property.kind != .boolean else { return nil }
      guard let value = byName[property.name]?.base ?? property.base else {
        throw failure("\(property.name.quoted) has no value to be relative to; declare it, or list it in relativeTo")
      }
      if let problem = property.problem(withValue: value, called: "the reference") { throw failure(problem) }
      return (index, value)
    }
  }
}
