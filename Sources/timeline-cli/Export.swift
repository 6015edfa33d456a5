import Timeline

/// Writes a table with any number of threads. Each takes the next piece, makes its text, and waits for its turn to
/// write it, so the output is in order and memory is one piece a thread.
struct Export: Sendable {
  private struct Turns {
    var nextToMake = 0
    var nextToWrite = 0
    var working = 0
    var failure: (any Error)?
  }

  private let table: FrameTable
  private let output: OutputFile
  private let console: Console?
  private let turns = Monitor(Turns())

  init(_ table: FrameTable, to output: OutputFile, console: Console?) {
    (self.table, self.output, self.console) = (table, output, console)
  }

  /// With no `jobs`, as many as there are cores and the table's length repays.
  func run(jobs: Int?) throws {
    // A thread must move its cursor over the others' pieces, so shared pieces are large. Alone, small ones stay cached.
    let large = FrameTable.Pieces(of: table, valuesInEach: 1 << 17)
    let count = min(jobs ?? (large.count < 10 ? 1 : min(Threads.coreCount, large.count / 4, 16)), large.count - 2)
    let pieces = count > 1 ? large : FrameTable.Pieces(of: table, valuesInEach: 1 << 14)
    for _ in 1..<max(count, 1) {
      turns.update { $0.working += 1 }
      let started = Threads.start {
        work(on: pieces)
        turns.update { $0.working -= 1 }
      }
      if !started { turns.update { $0.working -= 1 } }
    }
    work(on: pieces)
    if let failure = turns.update(when: { $0.working == 0 }, { $0.failure }) { throw failure }
  }

  private func work(on pieces: FrameTable.Pieces) {
    let writer = FrameWriter(pieces)
    do {
      while let index = turns.update({ take(from: &$0, of: pieces.count) }) {
        try writer.withText(ofPiece: index) { text in
          let mayWrite = turns.update(when: { $0.nextToWrite == index || $0.failure != nil }, { $0.failure == nil })
          guard mayWrite else { return }
          try output.write(text)
          console?.setProgress(progress(rows: pieces.rows(before: index + 1)))
          turns.update { $0.nextToWrite += 1 }
        }
      }
    } catch {
      turns.update { $0.failure = error }
    }
  }

  private func take(from turns: inout Turns, of count: Int) -> Int? {
    guard turns.failure == nil, turns.nextToMake < count else { return nil }
    turns.nextToMake += 1
    return turns.nextToMake - 1
  }

  private func progress(rows: Int) -> String {
    // A hundred times the rows can overflow a 32-bit Int.
    "Sampling: \(Int64(rows) * 100 / Int64(max(table.rowCount, 1)))% (\(rows) of \(table.rowCount) rows)"
  }
}
