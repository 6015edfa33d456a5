extension AnimationFile {
  /// Reads a Lottie animation: all of it, or the range of one marker.
  init(lottie root: JSONValue, marker choice: String?) throws {
    func required(_ key: StaticString, _ meaning: String) throws -> JSONValue {
      guard let value = root[key] else { throw root.error("this Lottie file has no \"\(key)\" (\(meaning)); add it") }
      return value
    }
    let (layers, rate) = (try required("layers", "its layers"), try required("fr", "its frame rate"))
    let (first, last) = (try required("ip", "its first frame"), try required("op", "the frame at which it ends"))
    _ = try layers.asArray()
    let framesPerSecond = try rate.asNumber()
    guard let frameRate = try? FrameRate(framesPerSecond: framesPerSecond) else {
      throw rate.error("\(rate.summary) is not a frame rate; \"fr\" must be a number from 1e-9 to 1e12")
    }
    var (start, end) = (try first.asNumber(), try last.asNumber())
    guard end >= start else { throw last.error("\"op\" is before \"ip\", so no frame plays; make it later") }

    let whole = LottieClock(rate: frameRate, firstFrame: start, lastFrame: end)
    let (markers, warnings) = LottieMarker.all(in: root["markers"], on: whole)
    let animations = markers.map(\.animation)
    if let choice {
      let marker = markers[try animations.index(of: choice, called: "marker", at: root["markers"] ?? root)]
      (start, end) = (marker.frame, marker.frame + marker.frameCount)
    }
    let clock = LottieClock(rate: frameRate, firstFrame: start, lastFrame: end)
    guard clock.span.isFinite else { throw last.error("the animation lasts past the limit of 100 years; shorten it") }

    var reader = LottieReader(precomps: try LottiePrecomps(root: root, layers: layers), warnings: warnings)
    var content = LottieContent()
    try reader.read(layers: layers, in: LottieReader.Place(clock: clock), into: &content)
    var clips = content.values + content.visibilities
    for marker in markers {
      let time = clock.time(ofFrame: marker.frame)
      if time >= .zero, time <= clock.span { clips.append(Clip.marker(marker.animation.name).at(time)) }
    }
    var timeline = AnimationTimeline(
      name: root["nm"]?.string, frameRate: frameRate, properties: reader.properties.definitions,
      root: Clip.parallel(clips).duration(clock.span))
    timeline.warnings = reader.warnings
    timeline.locate = { [source = root.source] in $0 < 0 ? nil : source.location(at: Int($0)) }
    self.init(format: .lottie, timeline: timeline, animations: animations)
  }
}

/// A named range of frames.
private struct LottieMarker {
  let frame: Double
  let frameCount: Double
  let animation: AnimationFile.Choice

  static func all(in list: JSONValue?, on clock: LottieClock) -> ([LottieMarker], [TimelineWarning]) {
    guard let list else { return ([], []) }
    var (markers, warnings) = ([LottieMarker](), [TimelineWarning]())
    for (entry, name) in zip(list.elements, list.elementNames("cm", joined: false, reserved: AnimationTimeline.rootID))
    {
      let (frame, frameCount) = (entry["tm"]?.number ?? .nan, max(entry["dr"]?.number ?? 0, 0))
      let start = clock.time(ofFrame: frame)
      let duration = LottieClock(rate: clock.rate, firstFrame: 0, lastFrame: frameCount).span
      guard start.isFinite, duration.isFinite else {
        warnings.append(entry.warning(about: name, "is left out: a marker needs a \"tm\" and \"dr\" within 100 years"))
        continue
      }
      let animation = AnimationFile.Choice(name: name, start: start, duration: duration)
      markers.append(LottieMarker(frame: frame, frameCount: frameCount, animation: animation))
    }
    return (markers, warnings)
  }
}
