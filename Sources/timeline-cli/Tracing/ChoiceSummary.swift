import Timeline

/// Which animations, iterations and segments an evaluation chose at one instant.
struct ChoiceSummary {
  /// Differs if any choice does.
  private var digest = Digest()
  private(set) var validity = Validity()

  /// Of one snapshot for each property that counts.
  init(_ snapshots: [StackSnapshot]) {
    for snapshot in snapshots {
      digest.mix(bits: snapshot.digest.bits)
      validity.limit(to: snapshot.validity)
    }
  }

  /// The first tick at which another choice is made, or `limit`. These are the choices at `start`.
  func firstChange(after start: Int64, before limit: Int64, choices: (Int64) throws -> ChoiceSummary) throws -> Int64 {
    // A validity is exact under plain clocks, a little early under scaled ones, and blind inside a warp.
    var (time, validity, leastStep) = (start, self.validity, Int64(1))
    var (horizon, longestStep) = (start, Ticks.never)
    while time < limit - 1 {
      if time >= horizon {
        let reach = min(validity.ticks, limit - time)
        horizon = time + reach
        longestStep = validity.isVarying ? max(reach / 256, 1) : Ticks.never
      }
      let next = time + min(max(validity.ticks, leastStep), longestStep, limit - 1 - time)
      leastStep = validity.ticks <= leastStep ? min(2 * leastStep, Ticks.far) : 1
      let found = try choices(next)
      guard found.digest == digest else {
        var (same, changed, probe) = (time, next, next - 1)
        while changed - same > 1 {
          if try choices(probe).digest == digest { same = probe } else { changed = probe }
          probe = same + (changed - same) / 2
        }
        return changed
      }
      time = next
      validity = found.validity
    }
    return limit
  }
}
