import Timeline

extension MasterToggle: ComponentFormat {
  static var name: String { "master-toggle" }
  static var summary: String { "One switch that governs many" }
  static var defaults: Parameters { Parameters() }

  static var fields: [Field] {
    [
      Field("options", \.options, "The options' titles"),
      Field("on", \.on, "The indices of those that are on at the start"),
      Field("title", \.title, "The master's title"),
      Field("width", \.width, "The form's width"),
      Field("onColor", \.onColor, "The colour of a switch that is on"),
      Field("offColor", \.offColor, "The colour of a switch that is off"),
      Field("animation", \.animation, "A spring, or a duration and an easing"),
    ]
  }

  static var actions: [Action] {
    [
      Action("tap", "\"master\" or INDEX", type: "switch", "Flips a switch") { value in
        if value.string.map(Spelling.keyword) == "master" { return .tapMaster }
        guard value.number != nil else { throw value.mismatch("\"master\" or an option's index") }
        return .tapOption(try value.asInteger())
      }
    ]
  }

  /// All on, one off, the last one on again, all off, and one taken over on its way.
  var demonstration: [TimedInput<Input>] {
    func tap(_ index: Int) -> Input { options.isEmpty ? .tapMaster : .tapOption(index) }
    return [
      TimedInput(.tapMaster, at: 0.2), TimedInput(tap(options.count / 2), at: 1),
      TimedInput(tap(options.count / 2), at: 1.8), TimedInput(.tapMaster, at: 2.6), TimedInput(tap(0), at: 2.8),
    ]
  }

  func cost(of input: Input) -> Int { input == .tapMaster ? 3 * options.count : 0 }
}
