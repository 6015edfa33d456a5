import ComponentScenes
import Timeline

extension LoadedScene {
  /// The component or the objects drawn at a time; nil for a scene that has neither.
  ///
  /// Every time gives the same elements with the same attribute names and text, so only attribute values change.
  func picture(at time: AnimationTime, on page: PageBackground = .light) -> SVGElement? {
    component.map { LayerDrawing.picture(of: $0.layers(at: time), size: $0.size, on: page) }
      ?? objectDrawing?.picture(at: time, on: page)
  }
}

extension Invocation {
  /// Readies a scene's objects to be drawn, if it has any.
  func prepareObjects(of scene: inout LoadedScene) throws {
    let count = scene.timeline.objects.count
    guard count > 0 else { return }
    scene.objectDrawing = try ObjectDrawing(scene.timeline, sampler: scene.sampler)
    if count > ObjectDrawing.mostObjects {
      note("only the first \(ObjectDrawing.mostObjects) of \(count) objects are drawn")
    }
    if !arguments.has(.world), let first = scene.timeline.objects.first(where: { !$0.unknownKeys.isEmpty }) {
      note("what is left out is drawn at rest, so some objects are misplaced, such as \(first.name.quoted)")
    }
  }
}

extension SceneColumns {
  /// The columns that `--select` names, in its order; all of them if it was not given.
  func selected(by arguments: Arguments) throws -> [ColumnSelection.Column] {
    try blaming(.select) { try ColumnSelection.columns(of: properties, matching: arguments.list(of: .select)) }
  }
}
