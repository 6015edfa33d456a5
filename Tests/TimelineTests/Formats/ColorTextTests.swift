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
    #expect(zip([color.red, color.green, color.blue, color.alpha], channels).allSatisfy { abs($0 * 255 - $1) < 1e-9 })
  }

  @Test(arguments: [
    ("#12345", "hexadecimal"), ("#ggg", "hexadecimal"), ("0a84ff", "put #"), ("purpel", "\"purple\""), ("", "CSS name"),
    ("rgb(1, 2)", "rgb("), ("rgb(1 2 3 / 0,5)", "rgb("), ("rgb(1 2 3 4)", "rgb("), ("rgb(1, 2, 3", "rgb("),
    ("hsl(1e999 0% 0%)", "hsl("), ("lab(1 2 3)", "rgb("), ("rgb()", "rgb("), ("color(display-p3 1 0 0)", "srgb"),
  ])
  func saysWhatToWriteInstead(text: String, advice: String) {
    let error = #expect(throws: TimelineError.self) { try AnimatedColor(parsing: text) }
    #expect(error?.message.contains(advice) == true)
  }

  @Test func descriptionReadsBackExactly() throws {
    #expect(try AnimatedColor(parsing: "rgb(10 132 255)").description == "#0a84ff")
    let odd = AnimatedColor(red: 1 / 3, green: -1e-9, blue: 1.25, alpha: 0.5)
    #expect(try AnimatedColor(parsing: odd.description) == odd)
  }
}
