import Timeline

extension AnimatedColor {
  /// The colour with `amount` added to red, green and blue, each kept within 0...1.
  public func lightened(by amount: Double) -> AnimatedColor { mappingChannels { $0 + amount } }

  /// The colour with red, green and blue multiplied by 1 - `amount`, each kept within 0...1.
  public func darkened(by amount: Double) -> AnimatedColor { mappingChannels { $0 * (1 - amount) } }

  static var white: AnimatedColor { AnimatedColor(hex: 0xFFFFFF) }
  static var black: AnimatedColor { AnimatedColor(hex: 0) }

  init(hex: UInt32) {
    func channel(_ shift: UInt32) -> Double { Double((hex >> shift) & 255) / 255 }
    self.init(red: channel(16), green: channel(8), blue: channel(0))
  }

  func withAlpha(_ alpha: Double) -> AnimatedColor { AnimatedColor(red: red, green: green, blue: blue, alpha: alpha) }

  private func mappingChannels(_ change: (Double) -> Double) -> AnimatedColor {
    AnimatedColor(
      red: change(red).clamped(0, 1), green: change(green).clamped(0, 1), blue: change(blue).clamped(0, 1), alpha: alpha
    )
  }
}

extension Double {
  /// Takes no range, which would trap if rounding had crossed its ends.
  func clamped(_ low: Double, _ high: Double) -> Double { Self.maximum(low, Self.minimum(self, high)) }
}
