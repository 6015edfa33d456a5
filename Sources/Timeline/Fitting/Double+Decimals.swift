extension Double {
  /// The fewest decimals, up to 15, at which rounding moves a number by no more than this.
  package var decimalsToKeep: Int { (0..<15).first { 0.5 / Maths.pow(10, Double($0)) <= self } ?? 15 }

  package func rounded(decimals: Int) -> Double {
    let scale = Maths.pow(10, Double(decimals))
    return abs(self * scale) < 0x1p52 ? (self * scale).rounded() / scale + 0 : self
  }
}
