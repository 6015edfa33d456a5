/// Where one row is kept. The rows of one owner are a linked list.
struct RowLink {
  var batch = ID<Batch>(0)
  var row: Int32 = 0
  /// A copy, so that replacing a row touches only its fields.
  var wire = Batch.Wire(source: -1, target: -1)
  @Packed var next: ID<RowLink>? = nil
  @Packed var slot: ID<RowSlot>? = nil
}

/// The batch and index of a lane's row, so that `ReplacementRows` can go straight to it.
struct RowSlot {
  @Packed var batch: ID<Batch>? = nil
  var row: Int32 = 0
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
  private(set) var stillValues = Buffer<Double>()

  private var slots = Buffer<RowSlot>()
  private var batches = Buffer<Batch>()
  /// In order of stage.
  private var order = Buffer<ID<Batch>>()
  private var links = Pool<RowLink>()

  deinit {
    for index in batches.indices { batches[index].deallocate() }
  }

  @inline(__always) func run(into output: Lanes) {
    let frame = FrameMemory(registers: registers.elements, output: output)
    for position in order.indices where batches[order[position]].count > 0 {
      batches[order[position]].kind.type.run(batches[order[position]], in: frame)
    }
  }

  mutating func addColumns(_ count: Int) { stillValues.append(0, count: count) }

  /// Forgets every row and register. Lists and blocks must not be used again.
  mutating func removeAll(slotCount: Int) {
    slots.truncate()
    slots.append(RowSlot(), count: slotCount)
    for index in batches.indices { batches[index].removeAll() }
    links.removeAll()
    links.reserve(stillValues.count)
    registers.truncate()
  }

  /// Gives a block at least `count` registers. One that is too small is abandoned, so it at least doubles.
  @inline(__always) mutating func reserve(_ count: Int, in block: inout RegisterBlock) {
    guard count > block.count else { return }
    block = RegisterBlock(first: Int32(registers.count), count: max(Int32(count), 2 * block.count))
    registers.append(0, count: Int(block.count))
  }

  /// Where a number that no row writes is kept. Valid until more registers are reserved.
  @inline(__always) func constants(at place: Destination) -> Lanes {
    (place.isOutput ? stillValues.elements : registers.elements).advanced(by: Int(place.index))
  }

  /// Puts a row in the place of the one after `previous` in a list, or adds it to the end. Returns its link.
  @inline(__always) mutating func put<Element: Row>(
    _ row: Element, reading source: Int32, from origin: Double, writing target: Destination, in list: inout RowList,
    after previous: ID<RowLink>?, slot: ID<RowSlot>?
  ) -> ID<RowLink> {
    let (old, kind) = (link(after: previous, in: list), RowKind(of: row))
    let id =
      if let old, batches[links[old].batch].holds(kind, writesOutput: target.isOutput) { old } else {
        makeRoom(in: batch(of: kind, writesOutput: target.isOutput), replacing: old, in: &list, after: previous)
      }
    let (link, wire) = (links[id], Batch.Wire(source: source, target: target.index))
    if link.wire != wire {
      links[id].wire = wire
      batches[link.batch].connect(Int(link.row), to: wire)
    }
    if link.slot != slot { give(slot, to: id) }
    batches[link.batch].store(row, origin: origin, at: Int(link.row))
    return id
  }

  /// Puts a timed scalar row in the place of a slot's row, if it has one.
  @inline(__always) mutating func replace(
    _ slot: ID<RowSlot>, by kind: RowKind, words: BufferView<UInt64>, from origin: Double
  ) {
    guard let old = slots[slot].batch else { return }
    if batches[old].kind != kind { move(batches[old].link(at: Int(slots[slot].row)), toBatchOf: kind) }
    batches[slots[slot].batch ?? old].store(words: words, origin: origin, at: Int(slots[slot].row))
  }

  /// Removes the rows of a list that come after `last`; all of them for `nil`.
  @inline(__always) mutating func removeRows(after last: ID<RowLink>?, in list: inout RowList) {
    guard let first = link(after: last, in: list) else { return }
    if let last { links[last].next = nil } else { list.first = nil }
    removeRows(from: first)
  }

  /// The index of a list's first row in its batch.
  @inline(__always) func firstRow(of list: RowList) -> Int32? { list.first.map { links[$0].row } }

  @inline(__always) private func link(after previous: ID<RowLink>?, in list: RowList) -> ID<RowLink>? {
    if let previous { links[previous].next } else { list.first }
  }

  @inline(never) private mutating func makeRoom(
    in batch: ID<Batch>, replacing old: ID<RowLink>?, in list: inout RowList, after previous: ID<RowLink>?
  ) -> ID<RowLink> {
    let id = old ?? links.take(orAdd: RowLink())
    if let old { vacate(old) } else if let previous { links[previous].next = id } else { list.first = id }
    let row = batches[batch].append(for: id, expected: stillValues.count)
    links[id] = RowLink(batch: batch, row: Int32(truncatingIfNeeded: row), next: old == nil ? nil : links[id].next)
    return id
  }

  @inline(never) private mutating func move(_ id: ID<RowLink>, toBatchOf kind: RowKind) {
    var link = links[id]
    vacate(id)
    link.batch = batch(of: kind, writesOutput: batches[link.batch].writesOutput)
    link.row = Int32(truncatingIfNeeded: batches[link.batch].append(for: id, expected: stillValues.count))
    batches[link.batch].connect(Int(link.row), to: link.wire)
    links[id] = link
    if let slot = link.slot { slots[slot] = RowSlot(batch: link.batch, row: link.row) }
  }

  /// Another row may still have the slot, if an animation has moved to another layer.
  @inline(__always) private mutating func give(_ slot: ID<RowSlot>?, to id: ID<RowLink>) {
    if let old = links[id].slot { slots[old].batch = nil }
    links[id].slot = slot
    guard let slot else { return }
    if let batch = slots[slot].batch { links[batches[batch].link(at: Int(slots[slot].row))].slot = nil }
    slots[slot] = RowSlot(batch: links[id].batch, row: links[id].row)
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
    if let slot = links[moved].slot { slots[slot].row = link.row }
    if let slot = link.slot { slots[slot].batch = nil }
  }

  @inline(__always) private mutating func batch(of kind: RowKind, writesOutput: Bool) -> ID<Batch> {
    for index in batches.indices where batches[index].holds(kind, writesOutput: writesOutput) { return ID(index) }
    return add(Batch(of: kind, writesOutput: writesOutput))
  }

  @inline(never) private mutating func add(_ batch: Batch) -> ID<Batch> {
    let id = ID<Batch>(batches.count)
    batches.append(batch)
    order.append(id)
    order.elements.update(from: order.elements.sorted { batches[$0].kind.type.stage < batches[$1].kind.type.stage })
    return id
  }
}

extension Batch {
  @inline(__always) fileprivate func holds(_ kind: RowKind, writesOutput: Bool) -> Bool {
    self.kind == kind && self.writesOutput == writesOutput
  }
}
