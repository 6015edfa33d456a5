import Timeline

extension ComponentFormat {
  /// The component with its defaults, then the `parameters` of a file, then settings.
  init(_ file: JSONValue?, settings: [ParameterSetting]) throws {
    var parameters = Self.defaults
    let (fields, written) = (Self.fields, file?["parameters"])
    if let written {
      try Self.parameterShape.forEach(in: written) { key, value in
        try naming(key) { try fields.first { $0.key.key == key }?.read(value, &parameters) }
      }
    }
    for setting in settings {
      guard let field = fields.first(where: { $0.name == setting.name }) else {
        let names = fields.map(\.name)
        let remedy =
          Spelling.nearest(to: setting.name, among: names).map { "did you mean \"\($0)\"?" }
          ?? "use one of \(names.joined(separator: ", "))"
        throw SettingError(description: "\(Self.name) has no parameter \(setting.name.quoted); \(remedy)")
      }
      do {
        try naming(field.key.key) { try field.apply(setting.text, to: &parameters) }
      } catch let error as TimelineError {
        throw SettingError(description: error.message)
      }
    }
    do {
      try self.init(parameters)
    } catch let error as ParameterError {
      guard let file, !settings.contains(where: { $0.name == error.parameter }) else {
        throw SettingError(description: error.description)
      }
      let place = written?.members.first { $0.key.string == error.parameter }?.value
      throw (place ?? written ?? file).error(error.description)
    }
  }
}

/// Runs a reader of a key's value, and puts the key's name in its error.
func naming<Result>(_ key: FileKey, _ read: () throws -> Result) throws -> Result {
  do {
    return try read()
  } catch let error as TimelineError {
    throw TimelineError("\"\(key.rawValue)\": \(error.message)", at: error.location)
  }
}

extension ParameterField {
  /// Shells make quotes tiresome, so only what opens with a bracket, brace or quote is JSON. The rest is text, which
  /// the readers take for numbers, times and colours as well.
  fileprivate func apply(_ text: String, to parameters: inout Parameters) throws {
    let opening = text.trimmingSpaces.first
    let isJSON = isList ? opening == "[" : opening == "\"" || (opening == "{" && key.type != String.schemaType)
    let json = isJSON ? text : try (isList ? items(in: text).json : text.json).text()
    try SourceText(Array(json.utf8), fileName: name).withJSON { try read($0, &parameters) }
  }

  /// Splits at commas, but not at those of `rgb(0, 0, 0)`.
  private func items(in text: String) -> [String] {
    var depth = 0
    let pieces = text.split(omittingEmptySubsequences: false) { character in
      depth = max(depth + (character == "(" ? 1 : character == ")" ? -1 : 0), 0)
      return character == "," && depth == 0
    }
    return text.trimmingSpaces.isEmpty ? [] : pieces.map { String($0).trimmingSpaces }
  }
}
