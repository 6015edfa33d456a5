/// Every number that a player or one of its scopes shows, for posing objects.
package struct LiveColumns {
  fileprivate let player: TimelinePlayer
  fileprivate let scope: ScopeState

  /// While this and `propertyCount` stay the same, so does `layout`.
  package var identity: any AnyObject & Sendable { scope.identity }
  package var propertyCount: Int { scope.count }

  /// Where each property's components are among `values`.
  package var layout: [(property: PropertyDefinition, firstColumn: Int)] {
    scope.places.map { (player.live.stacks[$0].definition, player.live.shown.columns(of: $0).lowerBound) }
  }

  /// Valid until the player is next called.
  package var values: Lanes { player.live.shown.allColumns(at: player.now, player.live) }
}

extension TimelinePlayer {
  package var liveColumns: LiveColumns { LiveColumns(player: self, scope: own) }
}

extension AnimationScope {
  package var liveColumns: LiveColumns { LiveColumns(player: player, scope: state) }
}
