/// Why packed bytes cannot be unpacked.
enum PackingFault: Error {
  case truncated
  case damaged(String)
  /// The output would pass the size that was allowed for it.
  case tooLarge
}

/// Unpacks one DEFLATE stream, as RFC 1951 defines it, in time proportional to its input and output.
struct Inflater {
  private(set) var output: [UInt8]
  private let input: ArraySlice<UInt8>
  private let limit: Int
  /// Where this stream's output begins.
  private let start: Int
  private var position: Int
  /// Bits that have been taken from the input but not used, the next one lowest.
  private var bits: UInt64 = 0
  private var bitCount = 0

  /// The stream is appended to `output`, which may come to `limit` bytes.
  init(_ input: ArraySlice<UInt8>, after output: consuming [UInt8] = [], limit: Int) {
    self.input = input
    self.limit = limit
    position = input.startIndex
    start = output.count
    self.output = output
  }

  /// Returns the index of the first byte after the stream.
  mutating func run() throws(PackingFault) -> Int {
    var isLast = false
    while !isLast {
      isLast = try take(1) == 1
      switch try take(2) {
      case 0: try copyStoredBlock()
      case 1: try expandBlock(literals: .fixedLiterals, distances: .fixedDistances)
      case 2:
        let (literals, distances) = try readCodes()
        try expandBlock(literals: literals, distances: distances)
      default: throw .damaged("a block is of no known type")
      }
    }
    return position - bitCount / 8
  }

  private mutating func copyStoredBlock() throws(PackingFault) {
    _ = try take(bitCount % 8)
    let length = try take(16)
    guard try take(16) == length ^ 0xFFFF else { throw .damaged("a block's two lengths disagree") }
    position -= bitCount / 8
    bits = 0
    bitCount = 0
    guard length <= input.endIndex - position else { throw .truncated }
    guard length <= limit - output.count else { throw .tooLarge }
    output += input[position..<position + length]
    position += length
  }

  private mutating func readCodes() throws(PackingFault) -> (literals: PrefixCode, distances: PrefixCode) {
    let (literalCount, distanceCount, listedCount) = (try take(5) + 257, try take(5) + 1, try take(4) + 4)
    var listed = [UInt8](repeating: 0, count: 19)
    for symbol in [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15].prefix(listedCount) {
      listed[symbol] = UInt8(try take(3))
    }
    guard let code = PrefixCode(lengths: listed[...]) else { throw Self.badCode }
    var lengths: [UInt8] = []
    while lengths.count < literalCount + distanceCount {
      switch try symbol(in: code) {
      case 16:
        guard let last = lengths.last else { throw Self.badCode }
        lengths += repeatElement(last, count: 3 + (try take(2)))
      case 17: lengths += repeatElement(0, count: 3 + (try take(3)))
      case 18: lengths += repeatElement(0, count: 11 + (try take(7)))
      case let length: lengths.append(UInt8(length))
      }
    }
    guard lengths.count == literalCount + distanceCount, let literals = PrefixCode(lengths: lengths[..<literalCount]),
      let distances = PrefixCode(lengths: lengths[literalCount...])
    else { throw Self.badCode }
    return (literals, distances)
  }

  private mutating func expandBlock(literals: PrefixCode, distances: PrefixCode) throws(PackingFault) {
    while case let symbol = try symbol(in: literals), symbol != 256 {
      guard output.count < limit else { throw .tooLarge }
      guard symbol > 256 else {
        output.append(UInt8(truncatingIfNeeded: symbol))
        continue
      }
      guard symbol <= 285 else { throw Self.badCode }
      let length = symbol == 285 ? 258 : 3 + (try number(symbol - 257, groupBits: 2))
      let distanceSymbol = try self.symbol(in: distances)
      guard distanceSymbol < 30 else { throw Self.badCode }
      let distance = 1 + (try number(distanceSymbol, groupBits: 1))
      guard distance <= output.count - start else { throw .damaged("it copies from before its own start") }
      guard length <= limit - output.count else { throw .tooLarge }
      // A copy may overlap what it writes.
      for index in output.count - distance..<output.count - distance + length { output.append(output[index]) }
    }
  }

  /// Lengths and distances are coded alike: after the first two groups of symbols, each group has one more extra bit.
  @inline(__always) private mutating func number(_ symbol: Int, groupBits: Int) throws(PackingFault) -> Int {
    let (groupSize, extraBits) = (1 << groupBits, symbol >> groupBits - 1)
    return extraBits <= 0 ? symbol : (groupSize + symbol % groupSize) << extraBits + (try take(extraBits))
  }

  @inline(__always) private mutating func symbol(in code: PrefixCode) throws(PackingFault) -> Int {
    refill()
    guard let (symbol, length) = code.decode(bits) else {
      throw bitCount < PrefixCode.longest ? .truncated : Self.badCode
    }
    _ = try take(length)
    return symbol
  }

  /// Up to sixteen bits.
  @inline(__always) private mutating func take(_ count: Int) throws(PackingFault) -> Int {
    if bitCount < count { refill() }
    guard bitCount >= count else { throw .truncated }
    defer {
      bits &>>= UInt64(count)
      bitCount -= count
    }
    return Int(bits & (1 &<< UInt64(count) - 1))
  }

  @inline(__always) private mutating func refill() {
    while bitCount <= 24, position < input.endIndex {
      bits |= UInt64(input[position]) &<< UInt64(bitCount)
      bitCount += 8
      position += 1
    }
  }

  private static var badCode: PackingFault { .damaged("its compression codes are not valid") }
}

/// A canonical Huffman code. It is quick to make, since a stream may have a new one every few bytes.
private struct PrefixCode {
  static var longest: Int { 15 }

  /// How many codes there are of each length.
  private var counts = [Int](repeating: 0, count: longest + 1)
  /// In order of their codes.
  private var symbols: [UInt16]

  /// `nil` if there are more codes than their lengths allow. A length of 0 is for a symbol that is not used.
  init?(lengths: ArraySlice<UInt8>) {
    for length in lengths where length > 0 { counts[Int(length)] += 1 }
    var (places, unused) = ([0], 1)
    for length in 1...Self.longest {
      places.append(places[length - 1] + counts[length - 1])
      unused = 2 * unused - counts[length]
      guard unused >= 0 else { return nil }
    }
    symbols = Array(repeating: 0, count: lengths.count)
    for (symbol, length) in lengths.enumerated() where length > 0 {
      symbols[places[Int(length)]] = UInt16(symbol)
      places[Int(length)] += 1
    }
  }

  /// The symbol that some bits begin with, the first of them lowest, and how many it takes.
  @inline(__always) func decode(_ bits: UInt64) -> (symbol: Int, length: Int)? {
    // `rank` is the place, among the codes of the present length and then the beginnings of longer ones, of the bits so far.
    var (rank, shorter) = (0, 0)
    for length in 1...Self.longest {
      rank = 2 &* rank &+ Int(bits &>> UInt64(length &- 1) & 1)
      if rank < counts[length] { return (Int(symbols[shorter &+ rank]), length) }
      rank &-= counts[length]
      shorter &+= counts[length]
    }
    return nil
  }

  static let fixedLiterals = PrefixCode(runs: [(144, 8), (112, 9), (24, 7), (8, 8)])
  static let fixedDistances = PrefixCode(runs: [(32, 5)])

  private init(runs: [(count: Int, length: Int)]) {
    let lengths = runs.flatMap { repeatElement($0.length, count: $0.count) }
    for length in lengths { counts[length] += 1 }
    symbols = lengths.indices.sorted { (lengths[$0], $0) < (lengths[$1], $1) }.map(UInt16.init)
  }
}
