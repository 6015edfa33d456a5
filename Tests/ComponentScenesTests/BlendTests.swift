import ComponentScenes
import Testing
import Timeline

struct BlendTests {
  /// Worked out from the formulas of W3C Compositing and Blending, for 0.8 over 0.2 and for 0.25 over 0.64.
  @Test func eachModeMixesAChannelAsSpecified() throws {
    let expected: [String: [Double]] = [
      "normal": [0.8, 0.25], "multiply": [0.16, 0.16], "screen": [0.84, 0.73], "overlay": [0.32, 0.46],
      "darken": [0.2, 0.25], "lighten": [0.8, 0.64], "color-dodge": [1, 0.64 / 0.75], "color-burn": [0, 0],
      "hard-light": [0.68, 0.32], "soft-light": [0.3488, 0.5248], "difference": [0.6, 0.39], "exclusion": [0.68, 0.57],
    ]
    #expect(LayerBlendMode.allCases.count == expected.count)
    for mode in LayerBlendMode.allCases {
      let values = try #require(expected[mode.description])
      #expect(
        abs(mode.blend(0.8, over: 0.2) - values[0]) + abs(mode.blend(0.25, over: 0.64) - values[1]) < 1e-12, "\(mode)")
    }
    #expect(LayerBlendMode.colorBurn.blend(0.5, over: 0.75) == 0.5)
    #expect(LayerBlendMode.softLight.blend(1, over: 0.5625) == 0.75)
  }

  @Test func aBlendHasNoEffectWhereNothingLiesBeneath() {
    let red = AnimatedColor(red: 1, green: 0, blue: 0, alpha: 0.5)
    #expect(LayerBlendMode.multiply.blend(red, over: AnimatedColor()) == red)
    #expect(
      LayerBlendMode.difference.blend(red, over: .init(red: 1, green: 1, blue: 1)) == .init(red: 0.5, green: 1, blue: 1)
    )
  }

  @Test func lighteningAddsAndDarkeningScales() {
    let color = AnimatedColor(red: 0, green: 0.5, blue: 1, alpha: 0.5)
    #expect(color.lightened(by: 0.25) == AnimatedColor(red: 0.25, green: 0.75, blue: 1, alpha: 0.5))
    #expect(color.darkened(by: 0.5) == AnimatedColor(red: 0, green: 0.25, blue: 0.5, alpha: 0.5))
  }
}
