/// Numbers that no evaluation may trap or hang on.
let awkwardNumbers: [Double] = [.nan, .infinity, -.infinity, 0, -1, 1, .leastNonzeroMagnitude, 1e-200, 1e300, -1e300]
