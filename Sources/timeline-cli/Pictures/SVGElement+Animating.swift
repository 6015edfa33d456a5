import Timeline

extension SVGElement {
  /// The picture with SMIL elements that show one frame after another, for ever. It plays where scripts do not, as in an
  /// `img`. `frames` gives each frame's start as a share of `seconds`.
  func animated(by tracks: [AttributeTrack], frames: [Double], seconds: Double) -> SVGElement {
    func player(_ name: String, for track: AttributeTrack) -> SVGElement {
      let starts = track.runs.dropLast().reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.count) }
      return SVGElement(
        name,
        [
          "attributeName": track.name, "dur": seconds.decimalText(places: 6) + "s", "repeatCount": "indefinite",
          "calcMode": "discrete", "values": track.runs.map(\.value).joined(separator: ";"),
          "keyTimes": starts.map { frames[$0].decimalText(places: String(frames.count).count + 1) }.joined(
            separator: ";"),
        ])
    }
    let players = Dictionary(grouping: tracks, by: \.element).mapValues { tracks in
      tracks.flatMap { track in
        guard track.name == "transform" else { return [player("animate", for: track)] }
        return track.transformParts.enumerated().map { index, part in
          var element = player("animateTransform", for: part.track)
          element.add(["type": part.type, "additive": index == 0 ? "replace" : "sum"])
          return element
        }
      }
    }
    var (copy, place) = (self, 0)
    copy.add(players, from: &place)
    return copy
  }

  private mutating func add(_ players: [Int: [SVGElement]], from place: inout Int) {
    let own = players[place] ?? []
    place += 1
    for child in children.indices { children[child].add(players, from: &place) }
    children += own
  }
}

extension AttributeTrack {
  /// SMIL cannot animate a matrix, but it can a translation, a rotation, a skew and a scale that multiply to one.
  fileprivate var transformParts: [(type: String, track: AttributeTrack)] {
    var parts = ["translate", "rotate", "skewX", "scale"].map {
      (type: $0, track: AttributeTrack(element: element, name: name))
    }
    for (value, count) in runs {
      let given = value.split { "() ".contains($0) }.dropFirst().compactMap { Double($0) }
      let matrix = given.count == 6 ? given : [1, 0, 0, 1] + given
      let angle = Maths.atan2(matrix[1], matrix[0])
      let (cosine, sine) = (Maths.cos(angle), Maths.sin(angle))
      let (slant, height) = (matrix[2] * cosine + matrix[3] * sine, matrix[3] * cosine - matrix[2] * sine)
      let skew = height == 0 ? 0 : Maths.atan2(slant / height, 1)
      let numbers = [
        [matrix[4], matrix[5]], [angle * 180 / .pi], [skew * 180 / .pi],
        [matrix[0] * cosine + matrix[1] * sine, height],
      ]
      for (index, places) in [2, 2, 2, 4].enumerated() {
        parts[index].track.append(
          numbers[index].map { $0.decimalText(places: places) }.joined(separator: " "), count: count)
      }
    }
    return parts.filter { $0.type == "translate" || $0.track.runs.map(\.value) != [$0.type == "scale" ? "1 1" : "0"] }
  }
}
