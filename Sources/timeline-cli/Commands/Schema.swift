import ComponentScenes
import Timeline

extension Command {
  static let schema = Command(
    name: "schema",
    summary: "Print the JSON Schema of scene and component files",
    details: "Name it under \"$schema\" in a scene, and an editor will complete keys and mark misspelt ones.",
    options: [.output],
    examples: ["Save the schema beside your scenes": "schema -o timeline.schema.json"]
  ) { invocation in
    let text = try SceneSchema.document(
      alsoAccepting: [("component", ComponentSchema.file)], definitions: ComponentSchema.definitions
    ).text()
    try invocation.withOutput(as: "json") { try $0.write(text) }
  }
}
