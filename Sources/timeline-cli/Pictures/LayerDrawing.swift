import ComponentScenes
import Timeline

/// Turns layers into SVG. Trees of one structure give the same elements, ids and attribute names, whatever their values.
struct LayerDrawing {
  /// Room around the component for shadows and overshoot.
  private static let margin = 16.0

  private var definitions: [SVGElement] = []

  /// The page's rectangle has the id `layer-page`; each layer is a group whose `data-layer` is its name.
  static func picture(of root: DrawnLayer, size: AnimatedSize, on page: PageBackground) -> SVGElement {
    var drawing = LayerDrawing()
    let content = drawing.group(for: root)
    let (width, height) = ((size.width + 2 * margin).svg, (size.height + 2 * margin).svg)
    let corner = (-margin).svg
    return SVGElement(
      "svg",
      [
        "xmlns": "http://www.w3.org/2000/svg", "width": width, "height": height,
        "viewBox": "\(corner) \(corner) \(width) \(height)",
        "font-family": SVGElement.fontFamily,
      ],
      children: [
        SVGElement("defs", children: drawing.definitions),
        SVGElement(
          "rect", ["id": "layer-page", "x": corner, "y": corner, "width": width, "height": height, "fill": page.color]),
        content,
      ])
  }

  private mutating func group(for layer: DrawnLayer) -> SVGElement {
    let frame = layer.frame
    let transform =
      layer.isMirrored
      ? "matrix(-1 0 0 1 \((frame.x + frame.width).svg) \(frame.y.svg))" : "translate(\(frame.x.svg) \(frame.y.svg))"
    var group = SVGElement("g", ["data-layer": layer.name, "transform": transform, "opacity": layer.opacity.svg])
    if let mask = layer.mask { group.add(["clip-path": clip(to: mask)]) }
    if layer.blendMode != .normal { group.add(["style": "mix-blend-mode:\(layer.blendMode)"]) }
    if let fill = layer.fill {
      // The filter draws the fill too, so that a translucent one is not drawn twice.
      var shape = Self.element(for: layer.shape)
      add(fill, as: "fill", in: frame, to: &shape)
      if layer.shadow != nil || layer.innerShadow != nil { shape.add(["filter": define(Self.filter(for: layer))]) }
      group.children.append(shape)
    }
    if let stroke = layer.stroke {
      var shape = Self.element(for: layer.shape)
      shape.add(["fill": "none", "stroke-width": stroke.width.svg])
      add(stroke.paint, as: "stroke", in: frame, to: &shape)
      group.children.append(shape)
    }
    if let text = layer.text { group.children.append(element(for: text, in: frame)) }
    for sublayer in layer.sublayers { group.children.append(self.group(for: sublayer)) }
    return group
  }

  /// Returns a reference to the definition.
  private mutating func define(_ element: SVGElement) -> String {
    let id = "layer-\(definitions.count)"
    definitions.append(element)
    definitions[definitions.count - 1].add(["id": id])
    return "url(#\(id))"
  }

  private mutating func clip(to shape: LayerShape) -> String {
    define(SVGElement("clipPath", children: [Self.element(for: shape)]))
  }

  private mutating func element(for text: LayerText, in frame: AnimatedRect) -> SVGElement {
    let bounds = AnimatedRect(x: 0, y: 0, width: frame.width, height: frame.height)
    // Not every viewer knows dominant-baseline; capitals are about 0.7 of the size high.
    let baseline = frame.height / 2 + 0.35 * text.size
    var element = SVGElement(
      "text",
      [
        "x": (text.isCentered ? frame.width / 2 : 0).svg, "y": baseline.svg, "font-size": text.size.svg,
        "font-weight": "\(text.weight)", "text-anchor": text.isCentered ? "middle" : "start",
        "clip-path": clip(to: .rect(bounds, cornerRadius: 0)),
      ], text: text.string)
    add(.color(text.color), as: "fill", in: frame, to: &element)
    return element
  }

  private mutating func add(_ paint: LayerPaint, as role: String, in frame: AnimatedRect, to element: inout SVGElement)
  {
    switch paint {
    case .color(let color): element.add([role: color.svg, role + "-opacity": color.alpha.svg])
    case .gradient(let gradient): element.add([role: define(Self.element(for: gradient, in: frame))])
    }
  }

