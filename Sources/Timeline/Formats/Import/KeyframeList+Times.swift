// An imported list has at least one key, and a time on each.
extension KeyframeList {
  init(times: [AnimationTime], values: [Double], _ interpolation: KeyframeInterpolation) {
    self.init(keys: times.map { Key(position: .time($0)) }, values: values, interpolation: interpolation)
  }

  var firstTime: AnimationTime { keys[0].time }
  var lastTime: AnimationTime { keys[keys.count - 1].time }

  consuming func shifted(by offset: AnimationTime) -> KeyframeList {
    for index in keys.indices { keys[index].position = .time(keys[index].time + offset) }
    return self
  }
}

extension KeyframeList.Key {
  var time: AnimationTime { if case .time(let time) = position { time } else { .zero } }
}
