/// Where a ``SliderSnap``'s segments lie at one width.
struct SegmentLayout {
  let count: Int
  let inset: Double
  let width: Double
  private let spacing: Double

  init(_ parameters: SliderSnap.Parameters, width: Double) {
    count = parameters.segments.count
    inset = parameters.inset
    spacing = parameters.spacing
    self.width = width
  }

  private var gaps: Double { spacing * Double(count - 1) }
  private var segmentWidth: Double { (width - gaps) / Double(count) }
  var sliderWidth: Double { segmentWidth - 2 * inset }
  /// As far right as the slider can be sent.
  var lastX: Double { rest(count - 1) }

  func rest(_ index: Int) -> Double { Double(index) * (segmentWidth + spacing) + inset }

  /// A tie goes to the later segment, also one that rounding has put a hair short.
  func segment(nearestRest x: Double) -> Int {
    Int(((x - inset) / (segmentWidth + spacing) + 0.5 + 1e-11).clamped(0, Double(count - 1)))
  }

  func check(called name: String) throws {
    try Check.lengths([name: width])
    let what = count == 1 ? "the width of a segment" : "the width of \(count) segments"
    try Check.room(name, width, above: gaps + 2 * inset * Double(count), for: "\(what) with spacing and inset")
  }
}
