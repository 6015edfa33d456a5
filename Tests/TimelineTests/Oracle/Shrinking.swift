import Timeline

/// The simplest case that still has a problem, found one step at a time, and that problem; `nil` if `start` has none.
/// A simpler case that throws is no longer valid, and is passed over.
func simplestProblem<Case>(from start: Case, simpler: (Case) -> [Case], problem: (Case) throws -> String?) rethrows
  -> (simplest: Case, problem: String)?
{
  guard var found = try problem(start).map({ (start, $0) }) else { return nil }
  search: while true {
    for candidate in simpler(found.0) {
      guard let text = try? problem(candidate) else { continue }
      found = (candidate, text)
      continue search
    }
    return found
  }
}

extension Clip {
  /// The clip with one child, one level or one key fewer.
  var simpler: [Clip] {
    var clips: [Clip] = []
    switch content {
    case .group(let group):
      for (index, child) in group.children.enumerated() {
        let grandchildren = if case .group(let inner) = child.content { inner.children } else { [Clip]() }
        for replacement in [[]] + (grandchildren + child.simpler).map({ [$0] }) {
          var changed = group
          changed.children.replaceSubrange(index...index, with: replacement)
          clips.append(replacing(.group(changed)))
        }
      }
      if group.stagger != 0 { clips.append(replacing(.group(Group(children: group.children, isSequence: false)))) }
    case .animation(let animation): clips = animation.simpler.map { replacing(.animation($0)) }
    default: break
    }
    return clips + timing.simpler.map { Clip(content, timing: $0) }
  }

  /// As a scene file would have it, on one line.
  var line: String {
    let text = (try? AnimationTimeline(root: self).sceneText()) ?? ""
    return text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }
}

extension ClipTiming {
  fileprivate var simpler: [ClipTiming] {
    func resetting<Value: Equatable>(_ key: WritableKeyPath<ClipTiming, Value>) -> ClipTiming? {
      var changed = self
      changed[keyPath: key] = ClipTiming()[keyPath: key]
      return changed[keyPath: key] == self[keyPath: key] ? nil : changed
    }
    var (shown, steady) = (self, self)
    shown.during = nil
    steady.remap = []
    var (unweighted, absolute) = (self, self)
    unweighted.weight = nil
    absolute.reference = nil
    return [
      resetting(\.at), resetting(\.after), resetting(\.until), resetting(\.delay), resetting(\.endDelay),
      resetting(\.duration), resetting(\.iterations), resetting(\.iterationStart), resetting(\.repeatDelay),
      resetting(\.direction), resetting(\.fill), resetting(\.speed), resetting(\.warp), resetting(\.isIsolated),
      during == nil ? nil : shown, remap.isEmpty ? nil : steady, weight == nil ? nil : unweighted,
      reference == nil ? nil : absolute,
    ].compactMap { $0 }
  }
}

extension PropertyAnimation {
  fileprivate var simpler: [PropertyAnimation] {
    func changed(if applies: Bool, _ change: (inout PropertyAnimation) -> Void) -> PropertyAnimation? {
      var copy = self
      change(&copy)
      return applies ? copy : nil
    }
    var (isPlain, length, target) = (false, RandomTimeline.grid * 4, to)
    switch motion {
    case .tween(let duration, let easing): (isPlain, length) = (easing == .linear, duration)
    case .keyframes(let list): target = Components(Array(list.values.suffix(property.componentCount)))
    case .set: isPlain = true
    case .spring, .decay, .fling: break
    }
    return [
      changed(if: isAdditive) { $0.isAdditive = false }, changed(if: accumulates) { $0.accumulates = false },
      changed(if: from != nil) { $0.from = nil }, changed(if: velocity != nil) { $0.velocity = nil },
      changed(if: !isPlain && target != nil) {
        ($0.motion, $0.to, $0.velocity) = (.tween(duration: length, easing: .linear), target, nil)
      },
    ].compactMap { $0 }
  }
}
