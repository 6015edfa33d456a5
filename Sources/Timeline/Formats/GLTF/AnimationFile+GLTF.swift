extension AnimationFile {
  /// Reads one animation of a glTF file. Its meshes, materials and images are not looked at.
  init(
    glTF root: JSONValue, binaryChunk: ArraySlice<UInt8>?, animation choice: String?, sideFiles: SideFiles,
    options: AnimationFile.Options
  ) throws {
    let asset = try root.required("asset")
    let version = try asset.required("version")
    guard version.nameText.trimmingSpaces.split(separator: ".").first == "2" else {
      throw version.error("this is glTF \(version.summary), but only 2.0 can be read; convert it")
    }
    if let least = asset["minVersion"], least.number ?? 2 > 2 {
      throw least.error("this file needs glTF \(least.summary), but only 2.0 can be read; export it as that")
    }
    let list = try GLTFList("animations", in: root)
    guard let written = root["animations"], !list.items.isEmpty else {
      throw root.error("this glTF file has no animations; export it with them")
    }
    var reader = try GLTFReader(root: root, binaryChunk: binaryChunk, sideFiles: sideFiles)
    let ends = reader.accessors.list.items.map { $0["max"]?.elements.first?.number }
    let animations = zip(list.items, list.items.map { $0["name"]?.nameText ?? "" }.madeDistinct()).map {
      Choice(name: $1, start: .zero, duration: Self.statedDuration(of: $0, accessorEnds: ends))
    }
    let index = try choice.map { try animations.index(of: $0, called: "animation", failure: written.error) } ?? 0
    let clips = try reader.clips(of: list.items[index])
    var details = ImportedDetails()
    let stills =
      options.includesStill ? try reader.nodes.restProperties().filter { !reader.animated.contains($0.name) } : []
    if options.keepsDetails { details = try reader.nodes.details() }
    var timeline = AnimationTimeline(
      name: list.items[index]["name"]?.string, properties: stills, root: .parallel(clips))
    timeline.warnings = reader.warnings
    timeline.locate = { [source = root.source] in $0 < 0 ? nil : source.location(at: Int($0)) }
    let shared = reader.nodes.restProperties(movedBy: list.items, meshes: root["meshes"])
    timeline.sharedProperties = shared
    timeline.setObjects { try reader.nodes.objects(movedAs: shared) }
    self.init(format: .glTF, timeline: timeline, animations: animations, details: details)
    if options.includesSkins { skins = try GLTFList("skins", in: root).items.map { try reader.skin($0) } }
  }

  /// From the `max` that a sampler's input must state, so that listing animations reads no buffer.
  private static func statedDuration(of animation: JSONValue, accessorEnds: [Double?]) -> AnimationTime? {
    guard let samplers = animation["samplers"] else { return nil }
    var latest = 0.0
    for sampler in samplers.elements {
      guard let input = sampler["input"]?.number.flatMap({ Int(exactly: $0) }), accessorEnds.indices.contains(input),
        let end = accessorEnds[input]
      else { return nil }
      latest = max(latest, end)
    }
    let duration = AnimationTime.seconds(latest)
    return duration.isFinite ? duration : nil
  }
}
