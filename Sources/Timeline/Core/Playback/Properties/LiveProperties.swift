/// The properties of a player and its scopes, and the clips that each is showing. Reading is the sampler's, clip by clip.
///
/// Each property has a numbered *place*, which a released scope gives up for another to use.
///
/// No user code runs during an access to the player's state, so its run-time exclusivity checks, a tenth of the cost of
/// playing a clip, are turned off.
final class LiveProperties {
  /// One property of one clip.
  struct ClipProperty {
    var run: ClipRun
    var member: Int
  }

  enum Addition {
    case clip(ClipProperty)
    /// The lanes of neighbours that have ended above one that has not.
    case ended([Double])
  }

  struct LastVelocity {
    var time: Int64
    var rates: Components?
    var radius = Dual(1, 0)
  }

  /// From the bottom: a value, the clip that replaces it, the sum of the lowest ended additions, other additions
  /// and clips that are fading in, and then the layers.
  struct Stack {
    var definition: PropertyDefinition
    var owner: ClipProperty?
    var additions: [Addition] = []
    var overlays: [ClipProperty] = []
    /// How many additions have not ended, and how many have since they were last folded.
    var runningCount: Int32 = 0
    var endedCount: Int32 = 0
    /// The velocity just before an instant at which the clips that had it went away.
    var lastVelocity: LastVelocity?
    var springGoal: SpringGoal?
    var hasSum = false
    /// No clip has touched it since it was added or reset.
    var isPristine = true
    /// A timeline has given it its base value, so a namesake with another is not a mistake.
    var isFromTimeline = false
  }

  /// Properties that are alike in these can have each other's places.
  private struct Size: Hashable {
    let componentCount: Int
    let keyStride: Int
    let hasBounds: Bool

    init(_ property: PropertyDefinition) {
      componentCount = property.componentCount
      keyStride = ValueForm(base: property.kind.base, componentCount: componentCount).keyStride
      hasBounds = property.minimum != nil || property.maximum != nil
    }
  }

  /// What the cache knows the store of `sole` by. Those of the clips' weights count down from the next.
  private static var soleStore: Int32 { -1 }

  let shown = ShownValues()
  @exclusivity(unchecked) var stacks = Buffer<Stack>()
  @exclusivity(unchecked) var sole = SoleTracks()
  /// The clips that have not ended or that a stack still holds, by their `slot`, which the cache knows their stores by.
  @exclusivity(unchecked) private(set) var runs = Pool<ClipRun?>()
  @exclusivity(unchecked) private var vacancies: [Size: [Int]] = [:]
  @exclusivity(unchecked) private var vacantColumns = 0

  /// Whether every property is only a number.
  @inline(__always) var isIdle: Bool { runs.count == 0 }

  var definitions: [PropertyDefinition] { stacks.indices.map { stacks[$0].definition } }

  /// The tables that the stores of all clips share.
  var tables: CurveTables {
    get { sole.store.segments.tables }
    set { sole.store.segments.tables = newValue }
  }

  func checkRoom(forColumns count: Int) throws {
    guard shown.columnCount - vacantColumns + count > Limits.columns else { return }
    throw TimelineError(
      "the player's properties are past the limit of 1,000,000 columns; release some, by way of scopes")
  }

  /// Gives a property a place, at its base value.
  func add(_ property: PropertyDefinition) -> Int {
    var place = stacks.count
    if vacantColumns > 0, let vacant = vacancies[Size(property)]?.popLast() {
      place = vacant
      vacantColumns -= property.componentCount
      sole.reuse(place, for: property)
      stacks[place] = Stack(definition: property)
    } else {
      sole.append(property)
      stacks.append(Stack(definition: property))
      shown.addPlace(width: property.componentCount)
    }
    sole.setValue(of: place, to: property.base ?? form(of: place).zero)
    touch(place)
    return place
  }

  /// Frees a place that no clip shows.
  func vacate(_ place: Int) {
    vacancies[Size(stacks[place].definition), default: []].append(place)
    vacantColumns += stacks[place].definition.componentCount
  }

  @inline(__always) func enrol(_ run: ClipRun) {
    let id = runs.take(orAdd: nil)
    runs[id] = run
    run.slot = id.index
  }

  @inline(__always) func dismiss(_ run: ClipRun) {
    runs[ID(run.slot)] = nil
    runs.release(ID(run.slot))
  }

  /// Notes that a property's stack, or the clock or the store of a clip in it, has changed.
  @inline(__always) func touch(_ place: Int) { shown.invalidate(place) }

  // MARK: Walking stacks

  /// Lends `body` what a property will show when its clips have come to rest. An endless one counts as it is now.
  func withTarget<Result>(of place: Int, at time: Int64, _ body: (Lanes) -> Result) -> Result {
    form(of: place).withValue(
      at: time, bounds: boundNumbers, layers: { walk(place, from: AtRest(time: time), &$1) }, body)
  }

  @inline(__always) func walk(
    _ place: Int, from viewpoint: some Viewpoint, skippingOverlays: Bool = false, _ visitor: inout some StackVisitor
  ) {
    if !skippingOverlays, !stacks[place].overlays.isEmpty, walkOverlays(of: place, from: viewpoint, &visitor) { return }
    if walkAdditions(of: place, from: viewpoint, &visitor) { return }
    if let owner = stacks[place].owner, walk(owner, of: place, from: viewpoint, &visitor) { return }
    visitValue(of: place, &visitor)
  }

