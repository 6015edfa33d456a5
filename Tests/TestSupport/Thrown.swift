/// The error that `body` throws; `nil` if it throws none, or one of another type.
///
/// `#expect(throws:)` returns the error only from Swift 6.1 on.
package func thrown<Failure: Error, Result>(_: Failure.Type, by body: () throws -> Result) -> Failure? {
  do {
    _ = try body()
    return nil
  } catch {
    return error as? Failure
  }
}
