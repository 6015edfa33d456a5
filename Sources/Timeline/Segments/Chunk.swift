/// Up to `Batch.chunkSize` scalar rows, and room for their values. It is valid only during the call that it is given to.
struct Chunk<Element: ScalarRow> {
  let count: Int
  let results: UnsafeMutablePointer<Double>
  let words: UnsafeMutablePointer<UInt64>
  let wordStride: Int
  let now: Double
  let origins: UnsafeMutablePointer<Double>
  let scratch: UnsafeMutablePointer<Double>
  let scratchStride: Int

  @inline(__always) var indices: Range<Int> { Range(uncheckedBounds: (0, count)) }

  /// Only the fields that a loop uses are loaded.
  @inline(__always) subscript(index: Int) -> Element {
    Words(gathering: Element.wordCount, from: words + index, stride: wordStride).row()
  }

  @inline(__always) func input(_ index: Int) -> Double { now - origins[index] }

  /// Room for a value of up to eight bytes for each row, to hand from one loop to the next.
  @inline(__always) func scratch<Value: BitwiseCopyable>(_ run: Int, of _: Value.Type = Double.self)
    -> UnsafeMutablePointer<Value>
  {
    assert(run < Batch.scratchRuns && MemoryLayout<Value>.stride <= 8)
    return UnsafeMutableRawPointer(scratch + run &* scratchStride).bindMemory(to: Value.self, capacity: count)
  }
}

/// Up to `Batch.chunkSize` rows that are stored whole. It is valid only during the call that it is given to.
struct WholeChunk<Element: Row> {
  let count: Int
  let words: UnsafeMutablePointer<UInt64>
  let wires: UnsafeMutablePointer<Batch.Wire>
  let registers: UnsafeMutablePointer<Double>
  let targets: UnsafeMutablePointer<Double>
  let scratch: UnsafeMutablePointer<Double>
  let scratchStride: Int

  @inline(__always) var indices: Range<Int> { Range(uncheckedBounds: (0, count)) }

  @inline(__always) subscript(index: Int) -> Element {
    unsafeAddress { UnsafePointer(Element.address(at: index, in: words)) }
    nonmutating unsafeMutableAddress { Element.address(at: index, in: words) }
  }

  @inline(__always) func input(_ index: Int) -> UnsafePointer<Double> {
    UnsafePointer(registers + Int(wires[index].source))
  }

  @inline(__always) func output(_ index: Int) -> UnsafeMutablePointer<Double> { targets + Int(wires[index].target) }

  /// Room for a number for each row, to hand from one loop to the next.
  @inline(__always) func scratch(_ run: Int) -> UnsafeMutablePointer<Double> {
    assert(run < Batch.scratchRuns)
    return scratch + run &* scratchStride
  }
}

extension Row {
  /// Among rows that are stored whole.
  @inline(__always) static func address(at index: Int, in words: UnsafeMutablePointer<UInt64>) -> UnsafeMutablePointer<
    Self
  > {
    UnsafeMutableRawPointer(words + index &* wordCount).assumingMemoryBound(to: Self.self)
  }
}

/// A scalar row as up to eight words, so that a batch can keep each in an array of its own while the row's code uses
/// its fields by name. Once inlined, nothing is left of it but the loads and stores.
struct Words {
  private var words: (UInt64, UInt64, UInt64, UInt64, UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0, 0, 0, 0, 0)

  @inline(__always) init<Element: Row>(_ row: Element) {
    withUnsafeMutableBytes(of: &words) { $0.storeBytes(of: row, as: Element.self) }
  }

  @inline(__always) init(gathering count: Int, from start: UnsafeMutablePointer<UInt64>, stride: Int) {
    @inline(__always) func word(_ index: Int) -> UInt64 { index < count ? start[index &* stride] : 0 }
    words = (word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7))
  }

  @inline(__always) func row<Element: Row>() -> Element {
    withUnsafeBytes(of: words) { $0.loadUnaligned(as: Element.self) }
  }

  func append(_ count: Int, to array: inout [UInt64]) {
    withUnsafeBytes(of: words) { bytes in
      for index in 0..<count { array.append(bytes.load(fromByteOffset: 8 &* index, as: UInt64.self)) }
    }
  }

  @inline(__always) func scatter(_ count: Int, to start: UnsafeMutablePointer<UInt64>, stride: Int) {
    withUnsafeBytes(of: words) { bytes in
      for index in 0..<count { start[index &* stride] = bytes.load(fromByteOffset: 8 &* index, as: UInt64.self) }
    }
  }
}
