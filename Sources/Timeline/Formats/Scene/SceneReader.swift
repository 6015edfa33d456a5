extension AnimationTimeline {
  /// Reads a scene file: JSON in UTF-8 or UTF-16, which may have comments and trailing commas.
  ///
  /// The timeline keeps the text, so that errors from compiling it have a line and column too.
  ///
  /// - Parameters:
  ///   - bytes: The contents of the file.
  ///   - fileName: What errors and warnings call it.
  /// - Throws: A ``TimelineError`` with the place of the first fault.
  public init(scene bytes: some Collection<UInt8>, fileName: String = "scene") throws {
    self = try SourceText(Array(bytes), fileName: fileName).withJSON(Self.init(scene:))
  }

  package init(scene root: JSONValue) throws {
    // A newer file may have keys that are unknown here, so its version is the first thing to report.
    if let version = root["version"] {
      let number = try version.asInteger()
      guard number <= SceneShapes.version else {
        throw version.error("this scene is version \(number), but only version 1 can be read; use a newer Timeline")
      }
      guard number >= 1 else { throw version.error("there is no version \(number) of the scene format; write 1") }
    }
    var (name, frameRate): (String?, FrameRate?)
    try SceneShapes.scene.forEach(in: root) { key, value in
      if key == .name { name = try value.asString() }
      if key == .fps { frameRate = try value.asFrameRate() }
    }
    guard let top = root["timeline"] else { throw SceneShapes.scene.missing(.timeline, in: root) }
    self.init(name: name, frameRate: frameRate, root: .pause(.zero))
    locate = { [source = root.source] in $0 < 0 ? nil : source.location(at: Int($0)) }
    size = try root["size"]?.asStageSize()

    var reader = SceneReader(top: top)
    var declared: [PropertyDefinition] = []
    let written = try root["objects"].map(SceneObjects.init)
    objects = written?.objects ?? []
    reader.tree = objects.isEmpty ? nil : try ObjectTree(self)
    if let declarations = root["properties"] {
      for (key, value) in try declarations.asObject() {
        let property = try value.asProperty(named: key)
        try value.refuse(reader.tree?.problem(with: property))
        guard reader.properties.updateValue(property, forKey: property.name) == nil else {
          throw key.error(
            "property \(property.name.quoted) is declared twice, with its accents encoded differently; remove one")
        }
        declared.append(property)
      }
    }
    for property in written?.properties ?? [] {
      guard reader.properties.updateValue(property, forKey: property.name) == nil else {
        throw root.source.error(
          "property \(property.name.quoted) is declared both here and in \"properties\"; remove one",
          at: Int(property.sourceOffset))
      }
      declared.append(property)
    }
    properties = declared
    self.root = try reader.clip(top, depth: 0)
    warnings = reader.warnings
  }
}

extension JSONValue {
  fileprivate func asStageSize() throws -> AnimatedSize {
    let pair = try asPair(like: "[390, 844]")
    let size = AnimatedSize(width: pair.x, height: pair.y)
    try refuse(size.problemAsStage)
    return size
  }
}

extension AnimatedSize {
  var problemAsStage: String? {
    [width, height].allSatisfy { $0 > 0 && $0 <= 1e9 } ? nil : "the size must be two numbers above 0, up to 1e9"
  }
}

/// Turns the nodes of a scene into clips.
///
/// What makes a value wrong is the business of the `problem` checks. The reader asks them early only so as to point
/// at the value rather than at its node.
struct SceneReader {
  /// Declared or met so far.
  var properties: [String: PropertyDefinition] = [:]
  var tree: ObjectTree?
  var warnings: [TimelineWarning] = []
  var recentProperties: RecentStrings<PropertyDefinition>
  var recentInterpolations = RecentStrings<KeyframeInterpolation>(slotBits: 8)
  private let top: JSONValue
  /// Most scenes never need it.
  lazy var survey = SceneSurvey(top)

  init(top: JSONValue) {
    (self.top, recentProperties) = (top, RecentStrings(slotBits: top.tokenCount > 100_000 ? 13 : 8))
  }

  /// The only function that recurses, so it keeps its frame small.
  mutating func clip(_ node: JSONValue, depth: Int) throws -> Clip {
    let (kind, subject) = try Self.classify(node)
    guard kind == .sequence || kind == .parallel else { return try leaf(node, kind: kind, subject: subject) }
    guard depth < Limits.nesting else { throw node.error("groups are nested past the limit of 128 deep; flatten them") }
    var children: [Clip] = []
    children.reserveCapacity(try subject.asArray().count)
    for child in subject.elements { children.append(try clip(child, depth: depth + 1)) }
    return try group(node, children: children, isSequence: kind == .sequence)
  }

