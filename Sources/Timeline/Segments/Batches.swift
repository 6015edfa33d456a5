/// Where one row is kept. The rows of one owner are a linked list.
struct RowLink {
  var batch = ID<Batch>(0)
  var row: Int32 = 0
  /// A copy, so that replacing a row touches only its fields.
  var wire = Batch.Wire(source: -1, target: -1)
  @Packed var next: ID<RowLink>? = nil
}

/// The rows of one owner, and the registers that they hand numbers through.
struct RowList {
  @Packed var first: ID<RowLink>? = nil
  var scratch = RegisterBlock()
}

/// Neighbouring registers that an owner keeps from one use to the next.
struct RegisterBlock {
  var first: Int32 = 0
  var count: Int32 = 0
}

/// All of a cursor's rows, by type, and the numbers that no row writes.
struct Batches: ~Copyable {
  var registers = Buffer<Double>()
  /// A value for each column, which is shown unless a row writes it.
  private(set) var stills = Buffer<Double>()

  /// For each column, where in its batch the last row to write it was.
  private var columnRows = Buffer<Int32>()
  private var batches = Buffer<Batch>()
  /// In order of stage.
  private var order = Buffer<ID<Batch>>()
  private var links = Pool<RowLink>()

  deinit {
    for index in batches.indices { batches[index].deallocate() }
  }

  @inline(__always) func run(into output: UnsafeMutablePointer<Double>) {
    let frame = Frame(registers: registers.elements.baseAddress.unsafelyUnwrapped, output: output)
    for position in order.indices where batches[order[position]].count > 0 {
      batches[order[position]].type.run(batches[order[position]], in: frame)
    }
  }

  mutating func addColumns(_ count: Int) {
    stills.append(0, count: count)
    columnRows.append(0, count: count)
  }

  @inline(__always) func row(writing column: Int) -> Int { Int(columnRows[column]) }

  /// The batch of some rows that write columns, if there is one. Valid until a row is added.
  @inline(__always) func outputBatch(of type: ObjectIdentifier, _ variant: UInt8) -> Batch? {
    for index in batches.indices where batches[index].holds(type, variant, writesOutput: true) { return batches[index] }
    return nil
  }

  /// Forgets every row and register. Lists and blocks must not be used again.
  mutating func removeAll() {
    for index in batches.indices { batches[index].removeAll() }
    links.removeAll()
    links.reserve(stills.count)
    registers.truncate()
  }

  /// Gives a block at least `count` registers. One that is too small is abandoned, so it at least doubles.
  @inline(__always) mutating func reserve(_ count: Int, in block: inout RegisterBlock) {
    guard count > block.count else { return }
    block = RegisterBlock(first: Int32(registers.count), count: max(Int32(count), 2 * block.count))
    registers.append(0, count: Int(block.count))
  }

  /// Where a number that no row writes is kept. Valid until more registers are reserved.
  @inline(__always) func constants(at place: Destination) -> UnsafeMutablePointer<Double> {
    (place.isOutput ? stills.elements : registers.elements).baseAddress.unsafelyUnwrapped + Int(place.index)
  }

  /// Puts a row in the place of the one after `previous` in a list, or adds it to the end. Returns its link.
  @inline(__always) mutating func put<Element: Row>(
    _ row: Element, reading source: Int32, from origin: Double, writing target: Destination, in list: inout RowList,
    after previous: ID<RowLink>?
  ) -> ID<RowLink> {
    var id = link(after: previous, in: list)
    if id.map({ !batches[links[$0].batch].holds(row, writesOutput: target.isOutput) }) ?? true {
      id = makeRoom(in: batch(for: row, writesOutput: target.isOutput), replacing: id, in: &list, after: previous)
    }
    let (link, wire) = (links[id.unsafelyUnwrapped], Batch.Wire(source: source, target: target.index))
    if link.wire != wire {
      links[id.unsafelyUnwrapped].wire = wire
      batches[link.batch].connect(Int(link.row), to: wire)
      if target.isOutput { columnRows[Int(target.index)] = link.row }
    }
    batches[link.batch].store(row, origin: origin, at: Int(link.row))
    return id.unsafelyUnwrapped
  }

  /// Removes the rows of a list that come after `last`; all of them for `nil`.
  @inline(__always) mutating func removeRows(after last: ID<RowLink>?, in list: inout RowList) {
    guard let first = link(after: last, in: list) else { return }
    if let last { links[last].next = nil } else { list.first = nil }
    removeRows(from: first)
  }

  /// Reads what replacing a list's first row will, and returns any number made from it.
  @inline(__always) func touch(_ list: RowList) -> Int64 { list.first.map { Int64(links[$0].row) } ?? 0 }

  @inline(__always) private func link(after previous: ID<RowLink>?, in list: RowList) -> ID<RowLink>? {
    if let previous { links[previous].next } else { list.first }
  }

  @inline(never) private mutating func makeRoom(
    in batch: ID<Batch>, replacing old: ID<RowLink>?, in list: inout RowList, after previous: ID<RowLink>?
  ) -> ID<RowLink> {
    let id = old ?? links.take(orAdd: RowLink())
    if let old { vacate(old) } else if let previous { links[previous].next = id } else { list.first = id }
    let row = batches[batch].append(for: id, expected: stills.count)
    links[id] = RowLink(batch: batch, row: Int32(truncatingIfNeeded: row), next: old == nil ? nil : links[id].next)
    return id
  }

  @inline(never) private mutating func removeRows(from first: ID<RowLink>) {
    var next: ID<RowLink>? = first
    while let id = next {
      vacate(id)
      next = links[id].next
      links.release(id)
    }
  }

  @inline(__always) private mutating func vacate(_ id: ID<RowLink>) {
    let link = links[id]
    let moved = batches[link.batch].remove(at: Int(link.row))
    links[moved].row = link.row
    if moved != id, batches[link.batch].writesOutput { columnRows[Int(links[moved].wire.target)] = link.row }
  }

  @inline(__always) private mutating func batch<Element: Row>(for row: Element, writesOutput: Bool) -> ID<Batch> {
    for index in batches.indices where batches[index].holds(row, writesOutput: writesOutput) { return ID(index) }
    return add(Batch(for: row, writesOutput: writesOutput))
  }

  @inline(never) private mutating func add(_ batch: Batch) -> ID<Batch> {
    let id = ID<Batch>(batches.count)
    batches.append(batch)
    var position = order.count
    order.append(id)
    while position > 0, batches[order[position - 1]].type.stage > batch.type.stage {
      order[position] = order[position - 1]
      position -= 1
    }
    order[position] = id
    return id
  }
}

extension Batch {
  @inline(__always) fileprivate func holds<Element: Row>(_ row: Element, writesOutput: Bool) -> Bool {
    holds(ObjectIdentifier(Element.self), row.variant, writesOutput: writesOutput)
  }

  @inline(__always) fileprivate func holds(_ type: ObjectIdentifier, _ variant: UInt8, writesOutput: Bool) -> Bool {
    ObjectIdentifier(self.type) == type && self.variant == variant && self.writesOutput == writesOutput
  }
}
