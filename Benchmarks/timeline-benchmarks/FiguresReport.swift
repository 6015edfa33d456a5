import Foundation

/// Named sizes or ratios, from a workload that has no values to check.
struct FiguresReport: Report {
  let figures: [(name: String, value: Double)]

  var faults: [String] { [] }

  var summary: String { figures.map { "\($0.name) \(String(format: "%.2f", $0.value))" }.joined(separator: "  ") }

  func json(includingReference: Bool) -> String {
    "{\(figures.map { "\"\($0.name)\": \($0.value.isFinite ? "\($0.value)" : "null")" }.joined(separator: ", "))}"
  }
}
