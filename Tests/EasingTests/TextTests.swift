import Easing
import Testing

@Suite struct TextTests {
  func message(_ parse: () throws -> Any) -> String {
    do { return "no error, but \(try parse())" } catch { return "\(error)" }
  }

  @Test func everySpellingOfACurveIsRead() throws {
    let stops = EasingCurve.linear(stops: [0, LinearStop(0.5, at: 0.07), LinearStop(0.5, at: 0.75), 1])
    let cases: [(String, EasingCurve)] = [
      (" EASE_in-Out\n", .easeInOut), ("easeOutBack", .easeOutBack), ("Cubic-Bezier( .25,1e-1 , +0.25,1 )", .ease),
      ("steps(1,start)", .stepStart), ("steps(+3, JUMP-BOTH)", .steps(3, position: .jumpBoth)),
      ("steps(2 /* two, really */, end)", .steps(2)), ("linear(0, 0.5 7% 75%, 1)", stops),
      ("linear(0,7%7.5e1%.5,1)", stops),
    ]
    for (text, curve) in cases { #expect(try EasingCurve(parsing: text) == curve, "\(text)") }
    #expect(stops.description == "linear(0, 0.5 7%, 0.5 75%, 1)")
  }

  @Test func descriptionsReadBackExactly() throws {
    var numbers = SeededRandom(seed: 6)
    #expect(EasingCurve.named.count == 37)
    for (name, curve) in EasingCurve.named {
      #expect(try curve.description == name && EasingCurve(parsing: name) == curve)
    }
    for index in 0..<200 {
      let (x, y) = (numbers.number(0, 1), numbers.number(-2, 2) * [1, 1e-7, 1e3, 1e20, 0][index % 5])
      let curves: [EasingCurve] = [
        .cubicBezier(x, y, 1 - x, -y), .linear(stops: [LinearStop(x, at: y), LinearStop(y), LinearStop(1, at: x)]),
        .steps(index + 2, position: [.jumpStart, .jumpEnd, .jumpNone, .jumpBoth][index % 4]),
      ]
      for curve in curves { #expect(try EasingCurve(parsing: curve.description) == curve) }
      let springs: [SpringModel] = [
        .snappy, .init(duration: x, bounce: -x), .init(response: x, dampingRatio: abs(y), epsilon: x),
        .init(mass: x, stiffness: 1 / x, damping: abs(y)),
      ]
      for spring in springs { #expect(try SpringModel(parsing: spring.description) == spring) }
      #expect(try DecayModel(parsing: DecayModel(rate: x, epsilon: x).description) == DecayModel(rate: x, epsilon: x))
    }
  }

  @Test(arguments: [
    ("ease-ot", "did you mean \"ease-out\"?"), ("easeOutBonuce", "\"ease-out-bounce\""), ("", "use a name such as"),
    ("cubic-bezeir(0,0,1,1)", "\"cubic-bezier\""), ("cubic-bezier(0,0,1)", "four numbers"), ("ease(1)", "no arguments"),
    ("cubic-bezier(2,0,1,1)", "between 0 and 1"), ("cubic-bezier(0,nan,1,1)", "not a finite number"),
    ("cubic-bezier(0,0x1,1,1)", "not a finite number"), ("cubic-bezier(0,1e999,1,1)", "not a finite number"),
    ("cubic-bezier(0,,1,1)", "not a finite number"), ("steps(2.5)", "whole number"), ("steps(0)", "1 or more"),
    ("steps(1, jump-none)", "2 or more"), ("steps(2, jump-strat)", "\"jump-start\""), ("steps(2", "close the bracket"),
    ("linear(1)", "two stops"), ("linear(0, 1% 2 3%)", "not a stop"), ("linear(0,,1)", "not a stop"),
    ("linear(0 1)", "commas"), ("ease /*", "never closed"),
  ])
  func aBadEasingSaysWhatToDo(text: String, advice: String) {
    #expect(message { try EasingCurve(parsing: text) }.contains(advice))
  }

  @Test(arguments: [
    ("bouncey", "\"bouncy\""), ("spring(duration: 1, damping: 2)", "exactly one form"), ("spring(1)", "named number"),
    ("spring(duraton: 1)", "\"duration\""), ("spring(duration: 1, duration: 2)", "twice"),
    ("spring(duration: 0)", "duration is 0; use a number above 0"), ("spring(duration: 1, bounce: -1)", "above -1"),
    ("spring(stiffness: 1, damping: -1)", "0 or more"), ("spring(response: 1, epsilon: 0)", "epsilon is 0"),
  ])
  func aBadSpringSaysWhatToDo(text: String, advice: String) {
    #expect(message { try SpringModel(parsing: text) }.contains(advice))
  }

  @Test func aDecayThatNeverSlowsIsRefused() {
    #expect(message { try DecayModel(parsing: "decay(rate: 1)") }.contains("below 1"))
  }

  @Test func aHugeNameIsCutShortInItsMessage() {
    #expect(message { try EasingCurve(parsing: String(repeating: "ease\n", count: 10_000)) }.utf8.count < 450)
  }

  @Test func onlyCloseNamesAreSuggested() {
    let names = ["opacity", "duration", "delay", "x", "to"]
    let written = ["opactiy", "Delay", "dealy", "too", "y", "colour"]
    #expect(written.map { Spelling.nearest(to: $0, among: names) } == ["opacity", "delay", "delay", "to", nil, nil])
  }

  @Test func swiftUIsSpellingHasSwiftUIsDefaults() throws {
    #expect(try SpringModel(parsing: ".spring(response: 0.4)") == SpringModel(response: 0.4, dampingRatio: 0.825))
    #expect(try SpringModel(parsing: ".spring(dampingFraction: 0.6)") == SpringModel(response: 0.5, dampingRatio: 0.6))
    #expect(try SpringModel(parsing: ".spring(bounce: 0.2)") == SpringModel(duration: 0.5, bounce: 0.2))
    #expect(try SpringModel(parsing: "spring(response: 0.4)").dampingRatio == 1)
  }
}
