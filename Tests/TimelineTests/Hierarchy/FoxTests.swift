import Foundation
import Testing
import Timeline

/// Poses of a public model that three.js recorded. They are used if they lie beside the checkout.
@Suite(.enabled(if: FileManager.default.fileExists(atPath: recordedPoses.path))) struct FoxTests {
  private struct Record: Decodable {
    struct Part: Decodable {
      let animation: String
      let time: Double
      let weight: Double
    }

    struct Joint: Decodable {
      let joint: Int
      let position: [Double]
      let skinning: [Double]
    }

    struct Pose: Decodable {
      let clips: [Part]
      let joints: [String: Joint]
    }

    let file: String
    let tolerance: [String: Double]
    let poses: [Pose]
  }

  @Test func aSamplerAPlayerAndACrowdAllGiveTheRecordedPoses() throws {
    let record = try JSONDecoder().decode(Record.self, from: Data(contentsOf: recordedPoses))
    let model = try Data(contentsOf: recordedPoses.deletingLastPathComponent().appendingPathComponent(record.file))
    let (far, near) = (try #require(record.tolerance["translation"]), try #require(record.tolerance["other"]))
    #expect(record.poses.contains { $0.clips.count == 2 })
    for recorded in record.poses {
      let files = try recorded.clips.map {
        try AnimationFile(model, animation: $0.animation, options: .init(includesSkins: true))
      }
      let (tree, skin, player) = (try ObjectTree(files[0].timeline), files[0].skins[0], TimelinePlayer())
      var (clips, layers) = ([Clip](), [PoseLayer]())
      for (index, (file, part)) in zip(files, recorded.clips).enumerated() {
        let (weight, time) = (index == 0 ? 1 : part.weight, AnimationTime.seconds(part.time))
        clips.append(file.timeline.root.weight(weight).delay(-time))
        try player.playLayer(file.timeline, weight: weight).clip.seek(to: time)
        layers.append(PoseLayer(try PoseClip(file.timeline, for: tree), at: time, weight: weight))
      }
      var (poses, matrices) = ([WorldPose(tree), WorldPose(tree)], [[Float](), [], []])
      try AnimationTimeline(root: .parallel(clips)).compile().sample(at: 0, into: &poses[0])
      player.sample(into: &poses[1])
      for index in 0..<2 { try poses[index].writeMatrices(for: skin, into: &matrices[index]) }
      try PoseMixer(tree).writeMatrices(of: layers, for: skin, into: &matrices[2])

      for (name, joint) in recorded.joints {
        #expect(tree.objects[skin.joints[joint.joint]].name == name)
        for position in poses.compactMap({ $0[name]?.position }) {
          expectNumbers([position.x, position.y, position.z], joint.position, within: far)
        }
        for numbers in matrices.map({ $0[(16 * joint.joint)...].prefix(16).map(Double.init) }) {
          expectNumbers(Array(numbers[..<12]), Array(joint.skinning[..<12]), within: near)
          expectNumbers(Array(numbers[12...]), Array(joint.skinning[12...]), within: far)
        }
      }
    }
  }
}

private let recordedPoses = RepositoryFiles.root.appendingPathComponent("../shared/cases/fox.json").standardized
