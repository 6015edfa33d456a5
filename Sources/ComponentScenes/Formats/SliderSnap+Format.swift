import Timeline

extension SliderSnap: ComponentFormat {
  static var name: String { "slider-snap" }
  static var summary: String { "A segmented control whose slider follows a drag and snaps" }
  static var defaults: Parameters { Parameters() }

  static var fields: [Field] {
    [
      Field("segments", \.segments, "The segments' titles"),
      Field("selected", \.selected, "The index that is selected at the start"),
      Field("width", \.width, "The control's width"),
      Field("height", \.height, "The control's height"),
      Field("spacing", \.spacing, "The gap between segments"),
      Field("inset", \.inset, "The gap at each end of the slider"),
      Field("verticalInset", \.verticalInset, "The gap above and below the slider"),
      Field("trackColor", \.trackColor, "The colour of the capsule behind the titles"),
      Field("sliderColor", \.sliderColor, "The slider's colour"),
      Field("animation", \.animation, "A spring, or a duration and an easing"),
    ]
  }

  static var actions: [Action] {
    [
      Action("drag", "DX", "The whole translation since the drag began") { .drag(try $0.asNumber()) },
      Action("release", .release, "Snaps to the segment nearest to the drag"),
      Action("tap", "X", "Selects the segment nearest to a position") { .tap(try $0.asNumber()) },
      Action("select", "INDEX", "Selects a segment") { .select(try $0.asInteger()) },
      Action("resize", "WIDTH", "Changes the width, with no animation") { .resize(try $0.asNumber()) },
    ]
  }

  static var inputOptions: [JSONShape<FileKey>.Field] {
    [.init("velocity", "number", "With release: the finger's, in points a second")]
  }

  static func applyingOptions(in object: JSONValue, to input: Input) throws -> Input {
    guard let velocity = object["velocity"] else { return input }
    guard input == .release else { throw velocity.error("only a release takes a velocity; remove it") }
    return .release(velocity: try naming("velocity") { try velocity.asNumber() })
  }

  /// A drag that rests over a title, a release, a tap, a change of mind in flight, and a resize.
  var demonstration: [TimedInput<Input>] {
    let (count, width) = (parameters.segments.count, parameters.width)
    let pitch = (width + parameters.spacing) / Double(count) * (parameters.selected == count - 1 ? -1 : 1)
    let narrower = width - 0.2 * sliderWidth.base * Double(count)
    return [
      TimedInput(.drag(0.25 * pitch), at: 0.2), TimedInput(.drag(0.5 * pitch), at: 0.35),
      TimedInput(.drag(0.8 * pitch), at: 1.1), TimedInput(.release, at: 1.3), TimedInput(.tap(width), at: 2),
      TimedInput(.select(0), at: 2.7), TimedInput(.select(count / 2), at: 2.85), TimedInput(.resize(narrower), at: 3.6),
      TimedInput(.select(parameters.selected), at: 4), TimedInput(.resize(width), at: 4.8),
    ]
  }
}
