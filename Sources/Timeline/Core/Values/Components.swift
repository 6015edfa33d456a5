/// The numbers of one value, as users write them. A single number needs no allocation.
@usableFromInline
package struct Components: RandomAccessCollection, Hashable, Sendable {
  private enum Storage: Hashable {
    case one(Double)
    case many([Double])
  }

  private let storage: Storage

  @usableFromInline package init(_ number: Double) { storage = .one(number) }
  @usableFromInline package init(_ numbers: [Double]) {
    storage = numbers.count == 1 ? .one(numbers[0]) : .many(numbers)
  }

  package init(count: Int, component: (Int) -> Double) {
    storage = count == 1 ? .one(component(0)) : .many((0..<count).map(component))
  }

  init(lanes: Lanes) { self.init(count: lanes.count) { lanes[$0] } }

  @usableFromInline package var startIndex: Int { 0 }

  @usableFromInline package var endIndex: Int {
    switch storage {
    case .one: 1
    case .many(let numbers): numbers.count
    }
  }

  @usableFromInline package subscript(index: Int) -> Double {
    switch storage {
    case .one(let number): number
    case .many(let numbers): numbers[index]
    }
  }
}
