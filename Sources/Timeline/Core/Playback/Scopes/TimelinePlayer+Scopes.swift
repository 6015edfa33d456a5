// Gives a scope's properties their places, and takes them back.
extension TimelinePlayer {
  /// The place of a property, if it has one. Throws if a different property has its name.
  ///
  /// A base value alone is no difference between files or timelines, each of which has its own.
  @inline(__always) func find(_ property: PropertyDefinition, in scope: ScopeState, isFromTimeline: Bool = false) throws
    -> Int?
  {
    guard let place = scope.place(of: property) else { return nil }
    if live.stacks[place].definition == property { return place }
    let known = live.stacks[place].definition
    let mayDiffer =
      isFromTimeline || live.stacks[place].isFromTimeline || max(known.sourceOffset, property.sourceOffset) >= 0
    guard mayDiffer, known.agreesApartFromBase(with: property) else { throw TimelineError(property.nameConflict) }
    return place
  }

  func declare(_ property: PropertyDefinition, in scope: ScopeState) throws {
    guard !scope.isReleased, try find(property, in: scope) == nil else { return }
    if let problem = property.problem { throw TimelineError(problem) }
    try live.checkRoom(forColumns: property.componentCount)
    _ = add(
      property.base == nil
        ? property.with(base: ValueForm(base: property.kind.base, componentCount: property.componentCount).zero)
        : property, to: scope)
    settle()
  }

  /// Gives a place to a property that has a base value, and whose name is new to the scope.
  func add(_ property: PropertyDefinition, to scope: ScopeState) -> Int {
    let place = live.add(property)
    scope.add(property, at: place)
    recording?.declare(property, of: scope === own ? nil : scope)
    attachWaitingBindings(of: property, in: scope, to: place)
    return place
  }

  func reset(_ scope: ScopeState) {
    catchUp()
    for run in runs(in: scope) { end(run, as: .cancelled) }
    for place in scope.places where !live.stacks[place].isPristine {
      jump(place, to: live.stacks[place].definition.base, in: scope)
      live.stacks[place].isPristine = true
    }
    settle()
  }

  func release(_ scope: ScopeState) {
    guard !scope.isReleased else { return }
    for run in runs(in: scope) { end(run, as: .cancelled) }
    for place in scope.places {
      removeBindings(of: place)
      // A recording has a column for every property that there ever was.
      if recording == nil { live.vacate(place) }
    }
    if !scope.waitingBindings.isEmpty { queue.discard(scope.waitingBindings) }
    if scope.onEvent != nil { queue.post { scope.onEvent = nil } }
    scope.release()
    settle()
  }

  private func jump(_ place: Int, to value: Components?, in scope: ScopeState) {
    let property = live.stacks[place].definition
    // A value that has overflowed cannot be set, and then the base value is.
    for value in [value, property.base] {
      let clip = Clip(.animation(PropertyAnimation(property: property, motion: .set, to: value)))
      if (try? start(clip, in: scope)) != nil { return }
    }
  }
}
