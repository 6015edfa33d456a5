import Foundation

/// Files of the repository, found from this one's path.
package enum RepositoryFiles {
  package static let root = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized

  package static func bytes(_ path: String) throws -> [UInt8] {
    Array(try Data(contentsOf: root.appendingPathComponent(path)))
  }

  package static func text(_ path: String) throws -> String { String(decoding: try bytes(path), as: UTF8.self) }

  /// A page's Swift snippets, without their imports, and whether the calling file holds each, white space aside.
  package static func snippets(of page: String, in file: String = #filePath) throws -> [(
    text: String, isCompiled: Bool
  )] {
    func code(_ text: String) -> String {
      text.split(separator: "\n").filter { !$0.hasPrefix("import ") }.joined().filter { !$0.isWhitespace }
    }
    let compiled = code(try String(contentsOfFile: file, encoding: .utf8))
    return try text(page).components(separatedBy: "```swift").dropFirst().map {
      let snippet = $0.components(separatedBy: "```")[0]
      return (snippet, compiled.contains(code(snippet)))
    }
  }
}
