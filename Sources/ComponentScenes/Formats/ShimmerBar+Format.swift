import Timeline

extension ShimmerBar: ComponentFormat {
  static var name: String { "shimmer" }
  static var summary: String { "A glossy progress bar with a moving sheen" }
  static var defaults: Parameters { Parameters() }

  static var fields: [Field] {
    [
      Field("width", \.width, "The bar's width"),
      Field("height", \.height, "The bar's height"),
      Field("borderWidth", \.borderWidth, "The border's thickness"),
      Field("borderColors", \.borderColors, "The border's gradient, from top to bottom"),
      Field("cornerRadius", \.cornerRadius, "The radius of the corners"),
      Field("color", \.color, "The fill's colour"),
      Field("value", \.value, "The progress at the start, from 0 to 1"),
      Field("sweep", \.sweep, "How long the sheen takes to cross"),
      Field("fade", \.fade, "How long it then takes to fade"),
      Field("pause", \.pause, "The time between sweeps"),
    ]
  }

  static var actions: [Action] {
    [Action("value", "NUMBER", "Moves to a progress, from 0 to 1") { Input(value: try $0.asNumber()) }]
  }

  static var inputOptions: [JSONShape<FileKey>.Field] {
    [
      .init("duration", "time", "With value: how long it takes; 0 is at once (1)"),
      .init("easing", "easing", "With value: its shape (ease-in-out)"),
    ]
  }

  static func applyingOptions(in object: JSONValue, to input: Input) throws -> Input {
    Input(
      value: input.value, duration: try naming("duration") { try object["duration"]?.asTime() } ?? input.duration,
      easing: try naming("easing") { try object["easing"]?.asEasing() } ?? input.easing)
  }

  /// A change, one that is interrupted, and a jump.
  var demonstration: [TimedInput<Input>] {
    [
      TimedInput(Input(value: 0.75), at: 0), TimedInput(Input(value: 0.2), at: 1.8),
      TimedInput(Input(value: 1, easing: .easeOut), at: 2.5), TimedInput(Input(value: 0.6, duration: 0), at: 4.2),
    ]
  }
}
