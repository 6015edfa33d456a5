import Testing

struct ImportedFileTests {
  /// Writes `model/m.gltf`, whose one weight goes from 0 to 1 in a second, and `keys.bin` outside its folder.
  private func sandbox(uri: String) throws -> Sandbox {
    let sandbox = try Sandbox()
    _ = try sandbox.run(#"mkdir model; printf '\0\0\0\0\0\0\x80\x3f' > keys.bin"#)
    try sandbox.write(
      #"""
      {"asset": {"version": "2.0"}, "nodes": [{"name": "N"}], "buffers": [{"byteLength": 8, "uri": "\#(uri)"}],
       "bufferViews": [{"buffer": 0, "byteLength": 8}],
       "accessors": [{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "max": [1]}],
       "animations": [{"name": "Smile", "samplers": [{"input": 0, "output": 0}],
                       "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]}
      """#, to: "model/m.gltf")
    return sandbox
  }

  private let sample = "timeline-cli sample model/m.gltf --times 0.25"
  private let table = "frame,time,N/weights.0\n0,0.25,0.25\n"

  @Test func aBufferIsFoundBesideItsFileAndIsNeverWrittenOver() throws {
    let sandbox = try sandbox(uri: "my%20keys.bin")
    #expect(try sandbox.run(sample).messages.contains(#"cannot read the buffer "my keys.bin""#))
    #expect(try sandbox.run("cp keys.bin 'model/my keys.bin'; \(sample) --animation Smile").output == table)
    #expect(try sandbox.run("\(sample) -o 'model/my keys.bin'").status != 0)
    #expect(try sandbox.run("cd model; timeline-cli sample m.gltf --times 0.25").output == table)
    #expect(try sandbox.run("cd model; timeline-cli sample - < m.gltf").messages.contains("has no folder"))
  }

  @Test(arguments: ["../keys.bin", "link.bin"]) func aBufferOutsideTheFolderNeedsPermission(uri: String) throws {
    let sandbox = try sandbox(uri: uri)
    let refused = try sandbox.run("ln -s ../keys.bin model/link.bin; \(sample)")
    #expect(refused.status == 1 && refused.messages.contains("--allow-outside-buffers"))
    #expect(try sandbox.run("\(sample) --allow-outside-buffers").output == table)
  }

  @Test func aPipeIsNotTakenForABuffer() throws {
    #expect(try sandbox(uri: "pipe").run("mkfifo model/pipe; \(sample)").messages.contains("not a regular file"))
  }

  @Test func aLottieMarkerIsSampledAtTheFilesOwnRate() throws {
    let sandbox = try Sandbox()
    try sandbox.write(
      #"""
      {"fr": 2, "ip": 0, "op": 8, "markers": [{"cm": "Out", "tm": 6, "dr": 2}],
       "layers": [{"nm": "L", "ip": 0, "op": 8, "ks": {"o": {"k": [{"t": 0, "s": [0]}, {"t": 8, "s": [80]}]}}}]}
      """#, to: "fade.txt")
    #expect(
      try sandbox.run("timeline-cli sample - --animation Out < fade.txt").output
        == "frame,time,L/opacity,L/visible\n0,0.0,60.0,1\n1,0.5,70.0,1\n2,1.0,80.0,1\n")
  }
}
