import ComponentScenes
import Timeline

extension LoadedScene {
  /// The component drawn at a time; nil for a scene that has no layers.
  ///
  /// Every time gives the same elements with the same attribute names and text, so only attribute values change.
  func picture(at time: AnimationTime, on page: PageBackground = .light) -> SVGElement? {
    component.map { LayerDrawing.picture(of: $0.layers(at: time), size: $0.size, on: page) }
  }
}

extension SceneColumns {
  /// The columns that `--select` names, in its order; all of them if it was not given.
  func selected(by arguments: Arguments) throws -> [ColumnSelection.Column] {
    try blaming(.select) { try ColumnSelection.columns(of: properties, matching: arguments.list(of: .select)) }
  }
}
