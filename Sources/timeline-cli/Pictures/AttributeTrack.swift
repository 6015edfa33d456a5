import Timeline

/// The values of one attribute of a drawing, frame by frame.
struct AttributeTrack {
  /// Its element's place in the document.
  let element: Int
  let name: String
  /// Each value, with how many frames in a row have it.
  var runs: [(value: String, count: Int)] = []

  mutating func append(_ value: String, count: Int = 1) {
    if runs.last?.value == value { runs[runs.count - 1].count += count } else { runs.append((value, count)) }
  }
}

extension LoadedScene {
  /// The attributes of the picture that are not the same at all of some times.
  func changingAttributes(at times: [AnimationTime]) -> [AttributeTrack] {
    var tracks: [AttributeTrack] = []
    for time in times {
      guard let drawing = picture(at: time) else { break }
      var (place, track) = (0, 0)
      drawing.forEachElement { element in
        for attribute in element.attributes {
          if track == tracks.count { tracks.append(AttributeTrack(element: place, name: attribute.name)) }
          tracks[track].append(attribute.value)
          track += 1
        }
        place += 1
      }
    }
    return tracks.filter { $0.runs.count > 1 }
  }
}
