import Timeline

/// The frames that a preview stores: those of `sample`, or every so many of them if all would make too large a page.
struct PreviewFrames {
  private static let mostSamples = 18_001
  private static let mostValues = 1_500_000
  private static let mostAttributes = 6_000_000
  /// Frame numbers then stay exact in JavaScript for 100 years.
  private static let highestRate = 1_000_000.0

  let rate: FrameRate
  let numbers: ClosedRange<Int64>
  /// From the first frame to the last.
  let window: ClosedRange<AnimationTime>
  private(set) var stride: Int64 = 1

  init(covering range: ClosedRange<AnimationTime>, at rate: FrameRate) throws {
    guard rate.framesPerSecond <= Self.highestRate else {
      throw UsageError("\(rate) frames a second is past a preview's limit of 1000000; lower it with --fps")
    }
    self.rate = rate
    numbers = rate.frames(covering: range)
    let (first, last) = (rate.time(ofFrame: numbers.lowerBound), rate.time(ofFrame: numbers.upperBound))
    guard first.isFinite, last.isFinite else {
      throw UsageError("the last frame is past the limit of 100 years; stop earlier with --to")
    }
    window = first...last
  }

  private var span: Int64 { numbers.upperBound - numbers.lowerBound }

  var count: Int { Int((span + stride - 1) / stride) + 1 }

  /// The last frame is always among them.
  var times: [AnimationTime] {
    (0..<count).map { rate.time(ofFrame: min(numbers.lowerBound + Int64($0) * stride, numbers.upperBound)) }
  }

  var note: String? {
    stride == 1 ? nil : "only one frame in \(stride) is stored; to step through all, narrow --from, --to or --select"
  }

  mutating func thin(seriesCount: Int, drawing: SVGElement?) {
    var attributeCount = 1
    drawing?.forEachElement { attributeCount += $0.attributes.count }
    let room = min(Self.mostSamples, Self.mostValues / max(seriesCount, 1), Self.mostAttributes / attributeCount)
    let steps = Int64(max(room - 1, 10))
    stride = max((span + steps - 1) / steps, 1)
  }
}

extension SVGElement {
  /// Visits this element and all inside it, in the order of the document.
  func forEachElement(_ visit: (SVGElement) -> Void) {
    visit(self)
    for child in children { child.forEachElement(visit) }
  }
}