  /// The key that says what a node is (`animate` for a tween), and the value that says what it acts on.
  @inline(never) private static func classify(_ node: JSONValue) throws -> (kind: SceneKey, subject: JSONValue) {
    var (animated, motion): (JSONValue?, SceneKey?)
    for (key, value) in node.members {
      if key.matches("animate") { animated = value }
      if key.matches("keyframes") { motion = motion ?? .keyframes }
      if key.matches("spring") { motion = motion ?? .spring }
      if key.matches("decay") { motion = motion ?? .decay }
      if key.matches("fling") { motion = motion ?? .fling }
      guard animated == nil else { continue }
      if key.matches("sequence") { return (.sequence, value) }
      if key.matches("parallel") { return (.parallel, value) }
      if key.matches("set") { return (.set, value) }
      if key.matches("pause") { return (.pause, value) }
      if key.matches("marker") { return (.marker, value) }
    }
    guard let animated else { throw unclassified(node) }
    return (motion ?? .animate, animated)
  }

  private static func unclassified(_ node: JSONValue) -> TimelineError {
    if node.kind == .array {
      return node.error("expected a node, but found a list; write {\"sequence\": [...]} or {\"parallel\": [...]}")
    }
    guard node.kind == .object else { return node.mismatch("a node in { }") }
    let kinds = [SceneKey.animate, .set, .sequence, .parallel, .pause, .marker].map(\.rawValue)
    let advice = "a node needs one of \(kinds.joined(separator: ", "))"
    for (key, _) in node.members where !key.matches("comment") && !key.matches("$schema") {
      guard let written = key.string, SceneKey(rawValue: written) == nil else { continue }
      let nearest = Spelling.nearest(to: written, among: kinds)
      return key.error("unknown key \(written.quoted); " + (nearest.map { "did you mean \"\($0)\"?" } ?? advice))
    }
    return node.error("this node does not say what it does; \(advice)")
  }

  @inline(never) private mutating func group(_ node: JSONValue, children: [Clip], isSequence: Bool) throws -> Clip {
    var group = Clip.Group(children: children, isSequence: isSequence)
    var timing = WrittenTiming()
    try (isSequence ? SceneShapes.sequence : SceneShapes.parallel).forEach(in: node) { key, value in
      switch key {
      case .sequence, .parallel: break
      case .stagger:
        group.stagger = try value.asTime()
        try value.refuse(group.stagger.problem(asLength: "stagger"))
      default: try read(key, value, into: &timing)
      }
    }
    return timing.clip(.group(group), from: node)
  }

  @inline(never) private mutating func leaf(_ node: JSONValue, kind: SceneKey, subject: JSONValue) throws -> Clip {
    guard kind == .pause || kind == .marker else { return try animation(node, kind: kind, subject: subject) }
    var timing = WrittenTiming()
    var content = Clip.Content.marker
    try (kind == .pause ? SceneShapes.pause : SceneShapes.marker).forEach(in: node) { key, value in
      guard key == .pause else { return try read(key == .marker ? .id : key, value, into: &timing) }
      let length = try value.asOpenTime()
      if length.isFinite { try value.refuse(length.problem(asLength: "pause")) }
      content = .pause(length)
    }
    return timing.clip(content, from: node)
  }
}

/// Remembers what the latest strings were read as, since a scene repeats a few of them many times.
struct RecentStrings<Value> {
  private var slots: [(text: UnsafeBufferPointer<UInt8>, value: Value)?]
  private let shift: UInt32

  init(slotBits: UInt32) { (slots, shift) = (Array(repeating: nil, count: 1 << slotBits), 32 - slotBits) }

  @inline(__always) subscript(string: JSONValue) -> Value? {
    get {
      guard string.kind == .string, let known = slots[slot(string)] else { return nil }
      return known.text.hasSameBytes(as: string.bytes) ? known.value : nil
    }
    set { if string.kind == .string { slots[slot(string)] = newValue.map { (string.bytes, $0) } } }
  }

  private func slot(_ string: JSONValue) -> Int {
    Int(string.bytes.reduce(UInt32(0)) { ($0 &+ UInt32($1)) &* 0x9E37_79B1 } &>> shift)
  }
}

/// What a node may need to know of nodes later in the file.
struct SceneSurvey {
  private(set) var markers: Set<String> = []
  /// For each property with a decay or a fling, a value that shows its type.
  private(set) var examples: [String: JSONValue] = [:]

  init(_ top: JSONValue) {
    var (pending, animations) = ([top], [JSONValue]())
    var decaying: Set<String> = []
    while let node = pending.popLast() {
      if let children = node["sequence"] ?? node["parallel"] {
        pending += children.elements
      } else if let name = node["marker"]?.string {
        markers.insert(name)
      } else {
        animations.append(node)
        if (node["decay"] ?? node["fling"]) != nil, let name = node["animate"]?.string { decaying.insert(name) }
      }
    }
    for node in decaying.isEmpty ? [] : animations {
      guard let name = (node["animate"] ?? node["set"])?.string, decaying.contains(name) else { continue }
      examples[name] = node.exampleValue ?? examples[name]
    }
  }
}
