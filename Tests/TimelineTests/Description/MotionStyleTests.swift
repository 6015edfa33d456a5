import Testing
import Timeline

@Suite struct MotionStyleTests {
  @Test func aStyleGivesBackWhatItWasMadeFrom() {
    let (spring, tween) = (MotionStyle.spring(.bouncy), MotionStyle.tween(duration: 2, easing: .easeIn))
    #expect(spring.springModel == .bouncy && spring.duration == nil && spring.easing == nil)
    #expect(tween.springModel == nil && tween.duration == .seconds(2) && tween.easing == .easeIn)
  }

  @Test func validatingAgreesWithCompiling() {
    let styles: [MotionStyle] = [
      .tween(duration: 0), .tween(duration: -1), .tween(duration: .infinity), .tween(duration: 1, easing: .steps(0)),
      .spring(.snappy), .spring(SpringModel(duration: 0, bounce: 0)),
    ]
    for style in styles {
      let timeline = AnimationTimeline(root: AnimatedProperty("x", base: 0.0).animate(to: 1, using: style))
      let (isValid, compiles) = ((try? style.validate()) != nil, (try? timeline.compile()) != nil)
      #expect(isValid == compiles, "\(style)")
    }
  }
}
