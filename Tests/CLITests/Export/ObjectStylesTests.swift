import Foundation
import Testing
import Timeline

@testable import timeline_cli

/// That browsers put the objects where we do is checked by `.ci/check_css_objects.py`.
@Suite struct ObjectStylesTests {
  private func css(_ node: String, objects: String) throws -> String {
    let motions = #"""
      "rise": {"parallel": [{"animate": "y", "from": 16, "to": 0, "spring": "snappy"},
        {"animate": "opacity", "from": 0, "to": 1, "duration": 0.2}]},
      "bob": {"animate": "y", "to": -8, "duration": 0.3, "iterations": "infinite", "direction": "alternate"}
      """#
    let timeline = try AnimationTimeline(
      sceneText: #"{"objects": {\#(objects)}, "motions": {\#(motions)}, "timeline": \#(node)}"#)
    return try CSSExport().text(of: timeline.compile(), withObjectsOf: timeline)
  }

  @Test(arguments: [("rise", 2), ("bob", 1)])
  func manyObjectsShareAMotionsKeyframes(motion: String, count: Int) throws {
    let text = try css(
      #"{"use": "\#(motion)", "on": "row*", "stagger": 0.03}"#, objects: #""row": {"count": 30, "step": [0, 48]}"#)
    #expect(
      text.split(separator: "\n").count {
        $0.hasPrefix("@keyframes timeline-translate") || $0.hasPrefix("@keyframes timeline-opacity")
      }
        == count, "\(text)")
    #expect(
      text.contains(".row30 {\n  position: absolute;\n  left: 0px;\n  top: 1392px;") && !text.contains("@property"))
  }

  @Test func reducedMotionShowsTheEndButKeepsWhatIsSafe() throws {
    let text = try css(
      #"{"use": "rise", "on": ["a"]}"#, objects: #""a": {"opacity": {"value": 0, "motionSafe": true}}"#)
    let rule = try #require(text.components(separatedBy: "@media (prefers-reduced-motion: reduce)").dropFirst().first)
    #expect(rule.contains("translate: 0px 0px;") && rule.contains("animation: timeline-opacity 0.2s linear"), "\(rule)")
    #expect(!rule.contains("timeline-translate"))
  }

  @Test func namesStayTextAndApart() throws {
    let text = try css(#"{"pause": 1}"#, objects: #""a b": {}, "a.b": {}, "1}</style>": {}, "timeline": {}"#)
    for selector in [".a-b {", ".a-b-2 {", ".timeline-2 {"] { #expect(text.contains(selector), "\(text)") }
    #expect(!text.contains("</") && !text.contains("1}"))
  }

  @Test func objectsAreStyledOnlyInsideTheSceneAndEndRightWithoutLinear() throws {
    let timeline = try AnimationTimeline(
      sceneText:
        #"{"objects": {"button": {"opacity": 0}}, "timeline": {"animate": "button/opacity", "to": 1, "spring": "smooth"}}"#
    )
    let lines = try CSSExport().text(of: timeline.compile(), withObjectsOf: timeline).split(separator: "\n")
    #expect(lines.contains(".timeline .button {") && !lines.contains { $0.drop { $0 == " " }.hasPrefix(".button") })
    let animations = lines.filter { $0.hasPrefix("  animation:") }
    #expect(animations.count == 2 && animations[0].hasSuffix("s ease forwards;") && animations[1].contains(" linear("))
  }
}
