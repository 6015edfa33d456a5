extension AnimationFile {
  /// Reads one animation of a `.lottie` archive: that of an id, or else a marker of the default one.
  init(dotLottie bytes: [UInt8], fileName: String, animation choice: String?, options: Options) throws {
    var archive = try ZipArchive(bytes, fileName: fileName)
    let start = TextLocation(file: fileName, line: 1, column: 1)
    func read<Result>(_ entry: ZipArchive.Entry, _ body: (JSONValue) throws -> Result) throws -> Result {
      try SourceText(archive.contents(of: entry), fileName: "\(fileName)/\(entry.path.quoted.dropFirst().dropLast())")
        .withJSON(mayRepeatKeys: { _ in true }, body)
    }
    // Packing a folder, and not its contents, puts its name before every path.
    let manifests = archive.entries.filter { $0.path == "manifest.json" || $0.path.hasSuffix("/manifest.json") }
    guard let manifest = manifests.min(by: { $0.path.utf8.count < $1.path.utf8.count }) else {
      throw TimelineError(
        "this ZIP archive has no manifest.json, so it is not a .lottie file; unpack it, and read a file from inside",
        at: start)
    }
    let (ids, usual) = try read(manifest, Self.animationIDs)
    let listed = ids.map { Choice(name: $0, start: .zero, duration: nil) }
    let chosen = choice.flatMap { choice in
      ids.firstIndex(of: choice) ?? ids.firstIndex { $0.lowercased() == choice.trimmingSpaces.lowercased() }
    }

    func file(_ index: Int, marker: String? = nil) throws -> AnimationFile {
      let folder = manifest.path.dropLast("manifest.json".count)
      let paths = ["json", "lot"].flatMap { ending in
        ["a", "animations"].map { "\(folder)\($0)/\(ids[index]).\(ending)" }
      }
      guard let entry = paths.lazy.compactMap({ path in archive.entries.last { $0.path == path } }).first else {
        throw TimelineError(
          "the manifest lists the animation \(ids[index].quoted), but there is no \(paths[0].quoted) or \(paths[1].quoted); export the file again",
          at: start)
      }
      return try read(entry) { try AnimationFile(lottie: $0, marker: marker, options: options) }
    }

    var result = try file(chosen ?? usual)
    let choices = listed + (chosen ?? usual == usual ? result.animations : [])
    if let choice, chosen == nil {
      switch Result(catching: {
        try choices.index(of: choice, called: "animation or marker") { TimelineError($0, at: start) }
      }) {
      case .success(let index): result = try index < ids.count ? file(index) : file(usual, marker: choices[index].name)
      case .failure(let error):
        // A marker also goes by its whole comment.
        guard Int(choice.trimmingSpaces) == nil, let marked = try? file(usual, marker: choice) else { throw error }
        result = marked
      }
    }
    result.animations = choices
    self = result
  }

  /// The ids that a manifest lists, and which of them plays unless another is chosen.
  private static func animationIDs(in manifest: JSONValue) throws -> (ids: [String], usual: Int) {
    guard let list = manifest["animations"], try !list.asArray().isEmpty else {
      throw manifest.error("this manifest lists no \"animations\"; export the file again")
    }
    let ids = try list.elements.map { animation in
      guard let id = animation["id"]?.nameText, !id.isEmpty else {
        throw animation.error("this animation has no \"id\"; export the file again")
      }
      return id
    }
    let stated = [manifest["initial"]?["animation"], manifest["activeAnimationId"]]
    return (ids, stated.lazy.compactMap { $0.flatMap { ids.firstIndex(of: $0.nameText) } }.first ?? 0)
  }
}
