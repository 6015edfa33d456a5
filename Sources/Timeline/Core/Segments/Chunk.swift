/// Up to `Batch.chunkSize` scalar rows, and room for their values. It is valid only during the call that it is given to.
struct Chunk<Element: ScalarRow> {
  let count: Int
  let results: Lanes
  let words: UnsafeMutablePointer<UInt64>
  let wordStride: Int
  let now: Double
  let origins: UnsafeMutablePointer<Double>
  let scratch: Scratch

  @inline(__always) var indices: Range<Int> { Range(from: 0, count: count) }

  /// Only the fields that a loop uses are loaded.
  @inline(__always) subscript(index: Int) -> Element {
    RowWords(gathering: Element.wordCount, from: words + index, stride: wordStride).row()
  }

  @inline(__always) func input(_ index: Int) -> Double { now - origins[index] }
}

/// Up to `Batch.chunkSize` rows that are stored whole. It is valid only during the call that it is given to.
struct WholeChunk<Element: Row> {
  let count: Int
  let words: UnsafeMutablePointer<UInt64>
  let wires: UnsafeMutablePointer<Batch.Wire>
  let registers: Lanes
  let targets: Lanes
  let scratch: Scratch

  @inline(__always) var indices: Range<Int> { Range(from: 0, count: count) }

  @inline(__always) subscript(index: Int) -> Element {
    unsafeAddress { UnsafePointer(Element.address(at: index, in: words)) }
    nonmutating unsafeMutableAddress { Element.address(at: index, in: words) }
  }

  @inline(__always) func input(_ index: Int) -> Lanes { registers.advanced(by: Int(wires[index].source)) }

  @inline(__always) func output(_ index: Int) -> Lanes { targets.advanced(by: Int(wires[index].target)) }
}

/// Room for what one loop over a chunk hands to the next.
struct Scratch {
  let start: UnsafeMutablePointer<Double>
  let stride: Int

  /// One of `Batch.scratchRuns` arrays, with a value of up to eight bytes for each row.
  @inline(__always) func callAsFunction<Value: BitwiseCopyable>(_ run: Int, of _: Value.Type = Double.self)
    -> BufferView<Value>
  {
    assert(run < Batch.scratchRuns && MemoryLayout<Value>.stride <= 8)
    let memory = UnsafeMutableRawPointer(start + run &* stride).bindMemory(to: Value.self, capacity: stride)
    return BufferView(start: memory, count: stride)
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
struct RowWords {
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

  @inline(__always) subscript(index: Int) -> UInt64 {
    withUnsafeBytes(of: words) { $0.load(fromByteOffset: 8 &* index, as: UInt64.self) }
  }

  @inline(__always) func scatter(_ count: Int, to start: UnsafeMutablePointer<UInt64>, stride: Int) {
    for index in 0..<count { start[index &* stride] = self[index] }
  }
}
