/// The kinds of object that have properties, which differ in what their keys mean.
enum LottieOwner {
  case layer, transform, figure, star, paint, modifier, outline, other

  /// The kind of a shape, from its `ty`.
  init(shape: JSONValue) {
    switch shape["ty"]?.nameText {
    case "tr": self = .transform
    case "rc", "el", "rd": self = .figure
    case "sr": self = .star
    case "fl", "st", "gf", "gs": self = .paint
    case "tm", "rp": self = .modifier
    case "sh": self = .outline
    default: self = .other
    }
  }

  /// What columns call the property under a key.
  func name(ofKey key: String) -> String {
    switch (self, key) {
    case (.transform, "p"), (.figure, "p"), (.star, "p"): "position"
    case (.transform, "o"), (.paint, "o"), (.outline, "o"): "opacity"
    case (.transform, "r"), (.transform, "rz"), (.star, "r"): "rotation"
    case (.transform, "s"): "scale"
    case (.transform, "a"): "anchor"
    case (.transform, "rx"): "rotationX"
    case (.transform, "ry"): "rotationY"
    case (.transform, "sk"): "skew"
    case (.transform, "sa"): "skewAxis"
    case (.figure, "s"), (.star, "s"): "size"
    case (.figure, "r"): "radius"
    case (.paint, "s"), (.modifier, "s"): "start"
    case (.paint, "e"), (.modifier, "e"): "end"
    case (.paint, "c"): "color"
    case (.paint, "w"): "width"
    case (.paint, "g"): "gradient"
    case (.modifier, "o"): "offset"
    case (.modifier, "c"): "copies"
    case (.outline, "ks"), (.outline, "pt"): "path"
    case (.layer, "tm"): "timeRemap"
    case (.paint, "d"): "dashes"
    case (.layer, "ef"): "effects"
    // These appear only in warnings.
    case (.transform, "or"): "orientation"
    case (.layer, "t"): "text"
    case (.layer, "sy"): "styles"
    default: String(decoding: key.utf8.map { $0 == UInt8(ascii: "/") ? UInt8(ascii: "_") : $0 }, as: UTF8.self)
    }
  }
}
