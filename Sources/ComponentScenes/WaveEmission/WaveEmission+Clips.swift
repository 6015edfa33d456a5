import Timeline

// Properties belong to an age, not to a wave. So each one repeats a single period's slice of a wave's life, and an
// emission of any length is a fixed number of loops.
extension WaveEmission {
  func emission(fromColor firstColor: Int) -> Clip {
    let (period, colors) = (parameters.period, parameters.colors)
    let cycle = (0...colors.count).map { Keyframe(colors[(firstColor + $0) % colors.count], at: period * $0) }
    return Clip.parallel {
      closingPhase.set(to: 0)
      closingWidth.set(to: 0)
      for (age, wave) in waves.enumerated() {
        wave.clearing
        Clip.parallel {
          Clip.parallel {
            for (property, from, to) in courses(of: wave) {
              property.tween(from: from, to: to, duration: parameters.crossing, easing: .easeIn).delay(-(period * age))
            }
          }
          .duration(period).repeated(.infinity)
          wave.color.keyframes(cycle, interpolation: .hold).repeated(.infinity)
          wave.isVisible.set(to: true)
        }
        .delay(period * age)
      }
    }
  }

  /// - Parameters:
  ///   - waveCount: How many waves have left since the start.
  ///   - newestAge: How long ago the last of them left.
  ///   - firstColor: The index of the first one's colour.
  /// - Returns: The rest of each wave's life, under the closing wave.
  func closing(waveCount: Int64, newestAge: AnimationTime, firstColor: Int) -> Clip {
    let (period, crossing, colors) = (parameters.period, parameters.crossing, parameters.colors)
    return Clip.parallel {
      closingPhase.keyframes(life(from: 0, to: 1, droppedAt: crossing))
      closingWidth.keyframes(life(from: 0, to: parameters.side + parameters.lead, droppedAt: crossing))
      for (index, wave) in waves.enumerated() {
        let age = newestAge + period * index
        // A wave goes when the next has finished, and the newest when the closing wave has.
        let remaining = index == 0 ? crossing : crossing + period - age
        if index < waveCount && remaining != .zero {
          let color = colors[Int((Int64(firstColor - index) + waveCount - 1) % Int64(colors.count))]
          for (property, from, to) in courses(of: wave) {
            property.keyframes(life(from: from, to: to, droppedAt: age + remaining)).delay(-age)
          }
          wave.color.keyframes(
            [Keyframe(color, at: 0), Keyframe(wave.color.base, at: remaining)], interpolation: .hold)
          wave.isVisible.keyframes([Keyframe(true, at: 0), Keyframe(false, at: remaining)], interpolation: .hold)
        } else {
          wave.clearing
        }
      }
    }
  }

  private func courses(of wave: Wave) -> [(property: AnimatedProperty<Double>, from: Double, to: Double)] {
    [(wave.phase, 0, 1), (wave.width, 2 * parameters.lead, 2 * parameters.lead + parameters.side)]
  }

  private func life(from: Double, to: Double, droppedAt end: AnimationTime) -> [Keyframe<Double>] {
    [
      Keyframe(from, at: 0, easing: .easeIn), Keyframe(to, at: parameters.crossing, interpolation: .hold),
      Keyframe(0, at: end),
    ]
  }
}

extension WaveEmission.Wave {
  fileprivate var clearing: [Clip] {
    [phase.set(to: 0), width.set(to: 0), color.set(to: color.base), isVisible.set(to: false)]
  }
}
