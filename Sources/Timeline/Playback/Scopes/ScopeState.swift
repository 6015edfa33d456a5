/// The names, clips and settings of one scope, or the names that are the player's own.
@usableFromInline
final class ScopeState {
  /// What a recording puts before its names.
  let name: String?
  /// The player answers to its property names too, where those are free.
  let lendsNames: Bool
  @exclusivity(unchecked) private var index = PropertyIndex()
  /// The place of each property in `index`.
  @exclusivity(unchecked) private(set) var places: [Int] = []
  /// For the player's own names, the places that scopes lend.
  @exclusivity(unchecked) var borrowed: [String: Int] = [:]
  /// The clips that have not ended, in no order. The player's own are not listed.
  @exclusivity(unchecked) private(set) var runs: [ClipRun] = []
  /// Bindings of properties that have no place yet.
  var waitingBindings: [String: [PropertyBinding]] = [:]
  var onEvent: ((TimelineEvent, ClipHandle) -> Void)?
  var recordedPrefix: String?
  @exclusivity(unchecked) var speed = 1.0
  @exclusivity(unchecked) var isPaused = false
  @exclusivity(unchecked) private(set) var isReleased = false

  init(name: String? = nil, lendsNames: Bool = false) { (self.name, self.lendsNames) = (name, lendsNames) }

  var rate: Double { isPaused ? 0 : speed }

  /// The place of the property of that name.
  @inline(__always) func place(of property: PropertyDefinition) -> Int? {
    if let found = index.index(of: property) { return places[found] }
    return borrowed.isEmpty ? nil : borrowed[property.name]
  }

  func add(_ property: PropertyDefinition, at place: Int) {
    _ = index.append(property)
    places.append(place)
  }

  func add(_ run: ClipRun) {
    run.scope = self
    run.indexInScope = Int32(runs.count)
    runs.append(run)
  }

  func remove(_ run: ClipRun) {
    let last = runs.removeLast()
    last.indexInScope = run.indexInScope
    if last !== run { runs[Int(run.indexInScope)] = last }
    run.scope = nil
  }

  func release() { (index, places, waitingBindings, isReleased) = (PropertyIndex(), [], [:], true) }
}
