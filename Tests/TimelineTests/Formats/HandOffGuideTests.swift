import Foundation
import Testing
import Timeline

@Suite struct HandOffGuideTests {
  @Test(arguments: ["docs/reuse.md", "docs/fitting.md"]) func everySnippetIsCompiledHere(page: String) throws {
    let snippets = try RepositoryFiles.snippets(of: page)
    #expect(!snippets.isEmpty)
    for snippet in snippets { #expect(snippet.isCompiled, "\(snippet.text)") }
  }

  @Test func aMotionWithTokens() throws {
    let tokenFile = try Data(contentsOf: RepositoryFiles.root.appendingPathComponent("Examples/brand.tokens.json"))
    let tokens = try DesignTokens(tokenFile)
    let fast = try tokens.time(named: "fast")
    let standard = try tokens.easing(named: "standard")
    let rows = try AnimatedObject("row").copies(count: 30)
    let timeline = AnimationTimeline(objects: rows) {
      Clip.parallel(on: rows, stagger: 0.03) { row in
        row[.opacity].tween(from: 0, to: 1, duration: fast, easing: standard)
      }
      .staggered(from: .center)
    }
    #expect(try timeline.compile().duration == 0.74)
  }

  @Test func aRecording() throws {
    let times = (0..<30).map { AnimationTime.seconds(Double($0) / 20) }
    let positions = times.map { 100 * min(max($0.seconds - 0.2, 0), 1) }
    let measured = try MeasuredMotion(times: times, values: positions)
    let fit = try measured.fit()
    let y = AnimatedProperty("y", base: fit.from)
    let asOneCurve = fit.clip(for: y)
    let asKeyframes = try measured.keyframes(of: y, tolerance: 0.5)
    for clip in [asOneCurve, asKeyframes] {
      #expect(abs(try AnimationTimeline(root: clip).compile().value(of: y, at: 0.7) - 50) <= 0.5)
    }
  }
}
