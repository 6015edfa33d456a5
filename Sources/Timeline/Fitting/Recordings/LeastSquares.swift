/// Small dense problems of least squares.
enum LeastSquares {
  /// The multiples of some columns whose sum is nearest to `target`. `damping` holds them back towards zero.
  static func solve(_ columns: [[Double]], for target: [Double], damping: Double = 1e-12) -> [Double] {
    var rows = columns.map { column in columns.map { dot(column, $0) } + [dot(column, target)] }
    for index in rows.indices { rows[index][index] += damping * rows[index][index] + 1e-18 }
    // The matrix is positive definite, so elimination needs no pivoting.
    for pivot in rows.indices {
      for row in rows.indices where row != pivot {
        let factor = rows[row][pivot] / rows[pivot][pivot]
        for column in pivot...rows.count { rows[row][column] -= factor * rows[pivot][column] }
      }
    }
    return rows.indices.map { rows[$0][rows.count] / rows[$0][$0] }
  }

  /// The parameters near `start` with the least sum of squared residuals, by the method of Levenberg and Marquardt.
  /// They should be of a size near 1.
  static func minimize(from start: [Double], residuals: ([Double]) -> [Double]) -> (parameters: [Double], sum: Double) {
    var (parameters, current, damping) = (start, residuals(start), 1e-3)
    var sum = dot(current, current)
    for _ in 0..<60 {
      let slopes = parameters.indices.map { index in
        var moved = parameters
        moved[index] += 1e-5
        return zip(current, residuals(moved)).map { ($0 - $1) / 1e-5 }
      }
      let before = sum
      while sum == before, damping < 1e6 {
        let tried = zip(parameters, solve(slopes, for: current, damping: damping)).map { $0 + min(max($1, -1), 1) }
        let found = residuals(tried)
        if dot(found, found) < sum {
          parameters = tried
          current = found
          sum = dot(found, found)
        }
        damping = sum < before ? max(damping / 10, 1e-9) : damping * 10
      }
      guard sum < before * (1 - 1e-5) else { break }
    }
    return (parameters, sum)
  }

  static func dot(_ left: [Double], _ right: [Double]) -> Double {
    var sum = 0.0
    for index in left.indices { sum += left[index] * right[index] }
    return sum
  }
}
