// Turns the clips that have ended into numbers.
extension LiveProperties {
  /// Notes that the clip of one of a property's additions is ending.
  func noteEndOfAddition(to place: Int) {
    stacks[place].runningCount -= 1
    stacks[place].endedCount += 1
  }

  /// Folding takes a pass over the additions, so a tall stack waits until half of it has ended.
  func isWorthFolding(_ place: Int) -> Bool {
    let count = stacks[place].additions.count
    return count <= 8 || stacks[place].runningCount == 0 || 2 * stacks[place].endedCount >= count
  }

  /// Folds a property's ended clips, and hands each to `release`.
  ///
  /// With `keepingBits` an addition waits for those under it, so that sums have the bits that a recording will give.
  func foldEnded(_ place: Int, keepingBits: Bool, release: (ClipRun) -> Void) {
    if let owner = stacks[place].owner, owner.run.outcome != nil {
      foldIntoValue(place) { blend in
        visitSum(of: place, &blend)
        if !walk(owner, of: place, from: AtInstant.afterEnd, &blend) { visitValue(of: place, &blend) }
      }
      stacks[place].owner = nil
      release(owner.run)
    }
    guard !stacks[place].additions.isEmpty else { return }
    let mustWait = keepingBits && ownerAdds(place)
    var kept: [Addition] = []
    for addition in stacks[place].additions {
      // A fade that was stopped half way needs all that is under it to have ended.
      let awaitsLowerClips = addition.isFadingIn && (stacks[place].owner != nil || !kept.isEmpty)
      guard !addition.isRunning, !mustWait, !awaitsLowerClips, kept.isEmpty || !keepingBits else {
        kept.append(addition)
        continue
      }
      if kept.isEmpty {
        foldIntoValue(place) { blend in
          guard !walk(addition, of: place, from: AtInstant.afterEnd, &blend) else { return }
          visitSum(of: place, &blend)
          if addition.isFadingIn { visitValue(of: place, &blend) }
        }
      } else {
        foldIntoTop(of: &kept, addition, place)
      }
      if case .clip(let layer) = addition { release(layer.run) }
    }
    stacks[place].additions = kept
    stacks[place].endedCount = 0
  }

  /// The running additions under which many ended ones wait, if they can all be moved to the top of their stacks.
  /// Only clips that do nothing but add, to what commutes, can.
  func liftableAdditions(to place: Int) -> [ClipRun] {
    let running = Int(stacks[place].runningCount)
    guard stacks[place].additions.count - running >= max(16, running), !ownerAdds(place) else { return [] }
    let runs = stacks[place].additions.filter(\.isRunning).compactMap(\.run)
    let members = runs.lazy.flatMap(\.members)
    let commutes = members.allSatisfy { !$0.replaces && !$0.isCovered && form(of: $0.place).base != .quaternion }
    let isMixed = Set(members.map(\.place)).contains { stacks[$0].additions.contains { $0.run?.weight != nil } }
    return commutes && !isMixed ? runs : []
  }

  /// Moves some clips' additions, in this order, to the top of their stacks.
  func lift(_ runs: [ClipRun]) {
    let lifted = Set(runs.map(ObjectIdentifier.init))
    for place in Set(runs.flatMap(\.members).map(\.place)) {
      stacks[place].additions.removeAll { $0.run.map { lifted.contains(ObjectIdentifier($0)) } == true }
      touch(place)
    }
    for run in runs {
      for member in run.members.indices {
        stacks[run.members[member].place].additions.append(.clip(ClipProperty(run: run, member: member)))
      }
    }
  }

  private func ownerAdds(_ place: Int) -> Bool {
    guard let owner = stacks[place].owner else { return false }
    return withTrack(of: owner, place) { $0.entries[$0.tracks[$1].stack.indices].contains(where: \.isAdditive) }
  }

  private func foldIntoValue(_ place: Int, _ visitLayers: (inout Blend<IgnoredBoundaries>) -> Void) {
    let room = sole.room(place)
    Blend.with(room.form, observer: IgnoredBoundaries()) { blend in
      visitLayers(&blend)
      let sum = blend.sum()
      for lane in 0..<room.form.laneCount {
        if blend.isCovered { sole.store.segments.numbers[room.value + lane] = blend.bottom[lane] }
        if let sum { sole.store.segments.numbers[room.sum + lane] = sum[lane] }
      }
      stacks[place].hasSum = sum != nil
    }
  }

  private func foldIntoTop(of kept: inout [Addition], _ addition: Addition, _ place: Int) {
    Blend.with(form(of: place), observer: IgnoredBoundaries()) { blend in
      _ = walk(addition, of: place, from: AtInstant.afterEnd, &blend)
      if case .ended? = kept.last { _ = walk(kept.removeLast(), of: place, from: AtInstant.afterEnd, &blend) }
      if let sum = blend.sum() { kept.append(.ended(Array(sum))) }
    }
  }
}

extension LiveProperties.Addition {
  var run: ClipRun? { if case .clip(let layer) = self { layer.run } else { nil } }

  var isRunning: Bool { run.map { $0.outcome == nil } ?? false }
  var isFadingIn: Bool { if case .clip(let layer) = self { layer.run.members[layer.member].isFadingIn } else { false } }
}
