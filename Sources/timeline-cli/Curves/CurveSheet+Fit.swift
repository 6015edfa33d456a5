import Timeline

extension CurveSheet {
  /// What `curve` says of the fitted curve, and then what only the recording tells.
  init(_ fit: MotionFit) throws {
    let tolerance = FitTolerance.standard.amount
    if let spring = fit.spring {
      try self.init(spring, tolerance: tolerance)
    } else if let decay = fit.decay {
      try self.init(decay, tolerance: tolerance)
    } else {
      try self.init(fit.easing ?? .linear, duration: fit.duration, tolerance: tolerance)
    }
    let start = fit.start.roundTripSeconds ?? fit.start.seconds
    var found: [(label: String, lines: [String])] = [
      ("start", ["\(start.decimalText()) s"]),
      ("values", ["from \(fit.from.decimalText()) to \(fit.to.decimalText())"]),
    ]
    if fit.velocity != 0 {
      let caveat = fit.spring == nil ? "" : "; the length, overshoot and code here are for a start from rest"
      found.append(("velocity", ["\(fit.velocity.decimalText()) a second at the start\(caveat)"]))
    }
    let ignored =
      fit.ignoredCount == 0 ? "" : ", without \(counted(fit.ignoredCount, "row")) taken for dropped frames or glitches"
    found.append(
      ("error", ["\(fit.error.digits(3)) root mean square and \(fit.largestError.digits(3)) at most\(ignored)"]))
    if !fit.alternatives.isEmpty {
      let lines = fit.alternatives.map {
        "\($0.curveText), off by \($0.error.digits(3)); see it with --model \($0.model)"
      }
      found.append(("fits as well", lines))
    }
    facts += found
    let numbers: KeyValuePairs = [
      "start": start, "from": fit.from, "to": fit.to, "velocity": fit.velocity, "error": fit.error,
      "largestError": fit.largestError, "ignoredRows": Double(fit.ignoredCount),
    ]
    fields += numbers.map { ($0.key, .number($0.value)) }
    let alternatives: [JSONTree] = fit.alternatives.map {
      ["model": .string($0.model.rawValue), "curve": .string($0.curveText), "error": .number($0.error)]
    }
    fields += [("model", .string(fit.model.rawValue)), ("alternatives", .array(alternatives))]
  }
}

extension MotionFit {
  fileprivate var curveText: String {
    spring?.description ?? decay?.description ?? "\(easing ?? .linear) over \(duration)"
  }
}
