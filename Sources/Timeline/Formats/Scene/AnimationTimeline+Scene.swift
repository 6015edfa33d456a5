extension AnimationTimeline {
  /// Reads a scene file: JSON in UTF-8 or UTF-16, which may have comments and trailing commas.
  ///
  /// The timeline keeps the text, so that errors from compiling it have a line and column too.
  ///
  /// - Parameters:
  ///   - bytes: The contents of the file.
  ///   - fileName: What errors and warnings call it.
  ///   - tokens: Design tokens, which win over the scene's own.
  /// - Throws: A ``TimelineError`` with the place of the first fault, in the scene or among the tokens.
  public init(scene bytes: some Collection<UInt8>, fileName: String = "scene", tokens: DesignTokens? = nil) throws {
    self = try SourceText(Array(bytes), fileName: fileName).withJSON { try Self(scene: $0, tokens: tokens) }
  }

  package init(scene root: JSONValue) throws { try self.init(scene: root, tokens: nil) }

  package init(scene root: JSONValue, tokens: DesignTokens?) throws {
    // A newer file may have keys that are unknown here, so its version is the first thing to report.
    if let version = root["version"] {
      let number = try version.asInteger()
      guard number <= SceneShapes.version else {
        throw version.error("this scene is version \(number), but only version 1 can be read; use a newer Timeline")
      }
      guard number >= 1 else { throw version.error("there is no version \(number) of the scene format; write 1") }
    }
    let own = try root["tokens"].map { DesignTokens(files: [try TokenFile($0, isInScene: true)]) }
    guard let all = own.map({ tokens.map($0.overridden) ?? $0 }) ?? tokens else {
      try self.init(sceneWithoutTokens: root)
      return
    }
    let (text, values, warnings) = try all.substituted(in: root)
    self = try text.withJSON(Self.init(sceneWithoutTokens:))
    self.tokens = values
    self.warnings += warnings
  }

  private init(sceneWithoutTokens root: JSONValue) throws {
    var (name, frameRate): (String?, FrameRate?)
    try SceneShapes.scene.forEach(in: root) { key, value in
      if key == .name { name = try value.asString() }
      if key == .fps { frameRate = try value.asFrameRate() }
    }
    guard let top = root["timeline"] else { throw SceneShapes.scene.missing(.timeline, in: root) }
    self.init(name: name, frameRate: frameRate, root: .pause(.zero))
    locate = { [source = root.source] in $0 < 0 ? nil : source.location(at: Int($0)) }
    size = try root["size"]?.asStageSize()

    var declared: [PropertyDefinition] = []
    let written = try root["objects"].map(SceneObjects.init)
    objects = written?.objects ?? []
    var reader = SceneReader(
      top: top, frameRate: frameRate, motions: try SceneMotions(root["motions"], objects: objects))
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
