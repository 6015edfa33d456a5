/// One key or value of a parsed file, in eight bytes. A container is followed by its contents, keys before values.
struct JSONToken {
  enum Tag: UInt8 {
    case null, yes, no, number, string, escapedString, array, object
  }

  /// Where it begins in the source.
  let offset: UInt32
  private let packed: UInt32

  init(_ tag: Tag, offset: Int, payload: Int = 0) {
    self.offset = UInt32(truncatingIfNeeded: offset)
    packed = UInt32(truncatingIfNeeded: payload) << 3 | UInt32(tag.rawValue)
  }

  /// Eight cases fill the three bits, and `init(rawValue:)` would cost a call.
  @inline(__always) var tag: Tag { unsafeBitCast(UInt8(truncatingIfNeeded: packed & 7), to: Tag.self) }
  var isContainer: Bool { packed & 6 == 6 }
  /// A number's or plain string's length, an escaped string's place in `unescaped`, or the index past a container.
  var payload: Int { Int(packed >> 3) }
}

/// The tokens of a file. Numbers and strings stay in the source until they are asked for.
struct JSONTape {
  let source: SourceText
  let text: UnsafeBufferPointer<UInt8>
  var tokens = GrowingBuffer<JSONToken>()
  /// Strings that had escapes, each after four bytes of length.
  var unescaped = GrowingBuffer<UInt8>()

  /// The index of the token after the value at `index` and all that it holds.
  @inline(__always) func next(after index: Int) -> Int {
    let token = tokens[index]
    return token.isContainer ? token.payload : index &+ 1
  }

  /// The decoded bytes of a string or the written ones of a number; nothing for other tokens.
  @inline(__always) func bytes(at index: Int) -> UnsafeBufferPointer<UInt8> {
    let token = tokens[index]
    let place = text.baseAddress.unsafelyUnwrapped + Int(token.offset)
    switch token.tag {
    case .string: return UnsafeBufferPointer(start: place + 1, count: token.payload)
    case .number: return UnsafeBufferPointer(start: place, count: token.payload)
    case .escapedString:
      let header = unescaped.start + token.payload
      return UnsafeBufferPointer(start: header + 4, count: Int(UnsafeRawPointer(header).loadUnaligned(as: UInt32.self)))
    default: return UnsafeBufferPointer(start: place, count: 0)
    }
  }
}

/// An array of plain values with no reference counts or uniqueness checks. Its owner calls `deallocate`.
struct GrowingBuffer<Element: BitwiseCopyable> {
  private(set) var start = UnsafeMutablePointer<Element>.allocate(capacity: 64)
  private(set) var count = 0
  private var capacity = 64

  @inline(__always) subscript(index: Int) -> Element {
    get { start[index] }
    nonmutating set { start[index] = newValue }
  }

  @inline(__always) mutating func append(_ element: Element) {
    if count == capacity { reserve(2 * capacity) }
    start[count] = element
    count &+= 1
  }

  @inline(never) mutating func reserve(_ wanted: Int) {
    guard wanted > capacity else { return }
    let larger = UnsafeMutablePointer<Element>.allocate(capacity: wanted)
    larger.moveInitialize(from: start, count: count)
    start.deallocate()
    (start, capacity) = (larger, wanted)
  }

  func deallocate() { start.deallocate() }
}

extension UnsafeBufferPointer<UInt8> {
  /// For keys, which are too short to repay a call to `memcmp`.
  @inline(__always) func hasSameBytes(as other: Self) -> Bool {
    guard count == other.count else { return false }
    for index in 0..<count where self[index] != other[index] { return false }
    return true
  }
}
