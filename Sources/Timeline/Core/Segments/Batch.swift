/// The memory that one frame's batches read and write.
struct FrameMemory {
  /// Clock readings, and the numbers that rows hand on to later rows.
  let registers: Lanes
  /// The caller's columns.
  let output: Lanes
}

/// Where a row writes: a register, or a column of the output.
struct Destination: Equatable {
  var index: Int32
  var isOutput: Bool

  static func register(_ index: Int) -> Destination { Destination(index: Int32(index), isOutput: false) }
  static func column(_ index: Int) -> Destination { Destination(index: Int32(index), isOutput: true) }

  @inline(__always) func advanced(by lanes: Int) -> Destination {
    Destination(index: index &+ Int32(truncatingIfNeeded: lanes), isOutput: isOutput)
  }
}

/// The running rows of one type, with no gaps, so that a frame is a flat loop over them. `Batches` owns its memory.
struct Batch {
  /// The register that a row reads, and the index of its destination.
  struct Wire: Equatable {
    var source: Int32
    var target: Int32
  }

  /// Small enough that a chunk's rows stay in the first-level cache from one of its loops to the next.
  @inline(__always) static var chunkSize: Int { 128 }
  /// How many values a row may hand from one loop over a chunk to the next.
  @inline(__always) static var scratchRuns: Int { 8 }
  /// With fewer rows, setting loops up costs more than vectorising them gains.
  @inline(__always) private static var leastForChunks: Int { 4 }

  let kind: RowKind
  let writesOutput: Bool
  private(set) var count = 0

  private let wordCount: Int
  private let isStoredByField: Bool
  private var capacity = 0
  /// The rows, as 64-bit words. It is the start of the batch's one allocation.
  private var words: UnsafeMutablePointer<UInt64>
  /// What each scalar row subtracts from its input: for a timed row, the clock's reading when its segment begins.
  private var origins: UnsafeMutablePointer<Double>
  private var wires: UnsafeMutablePointer<Wire>
  /// For each chunk, the source that all its rows share, and the first of their targets if those are neighbours.
  /// Either is -1 if there is none, and the source is `unknown` after a change. Without these, `linear` takes 83% longer.
  private var summaries: UnsafeMutablePointer<Wire>
  private var links: UnsafeMutablePointer<ID<RowLink>>

  @inline(__always) private static var unknown: Int32 { -2 }

  init(of kind: RowKind, writesOutput: Bool) {
    self.kind = kind
    self.writesOutput = writesOutput
    wordCount = kind.type.wordCount
    isStoredByField = kind.type.isStoredByField
    capacity = 8
    (words, origins, wires, summaries, links) = Self.allocate(capacity: capacity, wordCount: wordCount)
  }

  func deallocate() { words.deallocate() }

  // MARK: Changing rows

  /// Makes room for a row, which `store` must then fill. `expected` is how many rows there may well come to be.
  @inline(__always) mutating func append(for link: ID<RowLink>, expected: Int) -> Int {
    if count == capacity { grow(expected: expected) }
    links[count] = link
    count &+= 1
    return count &- 1
  }

  @inline(__always) func connect(_ index: Int, to wire: Wire) {
    assert(index < count)
    wires[index] = wire
    summaries[index / Self.chunkSize].source = Self.unknown
  }

  @inline(__always) func store<Element: Row>(_ row: Element, origin: Double, at index: Int) {
    assert(index < count && kind == RowKind(of: row))
    guard Element.isStoredByField else {
      Element.address(at: index, in: words).pointee = row
      return
    }
    origins[index] = Element.stage == .time ? origin : 0
    RowWords(row).scatter(Element.wordCount, to: words + index, stride: capacity)
  }

  @inline(__always) func link(at index: Int) -> ID<RowLink> { links[index] }

  /// `store` for a timed scalar row that is given as words.
  @inline(__always) func store(words new: BufferView<UInt64>, origin: Double, at index: Int) {
    assert(index < count && isStoredByField)
    origins[index] = origin
    for word in Range(from: 0, count: wordCount) { words[word &* capacity &+ index] = new[word] }
  }

  /// Moves the last row into the gap, and returns its link.
  @inline(__always) mutating func remove(at index: Int) -> ID<RowLink> {
    assert(index < count)
    let last = count &- 1
    let rowStride = isStoredByField ? 1 : wordCount
    let wordStride = isStoredByField ? capacity : 1
    for word in 0..<wordCount {
      words[word &* wordStride &+ index &* rowStride] = words[word &* wordStride &+ last &* rowStride]
    }
    if isStoredByField { origins[index] = origins[last] }
    links[index] = links[last]
    connect(index, to: wires[last])
    count = last
    return links[index]
  }

  mutating func removeAll() { count = 0 }

  // MARK: Running rows

  /// Applies rows that are stored whole, one by one.
  @inline(__always) func apply<Element: Row>(_: Element.Type, in frame: FrameMemory) {
    let rows = chunk(of: Element.self, from: 0, count: count, in: frame)
    for index in rows.indices { rows[index].apply(to: rows.input(index), writing: rows.output(index)) }
  }

