import Easing
import Testing

@Suite struct ValidationTests {
  @Test func goodArgumentsPass() throws {
    try EasingCurve.cubicBezier(0, -2, 1, 3).validate()
    try SpringModel(mass: 1, stiffness: 100, damping: 0).validate()
    try DecayModel().validate()
  }

  @Test func badArgumentsAndBadTextThrowAnErrorThatUsersCanCatch() {
    #expect(throws: EasingError.self) { try EasingCurve.steps(0).validate() }
    #expect(throws: EasingError.self) { try SpringModel(duration: .nan, bounce: 0).validate() }
    #expect(throws: EasingError.self) { try DecayModel(rate: 1).validate() }
    #expect(throws: EasingError.self) { try EasingCurve(parsing: "cubic-bezier(0x1, 0, 1, 1)") }
  }
}
