import Timeline

extension SideMenu: ComponentFormat {
  static var name: String { "side-menu" }
  static var summary: String { "A moving highlight, and a colour scheme that grows out of its picker" }
  static var defaults: Parameters { Parameters() }

  static var fields: [Field] {
    [
      Field("items", \.items, "The items' titles"),
      Field("selected", \.selected, "The index that is selected at the start, or none"),
      Field("scheme", \.scheme, "The scheme at the start: light or dark"),
      Field("title", \.title, "The heading above the items"),
      Field("width", \.width, "The menu's width"),
      Field("height", \.height, "The menu's height"),
      Field("top", \.top, "Where the first item begins"),
      Field("padding", \.padding, "The gap on each side of the items"),
      Field("itemHeight", \.itemHeight, "The height of an item"),
      Field("itemSpacing", \.itemSpacing, "The gap between items"),
      Field("picker", \.picker, "The picker's x, y, width and height"),
      Field("highlightColor", \.highlightColor, "The highlight's colour"),
      Field("animation", \.animation, "A spring, or a duration and an easing"),
    ]
  }

  static var actions: [Action] {
    [
      Action("select", "INDEX", "Selects an item, or clears it if it is selected") { .select(try $0.asInteger()) },
      Action("scheme", "\"light\" or \"dark\"", type: "scheme", "Changes the scheme") { .scheme(try Scheme(json: $0)) },
    ]
  }

  /// A fade in, a move, a new scheme, one that is taken back, and a fade out.
  var demonstration: [TimedInput<Input>] {
    let (last, first) = (parameters.items.count - 1, parameters.scheme)
    let other: Scheme = first == .light ? .dark : .light
    return [
      TimedInput(.select(0), at: 0.1), TimedInput(.select(min(3, last)), at: 0.7), TimedInput(.scheme(other), at: 1.4),
      TimedInput(.select(min(1, last)), at: 2.1), TimedInput(.scheme(first), at: 2.8),
      TimedInput(.scheme(other), at: 3), TimedInput(.select(min(1, last)), at: 3.7),
      TimedInput(.scheme(first), at: 4.3),
    ]
  }
}