  /// Has `body` do the work of `apply` for each chunk, unless the rows are few.
  @inline(__always) func forEachChunk<Element: Row>(
    of _: Element.Type, in frame: FrameMemory, _ body: (WholeChunk<Element>) -> Void
  ) {
    guard count >= Self.leastForChunks else { return apply(Element.self, in: frame) }
    for first in stride(from: 0, to: count, by: Self.chunkSize) {
      body(chunk(of: Element.self, from: first, count: min(Self.chunkSize, count &- first), in: frame))
    }
  }

  @inline(__always) func evaluate<Element: ScalarRow>(_: Element.Type, in frame: FrameMemory) {
    guard count < Self.leastForChunks else { return runChunks(of: Element.self, in: frame) }
    let output = writesOutput ? frame.output : frame.registers
    for index in 0..<count {
      let row: Element = RowWords(gathering: Element.wordCount, from: words + index, stride: capacity).row()
      output[Int(wires[index].target)] = row.value(at: frame.registers[Int(wires[index].source)] - origins[index])
    }
  }

  @inline(__always) private func chunk<Element: Row>(
    of _: Element.Type, from first: Int, count: Int, in frame: FrameMemory
  )
    -> WholeChunk<Element>
  {
    WholeChunk(
      count: count, words: words + first &* Element.wordCount, wires: wires + first, registers: frame.registers,
      targets: writesOutput ? frame.output : frame.registers, scratch: scratch)
  }

  @inline(never) private func runChunks<Element: ScalarRow>(of _: Element.Type, in frame: FrameMemory) {
    let output = writesOutput ? frame.output : frame.registers
    // Two runs for gathering and scattering follow the loops' own.
    let gathered = scratch.start + Self.scratchRuns * scratch.stride
    let loose = gathered + scratch.stride
    for first in stride(from: 0, to: count, by: Self.chunkSize) {
      let (size, wires) = (min(Self.chunkSize, count &- first), wires + first)
      let shared = summary(from: first, size: size)
      if shared.source < 0 {
        // The loops subtract from the clock's reading, which is then 0.
        for index in 0..<size { gathered[index] = origins[first &+ index] - frame.registers[Int(wires[index].source)] }
      }
      Element.evaluate(
        Chunk(
          count: size,
          results: shared.target < 0 ? Lanes(start: loose, count: size) : output.advanced(by: Int(shared.target)),
          words: words + first, wordStride: capacity, now: shared.source < 0 ? 0 : frame.registers[Int(shared.source)],
          origins: shared.source < 0 ? gathered : origins + first, scratch: scratch))
      guard shared.target < 0 else { continue }
      for index in 0..<size { output[Int(wires[index].target)] = loose[index] }
    }
  }

  @inline(__always) private func summary(from first: Int, size: Int) -> Wire {
    let chunk = first / Self.chunkSize
    guard summaries[chunk].source == Self.unknown else { return summaries[chunk] }
    let head = wires[first]
    var strays = Wire(source: 0, target: 0)
    for index in 0..<size {
      strays.source |= wires[first &+ index].source ^ head.source
      strays.target |= wires[first &+ index].target ^ (head.target &+ Int32(truncatingIfNeeded: index))
    }
    summaries[chunk] = Wire(
      source: strays.source == 0 ? head.source : -1, target: strays.target == 0 ? head.target : -1)
    return summaries[chunk]
  }

  // MARK: Memory

  @inline(__always) private var scratch: Scratch {
    Scratch(start: origins + capacity, stride: min(capacity, Self.chunkSize))
  }

  private static func allocate(capacity: Int, wordCount: Int) -> (
    UnsafeMutablePointer<UInt64>, UnsafeMutablePointer<Double>, UnsafeMutablePointer<Wire>,
    UnsafeMutablePointer<Wire>, UnsafeMutablePointer<ID<RowLink>>
  ) {
    let (numberCount, chunkCount) = (capacity + (scratchRuns + 2) * min(capacity, chunkSize), capacity / chunkSize + 1)
    var next = UnsafeMutableRawPointer.allocate(
      byteCount: 8 * (wordCount * capacity + numberCount + capacity + chunkCount) + 4 * capacity, alignment: 16)
    func part<Part>(_ count: Int) -> UnsafeMutablePointer<Part> {
      defer { next += count * MemoryLayout<Part>.stride }
      return next.bindMemory(to: Part.self, capacity: count)
    }
    return (part(wordCount * capacity), part(numberCount), part(capacity), part(chunkCount), part(capacity))
  }

  @inline(never) private mutating func grow(expected: Int) {
    let old = self
    capacity = count < expected ? min(16 * count, expected + expected & 1) : 2 * count
    // Fields that are a multiple of 4 KB apart would evict each other from the processor's cache.
    if capacity > 256 { capacity = (capacity + 511) / 512 * 512 + 40 }
    (words, origins, wires, summaries, links) = Self.allocate(capacity: capacity, wordCount: wordCount)
    if isStoredByField {
      for word in 0..<wordCount {
        (words + word * capacity).update(from: old.words + word * old.capacity, count: count)
      }
      origins.update(from: old.origins, count: count)
    } else {
      words.update(from: old.words, count: count * wordCount)
    }
    wires.update(from: old.wires, count: count)
    links.update(from: old.links, count: count)
    summaries.update(repeating: Wire(source: Self.unknown, target: -1), count: capacity / Self.chunkSize + 1)
    old.deallocate()
  }
}
