/// All the columns that tables and plots can show: a sampler's and then, if they are asked for, its objects' worlds.
package struct SceneColumns: Sendable {
  package let sampler: TimelineSampler
  let world: WorldColumns?
  package let properties: [PropertyDefinition]

  package init(_ sampler: TimelineSampler) { self.init(sampler, world: nil) }

  /// With the world columns. Throws for a fault in the objects.
  package init(_ sampler: TimelineSampler, withWorldOf timeline: AnimationTimeline) throws {
    self.init(sampler, world: try WorldColumns(of: timeline, sampledBy: sampler))
  }

  private init(_ sampler: TimelineSampler, world: WorldColumns?) {
    self.sampler = sampler
    self.world = world
    properties = world.map { sampler.properties + $0.properties } ?? sampler.properties
  }

  package var count: Int { sampler.columnCount + (world?.count ?? 0) }
  package var warnings: [TimelineWarning] { sampler.warnings + (world?.warnings ?? []) }

  /// Whether the property at an index is an object's world.
  package func isWorld(_ property: Int) -> Bool { property >= sampler.properties.count }

  /// Where each property's columns begin in a row.
  package var firstColumns: [Int] { properties.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.componentCount) } }
}

/// Makes the rows of some columns, with its own cursor and buffers: every value, and then perhaps every velocity.
package final class RowReader {
  package private(set) var row: [Double] = []
  private let columns: SceneColumns
  private let cursor: TimelineCursor
  private let hasVelocities: Bool
  private var values: [Double] = []
  private var velocities: [Double] = []
  private var stage: WorldStage<Double>?
  private var movingStage: WorldStage<Dual>?

  package init(_ columns: SceneColumns, hasVelocities: Bool) {
    self.columns = columns
    self.hasVelocities = hasVelocities
    cursor = columns.sampler.makeCursor()
    stage = columns.world.map { WorldStage($0.tree) }
    movingStage = hasVelocities ? columns.world.map { WorldStage($0.tree) } : nil
  }

  /// Fills `row`. It is fastest in ascending order of time.
  package func read(at time: AnimationTime) {
    guard hasVelocities || stage != nil else { return cursor.sample(at: time, into: &row) }
    cursor.sample(at: time, into: &values)
    row.replaceSubrange(row.indices, with: values)
    if var stage = self.stage.take() {
      columns.world?.append(to: &row, using: &stage, column: { [values] in values[$0] }, part: { $0 })
      self.stage = stage
    }
    guard hasVelocities else { return }
    columns.sampler.sampleVelocities(at: time, into: &velocities)
    row += velocities
    guard var stage = movingStage.take() else { return }
    columns.world?.append(
      to: &row, using: &stage, column: { [values, velocities] in Dual(values[$0], velocities[$0]) }, part: \.rate)
    movingStage = stage
  }
}
