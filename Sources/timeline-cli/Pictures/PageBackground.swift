import Timeline

/// What lies behind a component, and takes part in its blends.
enum PageBackground: String, CaseIterable {
  case light, dark

  var color: String { self == .light ? "#f2f2f7" : "#000000" }
}

extension Option {
  static let page = Option(
    name: "--page", value: "light|dark", summary: "The background of the picture (light)",
    completion: .words(PageBackground.allCases.map(\.rawValue)))
}

extension Arguments {
  func page() throws -> PageBackground {
    guard let given = self[.page] else { return .light }
    guard let page = PageBackground(rawValue: Spelling.keyword(given)) else {
      throw UsageError("--page: \(given.quoted) is not a background; use light or dark")
    }
    return page
  }
}
