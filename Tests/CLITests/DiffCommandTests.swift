import Foundation
import Testing

struct DiffCommandTests {
  private let scene = #"""
    {"size": [90, 90], "objects": {"a": {}, "b": {}, "c": {"parent": "a", "text": "Hi", "rest": {"anchor": [8, 8]}}},
     "timeline": {"parallel": [{"animate": "c/x", "to": 10, "duration": 1}, {"marker": "m", "at": 0.5}]}}
    """#

  @Test(arguments: [
    (#""parent": "a""#, #""parent": "b""#, #""c/parent": "a" in old, "b" in new"#),
    ("[8, 8]", "[8, 9]", #""c/anchor": [8, 8] in old, [8, 9] in new"#), ("Hi", "Ho", #""c/text""#),
    (#""a": {}, "b": {}"#, #""b": {}, "a": {}"#, "order of objects"), ("[90, 90]", "[90, 91]", "90 by 91"),
    ("0.5", "0.501", #""markers/m": at 0.5 s in old, at 0.501 s in new"#), (#""m""#, #""n""#, "markers/n"),
  ])
  func twoScenesDifferInWhatHasNoColumn(old: String, new: String, report: String) throws {
    let sandbox = try Sandbox()
    try sandbox.write(scene, to: "old")
    try sandbox.write(scene.replacingOccurrences(of: old, with: new), to: "new")
    let outcome = try sandbox.run("timeline-cli diff old new")
    #expect(outcome.status == 1 && outcome.output.contains(report), "\(outcome.output)")
    #expect(try sandbox.run("timeline-cli convert new | timeline-cli diff new -").status == 0)
  }

  @Test func aSceneThatGoesOnMovingAfterItsTableDiffers() throws {
    let sandbox = try Sandbox()
    func status(_ rest: String, _ options: String = "") throws -> Int32 {
      try sandbox.write(
        #"{"timeline": {"sequence": [{"animate": "x", "from": 0, "to": 10, "duration": 1}, \#(rest)]}}"#,
        to: "longer.json")
      return try sandbox.run("timeline-cli sample ramp.json | timeline-cli diff longer.json - \(options)").status
    }
    let later = #"{"pause": 9}, {"animate": "x", "to": 9, "duration": 0.1, "iterations": 2, "direction": "alternate"}"#
    #expect(try [status(later), status(later, "--to 1"), status(#"{"pause": 9}"#)] == [1, 0, 0])
    #expect(try status(#"{"animate": "x", "to": 0, "duration": 1, "iterations": "infinite"}"#) == 1)
    let cut = try sandbox.run("timeline-cli sample ramp.json --to 0.5 | timeline-cli diff - ramp.json")
    #expect(cut.status == 1 && cut.output.contains("give --to here too"))
    let chosen = try sandbox.run("timeline-cli sample ramp.json --times 0.1,0.13,0.7 | timeline-cli diff - ramp.json")
    #expect(chosen.status == 0 && chosen.messages.contains("holds only 0.1 s to 0.7 s"))
  }

  @Test func roundNumbersInATableHideNoChange() throws {
    let sandbox = try Sandbox()
    try sandbox.write("frame,time,x\n0,0,0\n1,1,10.4\n", to: "round.csv")
    try sandbox.write(try sandbox.read("ramp.json").replacingOccurrences(of: "10", with: "10.43"), to: "further.json")
    let outcome = try sandbox.run("timeline-cli diff further.json round.csv")
    #expect(outcome.status == 1 && outcome.messages.contains("add --precision 1"))
    #expect(try sandbox.run("timeline-cli diff further.json round.csv --precision 1").status == 0)
    #expect(
      try sandbox.run("timeline-cli sample further.json --precision 1 | timeline-cli diff further.json -").status == 0)
  }

  @Test(arguments: [
    ("Time (s),X\n0,0\n0.5,5\n1,10", ""), ("time[ms],x (px)\n0,0\n500,5\n1000,10", ""), ("t,x\n0,0\n0.5,5\n1,10", ""),
    ("time;x\nms;px\n0;0\n500;5\n1000;10", ""), ("FRAME,TIME,X\n0,0,0\n1,0.5,5\n2,1,10", "--select x"),
    ("frame,x\n0,0\n1,5\n2,10", "--fps 2"), ("time,x\n-,px\n0,0\n0.5,5\n1,10", ""),
    ("time_ms,x\n(ms),[px]\n0,0\n500,5\n1000,10", ""),
  ])
  func headersAreReadAsPeopleWriteThem(table: String, options: String) throws {
    let sandbox = try Sandbox()
    try sandbox.write(table, to: "same.csv")
    try sandbox.write(table.replacingOccurrences(of: "5\n", with: "6\n"), to: "other.csv")
    #expect(try sandbox.run("timeline-cli diff ramp.json same.csv \(options)").status == 0)
    #expect(
      try sandbox.run("timeline-cli diff ramp.json other.csv \(options)").output.contains(": 5 in ramp.json, 6"))
  }

  @Test(arguments: [
    ("frame,x\n0,0\n1,5", "--fps"), ("time (h),x\n0,0", "not a unit of time"),
    ("time,x\nmin,px\n0,0", "not a unit of time"),
    ("time,x\n0,0\n17,3\n33,6\n50,8\n67,9\n83,10\n100,10", "looks like milliseconds"),
  ])
  func timesThatAreNotClearlySecondsAreNamed(table: String, cause: String) throws {
    let sandbox = try Sandbox()
    try sandbox.write(table, to: "t.csv")
    for command in ["diff ramp.json t.csv", "fit t.csv", "convert t.csv --simplify 1"] {
      let outcome = try sandbox.run("timeline-cli " + command)
      #expect(outcome.status != 0 && outcome.messages.contains(cause), "\(command): \(outcome.messages)")
    }
  }
}
