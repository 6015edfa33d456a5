/// An array whose first element needs no allocation.
struct ShortList<Element>: RandomAccessCollection, MutableCollection {
  private var head: Element?
  private var tail: [Element] = []

  init() {}

  init(only element: Element) { head = element }

  init(_ elements: [Element]) {
    head = elements.first
    tail = Array(elements.dropFirst())
  }

  @inline(__always) var startIndex: Int { 0 }
  @inline(__always) var endIndex: Int { head == nil ? 0 : 1 &+ tail.count }

  @inline(__always) subscript(index: Int) -> Element {
    get { if index == 0, let head { head } else { tail[index - 1] } }
    set { if index == 0 { head = newValue } else { tail[index - 1] = newValue } }
  }
}
