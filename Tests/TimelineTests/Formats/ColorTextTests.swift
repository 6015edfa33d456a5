import Testing
import Timeline

@Suite struct ColorTextTests {
  @Test(
    arguments: [
      ("#0a84ff", [10, 132, 255, 255]), ("#0A84FF80", [10, 132, 255, 128]), ("#f80", [255, 136, 0, 255]),
      ("#f808", [255, 136, 0, 136]), (" RebeccaPurple ", [102, 51, 153, 255]), ("transparent", [0, 0, 0, 0]),
      ("light-goldenrod-yellow", [250, 250, 210, 255]), ("rgb(10, 132, 255)", [10, 132, 255, 255]),
      ("RGBA(100%,50%,0%,.2)", [255, 127.5, 0, 51]), ("rgb(300 -5 none/20%)", [255, 0, 0, 51]),
      ("hsl(120, 100%, 25%)", [0, 127.5, 0, 255]), ("hsla(-330deg 100% 50% / 0.2)", [255, 127.5, 0, 51]),
      ("hsl(0.5turn 50 75)", [159.375, 223.125, 223.125, 255]), ("hsl(300grad, 100%, 50%)", [127.5, 0, 255, 255]),
      ("color(srgb 2 0.5 20% / 1)", [510, 127.5, 51, 255]),
    ] as [(String, [Double])])
  func readsEveryCSSForm(text: String, channels: [Double]) throws {
    let color = try AnimatedColor(parsing: text)
    expectNumbers([color.red, color.green, color.blue, color.alpha].map { $0 * 255 }, channels, within: 1e-9)
  }

  @Test(arguments: [
    ("#12345", "hexadecimal"), ("#ggg", "hexadecimal"), ("0a84ff", "put #"), ("purpel", "\"purple\""), ("", "CSS name"),
    ("rgb(1, 2)", "rgb("), ("rgb(1 2 3 / 0,5)", "rgb("), ("rgb(1 2 3 4)", "rgb("), ("rgb(1, 2, 3", "rgb("),
    ("hsl(1e999 0% 0%)", "hsl("), ("lab(1 2)", "rgb("), ("rgb()", "rgb("), ("color(cmyk 1 0 0)", "srgb"),
  ])
  func saysWhatToWriteInstead(text: String, advice: String) {
    let error = thrown(TimelineError.self) { try AnimatedColor(parsing: text) }
    #expect(error?.message.contains(advice) == true)
  }

  @Test func descriptionReadsBackExactly() throws {
    #expect(try AnimatedColor(parsing: "rgb(10 132 255)").description == "#0a84ff")
    let odd = AnimatedColor(red: 1 / 3, green: -1e-9, blue: 1.25, alpha: 0.5)
    #expect(try AnimatedColor(parsing: odd.description) == odd)
  }

  /// As Chromium converts them to sRGB.
  @Test(
    arguments: [
      ("oklch(0.7 0.1 200)", [0.251614, 0.694282, 0.717111, 1]),
      ("oklab(60% 0.1 -25% / 0.5)", [0.625423, 0.388703, 0.72752, 0.5]),
      ("lab(50 40 -30)", [0.648087, 0.357934, 0.670961, 1]), ("lch(70% 40 120deg)", [0.592031, 0.708586, 0.414593, 1]),
      ("hwb(200 10% 30%)", [0.1, 0.5, 0.7, 1]), ("hwb(90 70% 60%)", [0.538462, 0.538462, 0.538462, 1]),
      ("oklch(0.7 0.4 30)", [1.3196, -0.449799, -0.310059, 1]), ("lab(110 0 0)", [1, 1, 1, 1]),
      ("oklch(50% 25% none)", [0.565835, 0.285495, 0.379698, 1]), ("lch(50 -10 30)", [0.4663, 0.4663, 0.4663, 1]),
      ("lab(5 20% -10%)", [0.161964, -0.00817, 0.134995, 1]), ("lch(50 30% 1turn)", [0.730225, 0.328202, 0.474581, 1]),
    ] as [(String, [Double])])
  func readsTheSpacesOfCSSColor4(text: String, channels: [Double]) throws {
    let color = try AnimatedColor(parsing: text)
    expectNumbers([color.red, color.green, color.blue, color.alpha], channels, within: 5e-4)
  }
}
