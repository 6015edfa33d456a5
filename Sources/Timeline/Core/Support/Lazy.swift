#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#elseif canImport(Android)
  import Android
#endif

/// A value that is made the first time that any thread asks for it. Each read takes a lock, about 10 ns.
///
/// The lock is POSIX's, since the standard library's needs iOS 18. Where there is none, the value is made at once.
package final class Lazy<Value: Sendable>: @unchecked Sendable {
  #if canImport(Darwin) || canImport(Glibc) || canImport(Musl) || canImport(Android)
    private let lock = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    private let make: @Sendable () -> Value
    private var made: Value?

    package init(_ make: @escaping @Sendable () -> Value) {
      self.make = make
      pthread_mutex_init(lock, nil)
    }

    deinit {
      pthread_mutex_destroy(lock)
      lock.deallocate()
    }

    package var value: Value {
      pthread_mutex_lock(lock)
      defer { pthread_mutex_unlock(lock) }
      if let made { return made }
      let value = make()
      made = value
      return value
    }
  #else
    package let value: Value

    package init(_ make: @escaping @Sendable () -> Value) { value = make() }
  #endif
}
