/// A curve from progress in time to progress in value.
public struct EasingCurve: Hashable, Sendable {}
