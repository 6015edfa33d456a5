extension AnimationTimeline {
  /// The timeline with as few keyframes as follow its own to within a tolerance, as a baked clip needs.
  ///
  /// Every clip keeps its times and events, and each list its first and last value and its jumps. A list that cannot be
  /// made shorter stays as it is.
  ///
  /// - Parameter tolerance: How far each component may stray, in its own units.
  /// - Returns: The simplified timeline.
  /// - Throws: A ``TimelineError`` if the tolerance is not above 0, or the timeline does not compile.
  public func simplified(tolerance: Double) throws -> AnimationTimeline {
    let tolerance = try FitTolerance(checking: tolerance)
    _ = try compile()
    return simplified(tolerance: tolerance)
  }

  /// The timeline must be one that compiles.
  package func simplified(tolerance: FitTolerance) -> AnimationTimeline {
    var copy = self
    copy.root = root.rewriting { clip in
      guard case .animation(var animation) = clip.content, case .keyframes(let list) = animation.motion,
        let shorter = try? KeyframeSimplifier(list, of: animation.property)?.list(within: tolerance)
      else { return }
      animation.motion = .keyframes(shorter)
      clip = clip.replacing(.animation(animation))
    }
    return copy
  }

  /// How many keyframes its lists have together.
  package var keyframeCount: Int {
    var count = 0
    _ = root.rewriting { clip in
      if case .animation(let animation) = clip.content, case .keyframes(let list) = animation.motion {
        count += list.keys.count
      }
    }
    return count
  }
}

extension FitTolerance {
  init(checking amount: Double) throws {
    guard amount > 0, amount.isFinite else {
      throw TimelineError("the tolerance is \(amount.plainText); use a finite number above 0")
    }
    self = .absolute(amount)
  }
}
