// A tab bar whose underline springs to the chosen tab. Press keys quickly: it keeps its velocity.
import Timeline

let titles = ["Inbox", "Drafts", "Sent", "Archive", "Trash"]
let tabWidth = 14

let underline = AnimatedProperty("underline", base: 0.0)
let typed = AnimatedProperty("typed", base: 0)
let isMessageShown = AnimatedProperty("isMessageShown", base: false)
let typing = ItemTransition(typed, active: 0, identity: 24, using: .tween(duration: 0.3))

var terminal = Terminal()
let player = TimelinePlayer(startingAt: terminal.now)
var (selected, message) = (0, "")

@MainActor func choose(_ index: Int) throws {
  selected = min(max(index, 0), titles.count - 1)
  try player.remove(isMessageShown, using: typing)
  let slide = underline.spring(to: Double(selected * tabWidth), using: SpringModel(duration: 0.5, bounce: 0.35))
  try player.play(slide).onCompletion { outcome in
    guard outcome == .finished else { return }
    message = "Arrived at \(titles[selected])"
    _ = try? player.insert(isMessageShown, using: typing)
  }
}

@MainActor func lines() -> [String] {
  let indent = max(Int((player[underline] + 6).rounded()), 0)
  return [
    "      " + titles.map { $0 + String(repeating: " ", count: tabWidth - $0.count) }.joined(),
    String(repeating: " ", count: indent) + String(repeating: "━", count: 7),
    player[isMessageShown] ? "      " + message.prefix(player[typed]) : "",
    "      1-5, h and l choose; s slow motion; r reduced motion; q quits",
  ]
}

terminal.draw(lines(), isFirst: true)
var isQuitting = false
while !isQuitting {
  let key = terminal.key(within: player.isMoving ? .milliseconds(16) : nil)
  player.advance(to: terminal.now)
  switch key {
  case "q": isQuitting = true
  case "h": try choose(selected - 1)
  case "l": try choose(selected + 1)
  case "s": try player.setSpeed(player.speed == 1 ? 0.2 : 1)
  case "r": player.motion = player.motion == .full ? .reduced : .full
  default: if let number = key?.wholeNumberValue { try choose(number - 1) }
  }
  terminal.draw(lines(), isFirst: false)
}
terminal.restore()
