/// What the end of a file's name promises.
enum FileEnding {
  private static let tables: Set = ["csv", "tsv", "json", "ndjson"]

  /// Formats whose readers would refuse plain text.
  private static let foreign = Set(
    """
    xlsx xls ods numbers parquet feather arrow npy npz pkl h5 mat sqlite db xml yaml yml plist pdf png jpg jpeg gif webp \
    avif heic bmp tif tiff mp4 mov webm zip gz bz2 xz zst lottie tgs gltf glb svg html htm css
    """.split(separator: " "))

  /// The path's ending, if it is that of a format which `format` cannot pass for.
  static func misleading(in path: String, for format: String) -> String? {
    let name = path.split(separator: "/").last ?? ""
    guard let ending = name.split(separator: ".").dropFirst().last?.lowercased(), !format.hasPrefix(ending) else {
      return nil
    }
    let isMarkup = format == "svg" || format == "html"
    return foreign.contains(ending[...]) || (isMarkup && tables.contains(ending)) ? ending : nil
  }
}
