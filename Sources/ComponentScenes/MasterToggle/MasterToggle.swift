import Timeline

/// A form of switches, and a master switch that is on exactly when they all are: `master-toggle` in files.
public struct MasterToggle: ComponentScene {
  /// How the form looks and moves.
  public struct Parameters: Sendable {
    /// The options' titles; there may be none.
    public var options = ["Messages", "Calendar", "Reminders"]
    /// The indices of the options that are on at the start.
    public var on: [Int] = []
    /// The master's title.
    public var title = "All notifications"
    /// The form's width.
    public var width = 343.0
    /// The colour of a switch that is on.
    public var onColor = AnimatedColor(hex: 0x34C759)
    /// The colour of a switch that is off.
    public var offColor = AnimatedColor(hex: 0xE9E9EA)
    /// How the switches move.
    public var animation = MotionStyle.tween(duration: 0.35, easing: .easeInOut)

    /// Creates the defaults.
    public init() {}
  }

  /// A tap. All the switches that it changes move together, as the group `change-N`.
  public struct Input: Hashable, Sendable {
    enum Base: Hashable, Sendable {
      case tapMaster
      case tapOption(Int)
    }

    let base: Base

    /// Sets every option to the master's new state.
    public static var tapMaster: Input { Input(base: .tapMaster) }
    /// Flips the option at an index.
    public static func tapOption(_ index: Int) -> Input { Input(base: .tapOption(index)) }
  }

  /// The properties of one switch.
  public struct Switch: Sendable {
    /// Its state, which changes at once.
    public let isOn: AnimatedProperty<Bool>
    /// Its knob's place, from 0 for off to 1 for on.
    let knob: AnimatedProperty<Double>
    /// Its track's colour.
    let track: AnimatedProperty<AnimatedColor>
  }

  /// What the form was made with.
  public let parameters: Parameters
  /// The master switch.
  public let master: Switch
  /// The switch of each option.
  public let options: [Switch]

  private var states: [Bool]
  private var onCount: Int
  private var inputCount = 0

  /// Creates a form. Throws a ``ParameterError``.
  public init(_ parameters: Parameters = Parameters()) throws {
    try parameters.check()
    self.parameters = parameters
    let on = Set(parameters.on)
    states = parameters.options.indices.map(on.contains)
    onCount = on.count
    func makeSwitch(_ name: String, isOn: Bool) -> Switch {
      Switch(
        isOn: AnimatedProperty("\(name).on", base: isOn), knob: AnimatedProperty("\(name).knob", base: isOn ? 1 : 0),
        track: AnimatedProperty("\(name).track", base: parameters.color(isOn: isOn), isMotionSafe: true))
    }
    master = makeSwitch("master", isOn: !on.isEmpty && on.count == parameters.options.count)
    options = states.enumerated().map { makeSwitch("option\($0)", isOn: $1) }
  }

  /// Those of the master, and then of each option.
  public var properties: [PropertyDefinition] {
    ([master] + options).flatMap { [$0.isOn.definition, $0.knob.definition, $0.track.definition] }
  }

  /// Derived from the options and never stored, so that one change cannot set off another.
  private var isMasterOn: Bool { onCount > 0 && onCount == states.count }

  /// Moves the switches that change, and leaves the others to whatever they were doing.
  public mutating func respond(to input: Input, showing values: PropertyValues) throws -> Clip? {
    let wasMasterOn = isMasterOn
    let flipped: [Int]
    switch input.base {
    case .tapMaster:
      flipped = states.indices.filter { states[$0] == wasMasterOn }
    case .tapOption(let index):
      try Check.index("tap", index, among: states.count, "options")
      flipped = [index]
    }
    for index in flipped {
      states[index].toggle()
      onCount += states[index] ? 1 : -1
    }
    defer { inputCount += 1 }
    return Clip.parallel {
      if isMasterOn != wasMasterOn { turn(master, on: isMasterOn) }
      for index in flipped { turn(options[index], on: states[index]) }
    }.id("change-\(inputCount)")
  }

  private func turn(_ control: Switch, on isOn: Bool) -> [Clip] {
    [
      control.isOn.set(to: isOn), control.knob.animate(to: isOn ? 1 : 0, using: parameters.animation),
      control.track.animate(to: parameters.color(isOn: isOn), using: parameters.animation),
    ]
  }
}

extension MasterToggle.Parameters {
  fileprivate func color(isOn: Bool) -> AnimatedColor { isOn ? onColor : offColor }

  fileprivate func check() throws {
    try Check.count("options", options.count, in: 0...Check.mostTitles)
    for index in on { try Check.index("on", index, among: options.count, "options") }
    try Check.lengths(["width": width])
    try Check.room("width", width, above: FormMetrics.widthAroundTitle, for: "a title and a switch")
    try Check.colors("onColor", [onColor])
    try Check.colors("offColor", [offColor])
    try Check.motion("animation", animation)
  }
}