  @inline(__always) func visitValue(of place: Int, _ visitor: inout some StackVisitor) {
    visitor.visit(constant: ID(sole.room(place).value), in: boundNumbers, isAdditive: false)
  }

  // Each of the walks below returns whether what it showed hides all that is under it.

  @inline(never) private func walkOverlays(
    of place: Int, from viewpoint: some Viewpoint, _ visitor: inout some StackVisitor
  )
    -> Bool
  {
    stacks[place].overlays.reversed().contains { walk(weighted: $0, of: place, from: viewpoint, &visitor) }
  }

  @inline(__always) func walkAdditions(
    of place: Int, from viewpoint: some Viewpoint, _ visitor: inout some StackVisitor
  )
    -> Bool
  {
    if !stacks[place].additions.isEmpty {
      for addition in stacks[place].additions.reversed() where walk(addition, of: place, from: viewpoint, &visitor) {
        return true
      }
    }
    visitSum(of: place, &visitor)
    return false
  }

  func walk(_ addition: Addition, of place: Int, from viewpoint: some Viewpoint, _ visitor: inout some StackVisitor)
    -> Bool
  {
    switch addition {
    case .clip(let layer) where layer.run.weight != nil:
      return walk(weighted: layer, of: place, from: viewpoint, &visitor)
    case .clip(let layer): return walk(layer, of: place, from: viewpoint, &visitor)
    case .ended(let lanes):
      visitor.visit(constant: ID(0), in: lanes, isAdditive: true)
      return false
    }
  }

  @inline(never)
  private func walk(
    weighted layer: ClipProperty, of place: Int, from viewpoint: some Viewpoint, _ visitor: inout some StackVisitor
  )
    -> Bool
  {
    guard let weight = layer.run.weight else { return false }
    visitor.enterStore(Self.soleStore - 1 - Int32(layer.run.slot))
    let reading = viewpoint.reading(of: weight, &visitor.observer)
    return Self.lend(&weight.fade.store) { [keys = weight.fade.keys] store in
      store.weigh(by: keys, at: reading, &visitor) { visitor in
        if walk(layer, of: place, from: viewpoint, &visitor) { return true }
        guard layer.run.members[layer.member].replaces else { return false }
        withTrack(of: layer, place) {
          visitor.visit(constant: $0.base(of: $1.index), in: $0.segments.numbers, isAdditive: false)
        }
        return true
      }
    }
  }

  @inline(__always) func visitSum(of place: Int, _ visitor: inout some StackVisitor) {
    guard stacks[place].hasSum else { return }
    visitor.visit(constant: ID(sole.room(place).sum), in: boundNumbers, isAdditive: true)
  }

  @inline(__always)
  func walk(_ layer: ClipProperty, of place: Int, from viewpoint: some Viewpoint, _ visitor: inout some StackVisitor)
    -> Bool
  {
    visitor.enterStore(layer.run.tracks == nil ? Self.soleStore : Int32(truncatingIfNeeded: layer.run.slot))
    let inner = viewpoint.reading(of: layer, &visitor.observer)
    return withTrack(of: layer, place) { $0.walk($1, at: inner, &visitor) }
  }

  @inline(__always) func withTrack<Result>(
    of layer: ClipProperty, _ place: Int, _ body: (TrackStore, ID<Track>) -> Result
  )
    -> Result
  {
    guard let tracks = layer.run.tracks else { return Self.lend(&sole.store) { body($0, ID(place)) } }
    return Self.lend(&tracks.resolution.store) { body($0, ID(layer.member)) }
  }

  /// Lends a store in place. Read through a class, each of its arrays would be retained and released.
  @inline(never) private static func lend<Result>(_ store: inout TrackStore, to body: (TrackStore) -> Result) -> Result
  {
    body(store)
  }
}

extension LiveProperties: CacheSource {
  var propertyCount: Int { stacks.count }

  @inline(__always) func form(of property: Int) -> ValueForm { sole.store.forms[property] }

  @inline(__always) var boundNumbers: [Double] { sole.store.segments.numbers }

  func walk(_ property: Int, at reading: ClockReading, _ visitor: inout some StackVisitor) {
    walk(property, from: AtInstant(reading: reading), &visitor)
  }

  @inline(__always) func withStore<Result>(_ number: Int32, _ body: (TrackStore) -> Result) -> Result {
    if number < Self.soleStore, let weight = runs[ID(Int(Self.soleStore - 1 - number))]?.weight {
      return Self.lend(&weight.fade.store, to: body)
    }
    guard number >= 0, let tracks = runs[ID(Int(number))]?.tracks else {
      return Self.lend(&sole.store, to: body)
    }
    return Self.lend(&tracks.resolution.store, to: body)
  }

  func plan(_ property: Int, at time: Int64, into plan: inout StackPlan) {
    walk(property, at: ClockReading(ticks: time), &plan)
  }

  func sharedKeyTimes(of property: Int) -> SharedKeyTimes? { nil }

  func withReplacements(_ body: (ReplacementRows) -> Void) {}
}
