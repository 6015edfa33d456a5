extension TimelinePlayer {
  /// Calls `apply` now with a property's value, and again from each ``advance(to:)`` in which that has changed.
  ///
  /// The player keeps the closure, so it should capture the player's owner weakly.
  @inlinable @discardableResult
  public func bind<Value>(_ property: AnimatedProperty<Value>, _ apply: @escaping (Value) -> Void) -> PropertyBinding {
    add(PropertyBinding(property, apply), to: property, in: own)
  }

  /// Writes a property's value to an object now, and again from each ``advance(to:)`` in which it has changed.
  /// The object is held weakly.
  @inlinable @discardableResult
  public func bind<Value, Object: AnyObject>(
    _ property: AnimatedProperty<Value>, to object: Object, _ keyPath: ReferenceWritableKeyPath<Object, Value>
  ) -> PropertyBinding {
    add(PropertyBinding(property, to: object, keyPath), to: property, in: own)
  }

  @usableFromInline func add<Value>(
    _ binding: PropertyBinding, to property: AnimatedProperty<Value>, in scope: ScopeState
  )
    -> PropertyBinding
  {
    guard !scope.isReleased else {
      binding.cancel()
      return binding
    }
    if let place = scope.place(of: property.definition) {
      attach(binding, to: place)
      _ = live.withValue(of: place, at: now) { binding.note($0) }
    } else {
      // Declaring the property here would fix its base value before a timeline has brought its own.
      scope.waitingBindings[property.name, default: []].addDroppingEnded(binding)
      _ = binding.note(property.definition.components(of: property.base))
    }
    callBack(binding.call)
    return binding
  }

  func attachWaitingBindings(of property: PropertyDefinition, in scope: ScopeState, to place: Int) {
    guard !scope.waitingBindings.isEmpty, let waiting = scope.waitingBindings.removeValue(forKey: property.name) else {
      return
    }
    for binding in waiting { attach(binding, to: place) }
    live.touch(place)
  }

  func removeBindings(of place: Int) {
    guard place < bindings.count, !bindings[place].isEmpty else { return }
    let removed = bindings[place]
    bindings[place] = []
    live.shown.setBound(place, false)
    for binding in removed { binding.isDetached = true }
    queue.post { for binding in removed { binding.cancel() } }
  }

  /// Calls the bindings whose values have changed. All are found first, since any may change the player.
  func callChangedBindings() {
    var due = dueBindings.take() ?? []
    live.shown.takeBoundChanges(at: now, live) { place in
      for binding in bindings[place] where binding.note(live.shown.mirrored(place)) { due.append(binding) }
    }
    for binding in due { binding.call() }
    due.removeAll(keepingCapacity: true)
    dueBindings = due
  }

  /// Has the bindings of an ending clip's properties called before its completions, which may well release them.
  func postBindings(of run: ClipRun) {
    for member in run.members where member.place < bindings.count {
      for binding in bindings[member.place] {
        queue.post { [live, now] in
          guard !binding.isDetached, live.withValue(of: member.place, at: now, { binding.note($0) }) else { return }
          binding.call()
        }
      }
    }
  }

  private func attach(_ binding: PropertyBinding, to place: Int) {
    while bindings.count <= place { bindings.append([]) }
    bindings[place].addDroppingEnded(binding)
    live.shown.setBound(place, true)
  }
}
