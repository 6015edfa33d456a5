/// Where the frames of one composition fall in the group that holds its clips.
///
/// A precomp's start and stretch are folded into its keyframes' times, so it needs a group of its own only if it is
/// remapped or reversed. A group shows nothing before its zero, so `origin` keeps all that its clock can read above it.
struct LottieClock {
  let rate: FrameRate
  /// Frame f is at `origin` + (`offset` + `scale` f) / `rate`.
  private var origin = AnimationTime.zero
  private var offset: Double
  private var scale = 1.0
  /// The latest time that the group's clock can read. Not finite if that is past the limit.
  private(set) var span = AnimationTime.zero
  /// Where the content comes to rest, at which players still show what came just before. Infinite if there is none.
  private(set) var end = AnimationTime.infinity
  /// At the top of the file, the time of the frame that is shown from `end` on.
  private(set) var lastFrame: AnimationTime?

  init(rate: FrameRate, firstFrame: Double, lastFrame: Double) {
    self.rate = rate
    offset = -firstFrame
    span = time(ofFrame: lastFrame)
    guard span.isFinite, time(ofJumpAt: lastFrame) > .zero else { return }
    end = time(ofJumpAt: lastFrame)
    self.lastFrame = max(time(ofJumpAt: lastFrame - 1), .zero)
  }

  /// For content that a remap takes anywhere from `earliest` to `latest` seconds, in a layer that ends on a frame.
  init(rate: FrameRate, earliest: Double, latest: Double, outPoint: Double?) {
    self.rate = rate
    offset = 0
    origin = .seconds(max(-earliest, 0).rounded(.up))
    span = origin + .seconds(max(latest, 0).rounded(.up))
    if let outPoint { end = time(ofJumpAt: outPoint) }
  }

  /// Not finite if it is past the limit. A whole frame is on the very tick at which a table samples it.
  func time(ofFrame frame: Double) -> AnimationTime { time(after: offset + scale * frame) }

  /// The time of something that happens at once. Exporters multiply by a 32-bit frame rate, which turns frame 6 into
  /// 6.00000024; a jump there belongs on frame 6, and not the one after.
  func time(ofJumpAt frame: Double) -> AnimationTime {
    let frames = offset + scale * frame
    let error = (abs(offset) + abs(scale * frame)) * Double(Float.ulpOfOne)
    return time(after: frames - frames.rounded(.down) <= min(error, 0.01) ? frames.rounded(.down) : frames)
  }

  /// The time of a jump, moved past `end` if it falls there.
  func time(showingJumpAt frame: Double) -> AnimationTime {
    let time = time(ofJumpAt: frame)
    return time == end ? max(self.time(ofFrame: frame), lastFrame == nil ? end : span) + AnimationTime(ticks: 1) : time
  }

  private func time(after frames: Double) -> AnimationTime {
    guard abs(frames) < 1e15, let whole = Int64(exactly: frames) else {
      return origin + .seconds(frames / rate.framesPerSecond)
    }
    return origin + rate.time(ofFrame: whole)
  }

  /// How long some frames take, which need not be a whole number of ticks.
  func ticks(inFrames frames: Double) -> Double { scale * frames * Ticks.perSecond / rate.framesPerSecond }

  /// What an expression's `time` reads at a time of the group.
  func compositionSeconds(at time: AnimationTime) -> Double {
    ((time - origin).seconds - offset / rate.framesPerSecond) / scale
  }

  /// The time of a remap's value.
  func time(ofSeconds seconds: Double) -> AnimationTime { origin + .seconds(seconds) }

  /// The first time at which a frame has been reached: infinite if it never is.
  func time(reaching frame: Double) -> AnimationTime {
    let time = time(showingJumpAt: frame)
    guard time.isFinite else { return offset + scale * frame < 0 ? .zero : .infinity }
    return time > span ? .infinity : max(time, .zero)
  }

  /// The clock of content whose frame f is this one's `start` + `stretch` f. With a negative stretch, it is for a
  /// group that runs from `span` back to zero.
  func nested(start: Double, stretch: Double) -> LottieClock {
    var inner = self
    inner.offset = offset + scale * start
    inner.scale = scale * stretch
    if stretch < 0 {
      inner.origin = span - origin
      inner.offset = -inner.offset
      inner.scale = -inner.scale
      inner.end = .infinity
      inner.lastFrame = nil
    }
    return inner
  }
}
