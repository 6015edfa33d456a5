import Foundation
import Testing

@Suite(.serialized) struct OutputFileTests {
  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.write("old", to: "out.csv")
  }

  private func expectNothingChanged() throws {
    #expect(try sandbox.read("out.csv") == "old")
    #expect(sandbox.fileNames == ["out.csv", "ramp.json"])
  }

  @Test(arguments: [
    (#"{"timeline": {"pause": 1,\#n "dealy": 1}}"#, "ramp.json:2:2: error: unknown key \"dealy\""),
    (#"{"timeline": {"pause": 1, "warp": "eas"}}"#, "ramp.json:1:35: error: unknown easing"),
    (#"{"timeline": {"parallel": [\#n{"id": "a", "pause": 1, "after": ["a"]}]}}"#, "ramp.json:2:1: error: "),
    (#"{"timeline": {"pause": 1"#, "ramp.json:1:25: error: the file ends"),
  ])
  func badInputHasStatus1AndLeavesTheOutputAlone(scene: String, start: String) throws {
    try sandbox.write(scene, to: "ramp.json")
    let outcome = try sandbox.run("timeline-cli sample ramp.json -o out.csv")
    #expect(outcome.status == 1 && outcome.messages.hasPrefix(start), "\(outcome)")
    try expectNothingChanged()
  }

  @Test(arguments: [
    ("ulimit -f 8; timeline-cli sample ramp.json --to 100 -o out.csv", "cannot write \"out.csv\""),
    ("timeline-cli sample ramp.json -o missing/out.csv", "cannot write \"missing/out.csv\""),
    ("timeline-cli sample ramp.json -o .", "cannot write \".\""),
    ("timeline-cli sample missing.json -o out.csv", "missing.json"),
  ])
  func aFailedReadOrWriteHasStatus1AndLeavesNoStrayFile(script: String, cause: String) throws {
    let outcome = try sandbox.run(script)
    #expect(outcome.status == 1 && outcome.messages.contains(cause), "\(outcome)")
    try expectNothingChanged()
  }

  @Test func aSignalLeavesNoStrayFile() throws {
    // A test runner may pass on blocked signals, which Perl can undo and the shell cannot.
    let outcome = try sandbox.run(
      """
      perl -MPOSIX -e 'sigprocmask(SIG_SETMASK, POSIX::SigSet->new); $SIG{INT} = "DEFAULT"; exec @ARGV' \
        timeline-cli sample ramp.json --to 100000 --jobs 1 -o out.csv &
      until compgen -G '.timeline-*' > /dev/null || ! kill -0 $!; do sleep 0.01; done
      kill -INT $!; wait $!
      """)
    #expect(outcome.status == 130)
    try expectNothingChanged()
  }

  @Test func aClosedPipeEndsTheRunQuietly() throws {
    let outcome = try sandbox.run("set -o pipefail; timeline-cli sample ramp.json --to 1e6 --jobs 2 | head -n 1")
    #expect(outcome.status == 0 && outcome.output == "frame,time,x\n" && outcome.messages.isEmpty)
  }

  @Test(arguments: [
    "ramp.json -o ./ramp.json", "ramp.json -o link", "- -o ramp.json < ramp.json", "ramp.json >> ramp.json",
  ])
  func theInputIsNeverOverwritten(arguments: String) throws {
    let before = try sandbox.read("ramp.json")
    let outcome = try sandbox.run("ln -s ramp.json link; timeline-cli sample \(arguments)")
    #expect(outcome.status == 2 && outcome.messages.contains("is also the input"))
    #expect(try sandbox.read("ramp.json") == before)
  }

  @Test func linksAreFollowedAndPermissionsKept() throws {
    let outcome = try sandbox.run(
      """
      set -e
      chmod 640 out.csv; mkdir links; ln -s ../out.csv links/old; ln -s ../new links/new.ndjson
      for link in links/*; do timeline-cli sample ramp.json --times 1 -o $link; test -L $link; done
      ls -l out.csv | cut -c 1-10; cat out.csv new
      """)
    #expect(outcome.lines == ["-rw-r-----", "frame,time,x", "0,1.0,10.0", #"{"frame":0,"time":1.0,"x":10.0}"#])
  }

  @Test func pipesAndDescriptorsAreWrittenDirectly() throws {
    let outcome = try sandbox.run(
      """
      mkfifo pipe; timeline-cli sample ramp.json --times 1 -o pipe & cat pipe; wait; test -p pipe
      timeline-cli sample ramp.json --times 0 -o /dev/stdout >> out.csv; cat out.csv
      """)
    #expect(outcome.lines == ["frame,time,x", "0,1.0,10.0", "oldframe,time,x", "0,0.0,0.0"])
  }

  @Test func anEndingThatPromisesAnotherFormatIsWarnedOf() throws {
    let sandbox = try Sandbox()
    #expect(try sandbox.run("timeline-cli sample ramp.json -o a.XLSX").messages.contains("but will hold CSV"))
    #expect(try sandbox.run("timeline-cli plot ramp.json -o a.png").messages.contains("but will hold SVG"))
    #expect(
      try sandbox.run("timeline-cli sample ramp.json -o a.txt; timeline-cli preview ramp.json -o a.htm").messages == "")
  }

  @Test func olderFramesInTheFolderAreWarnedOf() throws {
    let (sandbox, render) = (try Sandbox(), "timeline-cli render shimmer --fps 2 -o frames --to")
    #expect(try sandbox.run("\(render) 2; \(render) 2").messages == "")
    #expect(try sandbox.run("\(render) 1").messages.contains("2 older frames, from frame-00003.svg on"))
  }

  #if os(Linux)
    @Test func aFilesNameNeedNotBeUTF8() throws {
      let script =
        #"n=$'caf\xe9'; mkdir "$n"; cp ramp.json "$n/$n"; timeline-cli sample "$n/$n" --times 1 -o "$n/$n.csv"; cat "$n/$n.csv"; rm -r "$n""#
      #expect(try Sandbox().run(script).output == "frame,time,x\n0,1.0,10.0\n")
    }
  #endif
}
