/// A row that ends in the four channels that a colour shows.
private protocol ColorRow: Row {
  var space: ColorMixingSpace.Base { get }
  /// The straight channels in the mixing space, and alpha.
  func unpremultiplied(_ input: Lanes) -> SIMD4<Double>
}

extension ColorRow {
  @inline(__always) var variant: UInt8 { space == .srgb ? 0 : space == .linear ? 1 : 2 }

  @inline(__always) func apply(to input: Lanes, writing output: Lanes) {
    output.write(space.shown(unpremultiplied(input)))
  }

  /// The steps of `shown`, each as a loop of its own over an array for each channel. sRGB has too few to gain by that.
  /// Row by row, `oklab` takes twice as long, and `color` 44% longer.
  @inline(__always) static func runByChannel(_ batch: Batch, in frame: FrameMemory) {
    batch.forEachChunk(of: Self.self, in: frame) { chunk in
      guard chunk[0].space != .srgb else {
        for index in chunk.indices {
          chunk.output(index).write(ColorMixingSpace.Base.srgb.shown(chunk[index].unpremultiplied(chunk.input(index))))
        }
        return
      }
      let (red, green, blue, alpha) = (chunk.scratch(0), chunk.scratch(1), chunk.scratch(2), chunk.scratch(3))
      for index in chunk.indices {
        let color = chunk[index].unpremultiplied(chunk.input(index))
        red[index] = color.x
        green[index] = color.y
        blue[index] = color.z
        alpha[index] = color.w
      }
      if chunk[0].space == .oklab {
        let (fromLab, fromCones) = (ColorMixing.fromLab, ColorMixing.fromCones)
        for index in chunk.indices {
          (red[index], green[index], blue[index]) = fromLab.cubes(of: (red[index], green[index], blue[index]))
        }
        for index in chunk.indices {
          (red[index], green[index], blue[index]) = fromCones.apply(to: (red[index], green[index], blue[index]))
        }
      }
      for run in 0..<4 {
        let channel = chunk.scratch(run)
        for index in chunk.indices { channel[index] = ValueForm.clamp(channel[index], 0, 1) }
        if run < 3 {
          let table = GammaTable.shared
          let inverses = chunk.scratch(4)
          let roots = chunk.scratch(5)
          for index in chunk.indices { (inverses[index], roots[index]) = table.cell(near: channel[index]) }
          for index in chunk.indices {
            channel[index] = GammaTable.encode(channel[index], from: (inverses[index], roots[index]))
          }
        }
        snap(channel, count: chunk.count)
      }
      for index in chunk.indices {
        chunk.output(index).write(SIMD4(red[index], green[index], blue[index], alpha[index]))
      }
    }
  }
}

/// Inlined, this loop does not vectorise.
@inline(never) private func snap(_ channel: Lanes, count: Int) {
  for index in 0..<count { channel[index] = ColorMixing.snapped(channel[index]) }
}

/// From a progress straight to what a colour shows: seven `MixRow`s and a `ShownColorRow` in one. With those
/// instead, `color` takes twice as long.
struct ColorMixRow: ColorRow {
  private let from: FourLanes
  private let to: FourLanes
  private let straightFrom: (Double, Double, Double)
  private let straightTo: (Double, Double, Double)
  fileprivate let space: ColorMixingSpace.Base

  static var stage: RowStage { .route }

  init(of segment: Segment, in store: SegmentStore) {
    from = FourLanes { store.from(segment, $0) }
    to = FourLanes { store.to(segment, $0) }
    straightFrom = (store.from(segment, 4), store.from(segment, 5), store.from(segment, 6))
    straightTo = (store.to(segment, 4), store.to(segment, 5), store.to(segment, 6))
    space = segment.form.space
  }

  @inline(__always) fileprivate func unpremultiplied(_ input: Lanes) -> SIMD4<Double> {
    let progress = input[0]
    @inline(__always) func mix(_ from: SIMD4<Double>, _ to: SIMD4<Double>) -> SIMD4<Double> {
      progress == 1 ? to : from + (to - from) * progress
    }
    return ColorMixing.unpremultiplied(mix(from.vector, to.vector)) {
      mix(SIMD4(straightFrom.0, straightFrom.1, straightFrom.2, 0), SIMD4(straightTo.0, straightTo.1, straightTo.2, 0))
    }
  }

  static func run(_ batch: Batch, in frame: FrameMemory) { runByChannel(batch, in: frame) }
}

/// From a colour's seven lanes to what it shows.
struct ShownColorRow: ColorRow {
  let space: ColorMixingSpace.Base

  static var stage: RowStage { .conversion }

  @inline(__always) fileprivate func unpremultiplied(_ input: Lanes) -> SIMD4<Double> {
    ColorMixing.unpremultiplied(input.four) { SIMD4(input[4], input[5], input[6], 0) }
  }

  static func run(_ batch: Batch, in frame: FrameMemory) { runByChannel(batch, in: frame) }
}
