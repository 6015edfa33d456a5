/// A named range of frames.
struct LottieMarker {
  let frame: Double
  let frameCount: Double
  /// Its whole comment, which chooses it too.
  let comment: String
  let animation: AnimationFile.Choice

  static func all(in list: JSONValue?, on clock: LottieClock) -> ([LottieMarker], [TimelineWarning]) {
    guard let list else { return ([], []) }
    var (markers, warnings) = ([LottieMarker](), [TimelineWarning]())
    // One marker may be written twice, in the forms that different players read.
    var seen: Set<[String]> = []
    let entries = list.elements.filter { entry in
      let name = name(in: entry["cm"]?.nameText ?? "")
      return seen.insert([name, entry["tm"]?.nameText ?? "", entry["dr"]?.nameText ?? ""]).inserted
    }
    let comments = entries.map { $0["cm"]?.nameText ?? "" }
    let labels = zip(
      comments.madeDistinct(reserved: AnimationTimeline.rootID),
      comments.map(name(in:)).madeDistinct(reserved: AnimationTimeline.rootID))
    for (entry, (comment, name)) in zip(entries, labels) {
      let (frame, frameCount) = (entry["tm"]?.number ?? .nan, max(entry["dr"]?.number ?? 0, 0))
      let start = clock.time(ofFrame: frame)
      let duration = LottieClock(rate: clock.rate, firstFrame: 0, lastFrame: frameCount).span
      guard start.isFinite, duration.isFinite else {
        warnings.append(entry.warning(about: name, "is left out: a marker needs a \"tm\" and \"dr\" within 100 years"))
        continue
      }
      let animation = AnimationFile.Choice(name: name, start: start, duration: duration)
      markers.append(LottieMarker(frame: frame, frameCount: frameCount, comment: comment, animation: animation))
    }
    return (markers, warnings)
  }

  /// A comment may hold more than the name: as a JSON object, or as lines of `key: value`.
  private static func name(in comment: String) -> String {
    if comment.trimmingSpaces.hasPrefix("{") {
      return (try? SourceText(Array(comment.utf8), fileName: "").withJSON { $0["name"]?.nameText }) ?? comment
    }
    let line = comment.split(whereSeparator: \.isNewline).last { $0.hasPrefix("name:") }
    return line.map { String($0.dropFirst("name:".count)).trimmingSpaces } ?? comment
  }
}
