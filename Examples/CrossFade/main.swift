// Fades from one animation of a glTF file to another, and prints where each joint is, ten times a second.
// swift run cross-fade Examples/imports/arm.gltf Swing Wave
import Foundation
import Timeline

let arguments = CommandLine.arguments
guard arguments.count == 4, let data = FileManager.default.contents(atPath: arguments[1]) else {
  FileHandle.standardError.write(Data("usage: cross-fade GLTF-FILE FIRST-ANIMATION SECOND-ANIMATION\n".utf8))
  exit(2)
}
do {
  let clips = try arguments[2...].map { try AnimationFile(data, animation: $0).timeline.repeated(.infinity) }
  let player = TimelinePlayer()
  var pose = try WorldPose(clips[0])
  try player.play(clips[0])
  for step in 0...15 {
    player.advance(to: .milliseconds(100) * step)
    if step == 5 { try player.crossFade(to: clips[1], duration: 0.5) }
    player.sample(into: &pose)
    for joint in pose.tree.objects {
      guard let place = pose[joint.name]?.position else { continue }
      print(String(format: "%.1f s %9.3f %9.3f %9.3f ", player.time.seconds, place.x, place.y, place.z), joint.name)
    }
  }
} catch {
  FileHandle.standardError.write(Data("\(error)\n".utf8))
  exit(1)
}
