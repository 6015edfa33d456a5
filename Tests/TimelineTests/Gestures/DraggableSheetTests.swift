import Testing
import Timeline

@testable import DraggableSheet

@Suite struct DraggableSheetTests {
  @Test func aSheetIsFlickedCaughtStretchedAndLetGo() throws {
    let player = TimelinePlayer()
    var tops: [Double] = []
    let sheet = DraggableSheet(on: player, height: 800, detents: [100, 400, 700]) { tops.append($0) }
    func frames(_ count: Int, _ each: (Double) throws -> Void = { _ in }) throws {
      for frame in 1...count {
        player.advance(to: player.time + 0.01)
        try each(Double(frame))
        player.advance(to: player.time)
      }
    }

    sheet.grab(at: 720, time: player.time)
    try frames(10) { try sheet.drag(to: 720 - 5 * $0, time: player.time) }
    try sheet.lift(at: player.time)
    #expect(tops.last == 650 && sheet.destination == 400)

    try frames(5)
    let caught = tops[tops.count - 1]
    sheet.grab(at: 0, time: player.time)
    try frames(30) { _ in try sheet.drag(to: -caught, time: player.time) }
    #expect(caught < 650 && abs(tops[tops.count - 1] - (100 - 51.462)) < 1e-3)

    try sheet.lift(at: player.time)
    try frames(200)
    #expect(tops.last == 100 && abs(tops[tops.count - 2] - 100) < 0.15 && !player.isMoving)
  }
}
