import Timeline

/// A timeline's markers, and the first run of each group that has an id, as the markers of a Lottie file.
enum LottieMarkers {
  static func json(of timeline: AnimationTimeline, sampler: TimelineSampler, in frames: LottieFrames) -> [JSONTree] {
    var groups: Set<String> = []
    _ = timeline.root.rewriting { clip in
      if case .group = clip.content, let id = clip.timing.id { groups.insert(id) }
    }
    let (first, last) = (frames.window.lowerBound, frames.window.upperBound)
    var markers: [(name: String, start: Int64, end: Int64)] = []
    var running: [String: Int] = [:]
    // A quick loop may have billions of events.
    for event in sampler.events(in: AnimationTime(ticks: first)...AnimationTime(ticks: last)).prefix(100_000) {
      let time = event.time.ticks
      let isEnd = event.kind == .finish || event.kind == .cancel
      if event.kind == .marker {
        if frames.showsEnd || time < last { markers.append((event.id, time, time)) }
      } else if isEnd, let index = running.removeValue(forKey: event.id) {
        markers[index].end = time
      } else if isEnd ? time > first : event.kind == .start && time < last, groups.remove(event.id) != nil {
        if !isEnd { running[event.id] = markers.count }
        markers.append((event.id, isEnd ? first : time, isEnd ? time : last))
      }
    }
    return markers.flatMap { name, start, end -> [JSONTree] in
      let frame = frames.frame(of: start)
      let length = (frames.frame(of: end) - frame).rounded(decimals: 7)
      return comments(naming: name).map { ["cm": .string($0), "tm": .number(frame), "dr": .number(length)] }
    }
  }

  /// The players for iOS and Android take a comment as the name. lottie-web first tries it as JSON and as lines of
  /// `key: value`, so a name that could pass for those gets a second marker, in the form that it reads.
  private static func comments(naming name: String) -> [String] {
    let isJSON = (try? SourceText(Array(name.utf8), fileName: "").withJSON { _ in true }) ?? false
    guard isJSON || name.contains(":") else { return [name] }
    var object = Array(#"{"name":"#.utf8)
    object.append(jsonString: name)
    return [name, String(decoding: object, as: UTF8.self) + "}"]
  }
}