  /// SVG clamps stops to its line, so the line is stretched from the first stop to the last.
  private static func element(for gradient: LayerGradient, in frame: AnimatedRect) -> SVGElement {
    let first = gradient.stops.first?.location ?? 0
    let length = max((gradient.stops.last?.location ?? 1) - first, 1e-3)
    let start = gradient.start.vectorInterpolated(to: gradient.end, progress: first)
    let end = gradient.start.vectorInterpolated(to: gradient.end, progress: first + length)
    return SVGElement(
      "linearGradient",
      [
        "gradientUnits": "userSpaceOnUse", "x1": (start.x * frame.width).svg, "y1": (start.y * frame.height).svg,
        "x2": (end.x * frame.width).svg, "y2": (end.y * frame.height).svg,
      ],
      children: gradient.stops.map {
        SVGElement(
          "stop",
          [
            "offset": (($0.location - first) / length).svg, "stop-color": $0.color.svg,
            "stop-opacity": $0.color.alpha.svg,
          ]
        )
      })
  }

  private static func element(for shape: LayerShape) -> SVGElement {
    switch shape {
    case .rect(let rect, let radius):
      let (width, height) = (max(rect.width, 0), max(rect.height, 0))
      return SVGElement(
        "rect",
        [
          "x": rect.x.svg, "y": rect.y.svg, "width": width.svg, "height": height.svg,
          "rx": max(min(radius, width / 2, height / 2), 0).svg,
        ])
    case .path(let start, let steps):
      let commands = steps.map { step in
        switch step {
        case .line(let end): "L\(end.svg)"
        case .arc(let end, let radius, let isClockwise):
          "A\(radius.svg) \(radius.svg) 0 0 \(isClockwise ? 1 : 0) \(end.svg)"
        }
      }
      return SVGElement("path", ["d": "M\(start.svg)\(commands.joined())Z"])
    }
  }

  private static func filter(for layer: DrawnLayer) -> SVGElement {
    var (steps, results, reach) = ([SVGElement](), ["SourceGraphic"], 0.0)
    for (shadow, isInner) in [(layer.shadow, false), (layer.innerShadow, true)] {
      guard let shadow else { continue }
      let name = isInner ? "inner" : "outer"
      reach = max(reach, 3 * shadow.radius + max(abs(shadow.offset.x), abs(shadow.offset.y)))
      steps += [
        SVGElement("feFlood", ["flood-color": shadow.color.svg, "flood-opacity": shadow.color.alpha.svg]),
        SVGElement("feComposite", ["in2": "SourceAlpha", "operator": isInner ? "out" : "in"]),
        SVGElement("feOffset", ["dx": shadow.offset.x.svg, "dy": shadow.offset.y.svg]),
        SVGElement("feGaussianBlur", ["stdDeviation": shadow.radius.svg]),
      ]
      if isInner { steps.append(SVGElement("feComposite", ["in2": "SourceAlpha", "operator": "in"])) }
      steps[steps.count - 1].add(["result": name])
      results.insert(name, at: isInner ? results.count : 0)
    }
    return SVGElement(
      "filter",
      [
        "filterUnits": "userSpaceOnUse", "color-interpolation-filters": "sRGB", "x": (-reach).svg, "y": (-reach).svg,
        "width": (max(layer.frame.width, 0) + 2 * reach).svg, "height": (max(layer.frame.height, 0) + 2 * reach).svg,
      ], children: steps + [SVGElement("feMerge", children: results.map { SVGElement("feMergeNode", ["in": $0]) })])
  }
}

extension Double {
  var svg: String { decimalText(places: 3) }
}

extension AnimatedPoint {
  fileprivate var svg: String { "\(x.svg) \(y.svg)" }
}

extension AnimatedColor {
  /// Without its alpha, which SVG takes apart.
  var svg: String {
    [red, green, blue].map { UInt8(Double.minimum(Double.maximum($0, 0), 1) * 255 + 0.5) }.hexColor
  }
}
