/// The scratch memory with which a player resolves clips.
final class ResolverPool {
  @exclusivity(unchecked) var resolver = Resolver()
  /// The arrays of ended clips, for new ones to reuse.
  @exclusivity(unchecked) private var spares: [ResolvedClip] = []

  /// An empty resolution that has all the player's curve tables.
  func takeSpare(tables: CurveTables) -> ResolvedClip {
    let spare = spares.popLast() ?? ResolvedClip()
    spare.removeAll()
    // Tables are only ever added, so a spare has the player's if it has as many.
    if spare.resolution.store.segments.tables.count != tables.count { spare.resolution.store.segments.tables = tables }
    return spare
  }

  func keepSpare(_ resolved: ResolvedClip) {
    let isSmall = resolved.resolution.nodes.count <= 16 && resolved.resolution.store.segments.numbers.count <= 1024
    if isSmall, !resolved.isShared, spares.count < 16 { spares.append(resolved) }
  }
}
