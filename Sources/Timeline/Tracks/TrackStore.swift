/// Everything that evaluation reads, in flat arrays of plain values that refer to each other by index.
struct TrackStore: Sendable {
  /// One for each property.
  var forms: [ValueForm] = []
  /// The first tracks are those of the properties, in order; the rest lie inside groups that are stacked as one.
  var tracks: [Track] = []
  var entries: [StackEntry] = []
  var clocks: [Clock] = []
  var keys: [Key] = []
  /// Key values, base values, bounds, tangents and paths.
  var numbers: [Double] = []
  var curves = CurveTables()
  var beziers: [UnitBezier] = []
  var easings: [EasingCurve] = []
  /// The runs of shapes that `Shape.Kind.perComponent` refers to.
  var componentShapes: [Shape] = []
  var springs: [SpringSolver] = []
  var decays: [DecaySolver] = []
  var remapKeys: [RemapKey] = []
}

/// The animations of one property in one scope, in stacking order.
struct Track: Sendable {
  /// A run of the store's entries, with room to grow.
  struct Run: Sendable {
    var first: Int32 = 0
    var count: Int32 = 0
    var capacity: Int32 = 0
  }

  /// Sorted by activation. At a time, the stack is the last active entry and those down to its `floor`.
  var stack = Run()
  /// Copies of the entries that may have an effect before their activation.
  var early = Run()
  /// Where the lanes of the base value are; only a property's own track has one.
  var base: Int32 = -1
  /// The height of stack at which it is next searched for entries that no longer matter.
  var pruneHeight: Int32 = 4
}

/// One animation, or one group stacked as one, in a track.
struct StackEntry: Sendable {
  /// Where it joins the stack, in the time of its scope.
  var activation: Int64
  /// Where its keys' zero is, in the time of `clock`.
  var origin: Int64 = 0
  /// The innermost clock between it and its scope, which may be its own; -1 for none.
  var clock: Int32 = -1
  /// The position in the track of the lowest entry that can still matter once this one is active.
  var floor: Int32 = 0
  /// Its first key; for a group, the track inside it.
  var content: Int32 = 0
  /// Zero for a group.
  var keyCount: Int32 = 0
  /// Where the first key's lanes are.
  var values: Int32 = 0
  var ownsClock = false
  /// For a group: whether anything inside is.
  var isAdditive = false
  var accumulates = false
  /// What a spring that starts at the same instant inherits from it.
  var handover = Handover.earlierVelocity

  enum Handover: UInt8 { case earlierVelocity, rest, ownVelocity }

  var isGroup: Bool { keyCount == 0 }
}

/// A keyframe's time, and the segment that leaves it. Tweens, springs and decays are two keys, and a `set` is one.
struct Key: Sendable {
  var time: Int64
  var shape = Shape(.hold)
  var geometry = Geometry(.straight)
}

/// A kind in three bits and an index in the rest, which keeps a key to 16 bytes.
struct Tagged<Kind: RawRepresentable<UInt8>>: Sendable {
  static var indexLimit: Int { 1 << 29 }

  private var bits: UInt32

  init(_ kind: Kind, _ index: Int = 0) { bits = UInt32(truncatingIfNeeded: index) << 3 | UInt32(kind.rawValue) }

  @inline(__always) var index: Int { Int(bits >> 3) }
  @inline(__always) var kind: Kind { unsafeBitCast(UInt8(truncatingIfNeeded: bits & 7), to: Kind.self) }
}

/// How a segment moves in time. The index is into the store's array for the kind.
typealias Shape = Tagged<ShapeKind>

enum ShapeKind: UInt8 { case linear, table, bezier, hold, curve, perComponent, spring, decay }

/// The way that a segment takes between its values. The index is into the store's numbers.
typealias Geometry = Tagged<GeometryKind>

enum GeometryKind: UInt8 {
  case straight
  /// The lanes of the two tangents, each for the whole segment.
  case hermite
  /// An `ArcPath`.
  case path
  /// The lanes of a spring's or decay's first velocity.
  case launched
}
