#if canImport(CoreGraphics)
  import CoreGraphics

  extension CGFloat: VectorAnimatable {
    /// ``ValueKind/number``.
    public static var valueKind: ValueKind { .number }

    /// Visits the number as a `Double`.
    public mutating func updateComponents(_ update: (inout Double) -> Void) {
      var number = Double(self)
      update(&number)
      self = CGFloat(number)
    }
  }

  extension CGPoint: VectorAnimatable {
    /// ``ValueKind/point``.
    public static var valueKind: ValueKind { .point }

    /// Visits `x`, `y`.
    public mutating func updateComponents(_ update: (inout Double) -> Void) {
      x.updateComponents(update)
      y.updateComponents(update)
    }
  }

  extension CGSize: VectorAnimatable {
    /// ``ValueKind/size``.
    public static var valueKind: ValueKind { .size }

    /// Visits `width`, `height`.
    public mutating func updateComponents(_ update: (inout Double) -> Void) {
      width.updateComponents(update)
      height.updateComponents(update)
    }
  }

  extension CGRect: VectorAnimatable {
    /// ``ValueKind/rect``.
    public static var valueKind: ValueKind { .rect }

    /// Visits the origin, then the size.
    public mutating func updateComponents(_ update: (inout Double) -> Void) {
      origin.updateComponents(update)
      size.updateComponents(update)
    }
  }

  extension CGVector: VectorAnimatable {
    /// ``ValueKind/point``.
    public static var valueKind: ValueKind { .point }

    /// Visits `dx`, `dy`.
    public mutating func updateComponents(_ update: (inout Double) -> Void) {
      dx.updateComponents(update)
      dy.updateComponents(update)
    }
  }
#endif
