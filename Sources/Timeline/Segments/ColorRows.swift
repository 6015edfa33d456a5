/// From a progress straight to the four channels that a colour shows: seven `MixRow`s and a `ShownColorRow` in one.
struct ColorMixRow: DerivedRow {
  private let from: Four
  private let to: Four
  private let straightFrom: Four
  private let straightTo: Four
  private let space: ColorMixingSpace.Base

  static var stage: RowStage { .route }

  init(of segment: Segment, in store: SegmentStore) {
    from = Four { store.from(segment, $0) }
    to = Four { store.to(segment, $0) }
    straightFrom = Four { store.from(segment, 4 + $0 % 3) }
    straightTo = Four { store.to(segment, 4 + $0 % 3) }
    space = segment.form.space
  }

  @inline(__always) func apply(to input: UnsafePointer<Double>, writing output: UnsafeMutablePointer<Double>) {
    let progress = input[0]
    @inline(__always) func mix(_ from: Four, _ to: Four) -> SIMD4<Double> {
      progress == 1 ? to.vector : from.vector + (to.vector - from.vector) * progress
    }
    output.write(space.shown(mix(from, to)) { mix(straightFrom, straightTo) })
  }
}

/// From a colour's seven lanes to the four channels that it shows.
struct ShownColorRow: DerivedRow {
  let space: ColorMixingSpace.Base

  static var stage: RowStage { .conversion }

  @inline(__always) func apply(to input: UnsafePointer<Double>, writing output: UnsafeMutablePointer<Double>) {
    output.write(space.shown(input.four) { SIMD4(input[4], input[5], input[6], 0) })
  }
}
