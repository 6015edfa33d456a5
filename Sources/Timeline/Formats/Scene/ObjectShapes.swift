/// A key of an object in a scene file: one of its kind's fields, or one of these.
struct ObjectWord: RawRepresentable, Equatable, Sendable {
  let rawValue: String

  static let type = ObjectWord(rawValue: "type")
  static let parent = ObjectWord(rawValue: "parent")
  static let container = ObjectWord(rawValue: "container")
  static let text = ObjectWord(rawValue: "text")
  static let count = ObjectWord(rawValue: "count")
  static let step = ObjectWord(rawValue: "step")
  static let matrix = ObjectWord(rawValue: "matrix")
  static let rest = ObjectWord(rawValue: "rest")
  static let unknown = ObjectWord(rawValue: "unknown")
}

/// Which keys one kind of object takes.
struct ObjectShapes {
  private typealias Field = JSONShape<ObjectWord>.Field

  let object: JSONShape<ObjectWord>
  let rest: JSONShape<ObjectWord>

  static subscript(kind: AnimatedObject.Kind) -> ObjectShapes { kind == .flat ? flat : kind == .layer ? layer : node }

  private static let flat = ObjectShapes(.flat, own: Field(.step, "pair", "How much further on each copy is"))
  private static let layer = ObjectShapes(.layer, own: Field(.container, "text", "The layer that it is drawn into"))
  private static let node = ObjectShapes(
    .node, own: Field(.matrix, "matrix", "Its transform, in place of translation, rotation and scale"))

  private init(_ kind: AnimatedObject.Kind, own: Field) {
    let fields = kind.fields.map { Field(ObjectWord(rawValue: $0.key), "value", $0.summary) }
    rest = JSONShape("the rest values of a \(kind) object", fields)
    object = JSONShape(
      "a \(kind) object",
      fields + [
        Field(.parent, "text", "The object that carries it"),
        Field(.text, "text", "What pictures write on it"),
        Field(.count, "number", "Makes this many copies, numbered from 1"),
        own,
        Field(.type, "objectType", "Which keys it has, and how they make its transform"),
        Field(.rest, "\(kind)Rest", "Values for keys that need no columns"),
        Field(.unknown, "ids", "Keys whose values are not known, so that what needs them is left out"),
      ])
  }
}
