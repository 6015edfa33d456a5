/// The names, clips and settings of one scope, or the names that are the player's own.
@usableFromInline
final class ScopeState {
  struct Entry {
    /// That of the definition in `index`.
    let identity: ObjectIdentifier
    let place: Int32
    /// The entry that was last asked for after this one.
    var successor: Int32
  }

  /// What a recording puts before its names.
  let name: String?
  @exclusivity(unchecked) private var index = PropertyIndex()
  /// One for each property in `index`.
  @exclusivity(unchecked) private var entries = Buffer<Entry>()
  @exclusivity(unchecked) private var lastEntry = 0
  /// The clips that have not ended, in no order. The player's own are not listed.
  @exclusivity(unchecked) private(set) var runs: [ClipRun] = []
  /// Bindings of properties that have no place yet.
  var waitingBindings: [String: [PropertyBinding]] = [:]
  var onEvent: ((TimelineEvent, ClipHandle) -> Void)?
  var recordedPrefix: String?
  @exclusivity(unchecked) var speed = 1.0
  @exclusivity(unchecked) var isPaused = false
  @exclusivity(unchecked) private(set) var isReleased = false

  init(name: String? = nil) { self.name = name }

  var rate: Double { isPaused ? 0 : speed }

  var places: [Int] { entries.elements.map { Int($0.place) } }

  var count: Int { entries.count }
  /// Stands for the scope in a pose, which must not keep the scope itself alive.
  lazy var identity = AnimationTimeline.Identity()
  var isEmpty: Bool { entries.count == 0 }

  /// The place of the property of that name.
  @inline(__always) func place(of property: PropertyDefinition) -> Int? {
    expectedPlace(of: property) ?? search(for: property)
  }

  /// An app mostly asks in the order that it did on the last frame. Guessing so spares three waits for memory.
  @inline(__always) func expectedPlace(of property: PropertyDefinition) -> Int? {
    guard !isEmpty else { return nil }
    let guess = Int(entries[lastEntry].successor)
    guard entries[guess].identity == property.identity else { return nil }
    lastEntry = guess
    return Int(entries[guess].place)
  }

  @inline(never) func search(for property: PropertyDefinition) -> Int? {
    guard let found = index.index(of: property) else { return nil }
    // Reading a property and then playing on it leaves the order as it is.
    if found != lastEntry { entries[lastEntry].successor = Int32(found) }
    lastEntry = found
    return Int(entries[found].place)
  }

  func add(_ property: PropertyDefinition, at place: Int) {
    let added = Int32(index.append(property))
    if !isEmpty { entries[entries.count - 1].successor = added }
    entries.append(Entry(identity: property.identity, place: Int32(place), successor: 0))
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

  func release() {
    entries.truncate()
    index = PropertyIndex()
    waitingBindings = [:]
    isReleased = true
  }
}
