//! `limn2d lsp`, spoken to as an editor would.

use std::io::BufReader;
use std::ops::Range;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::project::{EVERYTHING, Project};

struct Editor {
    project: Project,
    server: Child,
    output: BufReader<ChildStdout>,
    /// Of the last request, or of the last text.
    count: i32,
    text: String,
}

impl Editor {
    fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_limn2d"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { project: Project::new(), server, output, count: 0, text: String::new() };
        editor.request("initialize", json!({"capabilities": {}}));
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.path(name).display()).replace(' ', "%20")
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("the server has stopped")
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.to_owned(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.unwrap();
            }
        }
    }

    fn open_file(&mut self, name: &str, text: &str) {
        self.count += 1;
        let document = json!({"uri": self.uri(name), "languageId": "ron", "version": self.count, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// Opens `my scene.ron`, which is not on the disk. Gives the position of the `|` in `text`, which is taken out.
    fn open(&mut self, text: &str) -> Value {
        self.text = text.replacen('|', "", 1);
        self.open_file("my scene.ron", &self.text.clone());
        let before = text.split('|').next().unwrap();
        json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
    }

    /// Replaces part of one line of `my scene.ron`.
    fn change(&mut self, line: u64, units: Range<u64>, text: &str) {
        self.count += 1;
        let [start, end] = [units.start, units.end].map(|unit| json!({"line": line, "character": unit}));
        let document = json!({"uri": self.uri("my scene.ron"), "version": self.count});
        let changes = json!([{"range": {"start": start, "end": end}, "text": text}]);
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    }

    fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri("my scene.ron")});
        self.request(&format!("textDocument/{method}"), params)
    }

    fn ask_at(&mut self, method: &str, text: &str) -> Value {
        let position = self.open(text);
        self.ask(method, json!({"position": position}))
    }

    fn offers(&mut self, text: &str) -> Vec<String> {
        let list = self.ask_at("completion", text);
        list["items"].as_array().into_iter().flatten().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }

    /// The diagnostics for the text that was sent last.
    fn diagnostics(&mut self) -> Vec<Value> {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.receive()
                && params["version"] == self.count
            {
                return params["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    /// The messages for another open file, once every change so far has been checked.
    fn messages_in(&mut self, name: &str) -> Vec<String> {
        // Files are published in order of their names, so this one comes last.
        self.open_file("zz.ron", "Scene()");
        let mut found = Vec::new();
        loop {
            let Message::Notification(Notification { params, .. }) = self.receive() else { continue };
            if params["uri"] == self.uri(name) {
                found.clone_from(params["diagnostics"].as_array().unwrap());
            } else if params["version"] == self.count {
                return found.iter().map(|found| found["message"].as_str().unwrap().to_owned()).collect();
            }
        }
    }

    /// The open text with `edit` made, on a line of its own.
    fn edited(&self, edit: &Value) -> String {
        let mut units: Vec<_> = self.text.encode_utf16().collect();
        let [start, end] = ["start", "end"].map(|end| edit["range"][end]["character"].as_u64().unwrap() as usize);
        units.splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
        String::from_utf16(&units).unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return drop(self.server.kill());
        }
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        while Message::read(&mut self.output).unwrap().is_some() {}
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn mistakes_are_marked_as_they_are_typed() {
    let mut editor = Editor::new();
    let start = editor.open("(nodes: [\r\n(text: \"é🦊\", |positon: (1, 2))])");
    let found = editor.diagnostics();
    assert_eq!((&found[0]["range"]["start"], &found[0]["range"]["end"]["character"]), (&start, &json!(21)));

    editor.change(1, 19..19, "i");
    assert!(editor.diagnostics().iter().all(|found| found["severity"] == 2), "only the fox's glyph is missing");
}

#[test]
fn a_mistake_in_an_unsaved_file_shows_where_it_is_included() {
    let mut editor = Editor::new();
    editor.project.write("common.ron", "(nodes: [])");
    editor.open_file("common.ron", "(nodes: [(z: true)])");
    let start = editor.open(r#"(include: [|"common.ron"])"#);
    let found = editor.diagnostics();
    assert_eq!(found[0]["range"]["start"], start);
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], editor.uri("common.ron"));
}

#[test]
fn a_file_that_an_open_scene_uses_is_checked_as_part_of_it() {
    let mut editor = Editor::new();
    editor.open_file("common.ron", r#"(cameras: [(follow: "hero")])"#);
    editor.open_file("bat.ron", r#"(layers: ["SKI"], sprite: "dot.png")"#);
    assert_eq!(["common.ron", "bat.ron"].map(|name| editor.messages_in(name).len()), [1, 0]);

    editor.open(r#"(include: ["common.ron"], layers: ["SKY"], nodes: [(name: "hero"), (prefab: "bat.ron")])"#);
    assert_eq!(editor.messages_in("common.ron"), [""; 0]);
    assert_eq!(editor.messages_in("bat.ron"), [r#"unknown layer "SKI"; did you mean "SKY"?"#]);

    editor.open_file("bat.ron", r#"(layers: ["SKY"], sprite: "dot.png")"#);
    assert_eq!(["my scene.ron", "bat.ron"].map(|name| editor.messages_in(name).len()), [0, 0]);
}

#[test]
fn a_shaders_mistake_shows_where_it_is_named_for_as_long_as_it_is() {
    let mut editor = Editor::new();
    editor.project.write("wave2.frag", "#version 100\nvoid main() { gl_FragColor = nothing; }");
    let start = editor.open(r#"(materials: {"wave": (fragment: |"wave2.frag")})"#);
    let found = editor.diagnostics();
    assert!(found[0]["message"].as_str().unwrap().contains("wave2.frag:2:"), "{found:?}");
    assert_eq!(found[0]["range"]["start"], start);

    let digit = start["character"].as_u64().unwrap() + 5;
    editor.change(0, digit..digit + 1, "");
    assert_eq!(editor.diagnostics(), [Value::Null; 0]);
}

#[test]
fn art_is_decoded_again_once_it_changes() {
    let mut editor = Editor::new();
    let mut errors = |change: fn(&Project)| {
        change(&editor.project);
        editor.open(r#"(nodes: [(sprite: "dot.png")])"#);
        editor.diagnostics().len()
    };
    assert_eq!([errors(|_| {}), errors(|project| drop(project.write("dot.png", "spoilt")))], [0, 1]);
}

#[test]
fn a_suggestion_is_a_quick_fix() {
    let mut editor = Editor::new();
    for (wrong, right) in
        [("colr: \"red\"", "color: \"red\""), ("color: \"gren\"", "color: \"green\""), ("blend: Ad", "blend: Add")]
            .map(|(a, b)| (format!("shape: (circle: 1, {a})"), format!("shape: (circle: 1, {b})")))
            .into_iter()
            .chain([(r#"sprite: "./dott.png""#.to_owned(), r#"sprite: "./dot.png""#.to_owned())])
    {
        editor.open(&format!("(nodes: [(name: \"🦊\", {wrong})])"));
        let found = editor.diagnostics();
        let fixes = editor.ask("codeAction", json!({"range": found[0]["range"], "context": {"diagnostics": found}}));
        let edit = &fixes[0]["edit"]["changes"][editor.uri("my scene.ron")][0];
        assert_eq!(editor.edited(edit), format!("(nodes: [(name: \"🦊\", {right})])"));
    }
}

#[test]
fn fields_and_variants_are_completed_in_half_written_text() {
    let mut editor = Editor::new();
    assert_eq!(editor.offers("Scene(nodes: [(outline: (color: \"red\", |"), ["width"]);
    assert_eq!(editor.offers("Scene(nodes: [(sprite: (filter: N|\n tint: \"red\"))])"), ["Linear", "Nearest", "Sharp"]);
    assert_eq!(editor.offers("Scene(nodes: [(visible: |\n z: 1)])"), ["true", "false"]);
    assert!(editor.offers("(cameras: [(effects: [|])])").contains(&"Outline".to_owned()));
    assert!(editor.offers("(cameras: [(effects: [Outline(so|)])])").contains(&"softness".to_owned()));
    assert!(editor.offers("(nodes: [(outline: \"|\")])").contains(&"gold".to_owned()));
    for comment in ["// a |\n", "z: 1, // a \"b\" |\n", "/* a\n | */", "visible: /* | */ true"] {
        assert_eq!(editor.offers(&format!("(nodes: [({comment})])")), [""; 0], "{comment}");
    }
    assert_eq!(editor.offers("(nodes: [(outline: (color: \"red\" /* a */, /* b */ |"), ["width"]);
    assert_eq!(editor.offers("(nodes: [(text: \"Well, you|\n)])"), [""; 0]);

    let list = editor.ask_at("completion", "(nodes: [(text: \"🦊\", outline: (wi|))])");
    assert_eq!(editor.edited(&list["items"][1]["textEdit"]), "(nodes: [(text: \"🦊\", outline: (width: ))])");
    for (typed, completed) in [("wi|dht: 1", "width: 1"), ("wi|color: 1", "width: color: 1")] {
        let list = editor.ask_at("completion", &format!("(nodes: [(outline: ({typed}))])"));
        assert_eq!(editor.edited(&list["items"][1]["textEdit"]), format!("(nodes: [(outline: ({completed}))])"));
    }
}

#[test]
fn names_and_paths_are_completed() {
    let mut editor = Editor::new();
    let atlas = r#"{"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "animations": {"fly": ["f"]},
        "meta": {"image": "../dot.png"}}"#;
    editor.project.write("lib/bat.json", atlas);
    let common = r#"(layers: ["UI"], materials: {"wave": ()}, prefabs: {"bat": (sprite: (atlas: "bat.json"))},
        nodes: [(name: "héros", children: [(name: "hat")])])"#;
    editor.project.write("lib/common.ron", common);
    let mut offers = |rest: &str| editor.offers(&format!("(include: [\"lib/common.ron\"], {rest}"));
    assert_eq!(offers("nodes: [(layers: [\"|"), ["DEFAULT", "OUTLINE", "UI"]);
    assert_eq!(offers("nodes: [(prefab: |)])"), ["bat", "lib/"]);
    assert_eq!(offers("cameras: [(effects: [Shader(\"|\")])])"), ["wave"]);
    assert_eq!(offers("cameras: [(follow: \"|\")])"), ["hat", "héros"]);
    assert!(offers("cameras: [(follow: \"héros/h|\")])").contains(&"héros/hat".to_owned()));
    assert_eq!(offers("sounds: {\"a\": \"|\"})"), ["lib/"]);
    assert_eq!(offers("nodes: [(prefab: \"bat\", sprite: (animation: \"|\"))])"), ["fly"]);
    assert_eq!(offers("nodes: [(sprite: (animations: {\"idle\": ()}, animation: \"|\"))])"), ["idle"]);
    assert_eq!(offers("nodes: [(sprite: \"|\")])"), ["dot.png", "lib/"]);
    assert_eq!(offers("nodes: [(sprite: (atlas: \"lib/b|\n))])"), ["lib/bat.json"]);
}

#[test]
fn nodes_from_prefabs_and_maps_can_be_followed() {
    let mut editor = Editor::new();
    editor.project.write("bat.ron", r#"(children: [(name: "wing")])"#);
    let map =
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><group name="fog"/></map>"#;
    editor.project.write("a.tmx", map);
    let position = editor.open(
        r#"(cameras: [(follow: "|fog")], prefabs: {"ship": (children: [(name: "pilot")])}, nodes: [(tilemap: "a.tmx"),
            (prefab: "ship"), (prefab: "bat.ron"), (data: (name: ")"), position: (1, 2), name: "last")])"#,
    );
    assert_eq!(editor.diagnostics(), [Value::Null; 0]);
    let list = editor.ask("completion", json!({"position": position}));
    let labels: Vec<_> = list["items"].as_array().unwrap().iter().map(|item| &item["label"]).collect();
    assert_eq!(labels, ["fog", "last", "pilot", "wing"]);
}

#[test]
fn hover_gives_the_manuals_meaning_and_default() {
    let mut editor = Editor::new();
    for text in ["(nodes: [(sprite: (stroke: (wi|dth: 3)))])", "(nodes: [(sprite: (stroke: (width: |3)))])"] {
        assert_eq!(editor.ask_at("hover", text)["contents"]["value"], "**width**: Its width.\n\nDefault: `1`");
    }
}

#[test]
fn a_name_leads_to_its_declaration_and_a_path_to_its_file() {
    let mut editor = Editor::new();
    editor.project.write("common.ron", "(prefabs: {\n  \"bat\": ()})");
    let place = editor.ask_at("definition", r#"(include: ["common.ron"], nodes: [(prefab: "b|at")])"#);
    assert_eq!(
        (&place["uri"], &place["range"]["start"]),
        (&json!(editor.uri("common.ron")), &json!({"line": 1, "character": 2}))
    );
    assert_eq!(editor.ask_at("definition", r#"(nodes: [(sprite: "d|ot.png")])"#)["uri"], editor.uri("dot.png"));
    let text = r#"(nodes: [(name: "ship", children: [(name: "pilot")])], cameras: [(follow: "ship/pi|lot")])"#;
    assert_eq!(editor.ask_at("definition", text)["range"]["start"]["character"], text.find("\"pilot").unwrap());
}

#[test]
fn the_outline_is_the_node_tree_and_colours_have_swatches() {
    let mut editor = Editor::new();
    editor.open(
        r#"(prefabs: {"bat": ()}, nodes: [(name: "red", children: [(sprite: (image: "a/b.png", tint: "lime"))])])"#,
    );
    let outline = editor.ask("documentSymbol", json!({}));
    assert_eq!(
        [&outline[0]["name"], &outline[1]["name"], &outline[1]["children"][0]["name"]],
        ["bat", "red", "sprite b.png"]
    );
    let swatches = editor.ask("documentColor", json!({}));
    let lime = json!({"red": 0.0, "green": 1.0, "blue": 0.0, "alpha": 1.0});
    assert_eq!((swatches.as_array().unwrap().len(), &swatches[0]["color"]), (1, &lime));
    let written = editor.ask("colorPresentation", json!({"color": lime, "range": swatches[0]["range"]}));
    assert_eq!(written[0]["label"], "\"#00ff00\"");
}

#[test]
fn other_ron_is_left_alone() {
    let mut editor = Editor::new();
    for text in
        ["Config(size: (1, 2), |)", "(size: (1, 2), fullscreen: true, |)", "(nodes: [], edges: [], start: 1, |)", "[|]"]
    {
        assert_eq!(editor.ask_at("completion", text), Value::Null, "{text}");
    }
    editor.open("(nodes: [(z: true)])");
    assert_eq!(editor.diagnostics().len(), 1);
    editor.open("Config(volume: 3)");
    let Message::Notification(cleared) = editor.receive() else { panic!("expected diagnostics") };
    assert_eq!(cleared.params["diagnostics"], json!([]));
}

#[test]
fn no_prefix_of_a_scene_stops_the_server() {
    let (mut editor, text) = (Editor::new(), EVERYTHING.replacen('"', "\"é🦊", 9));
    let deep = format!("(nodes: {}", "[(children: ".repeat(20_000));
    for prefix in text.char_indices().map(|(at, _)| &text[..at]).step_by(41).chain([deep.as_str()]) {
        let position = editor.open(prefix);
        for method in ["completion", "hover", "definition", "documentColor"] {
            editor.ask(method, json!({"position": position}));
        }
    }
    editor.open(&text[..text.len() / 2]);
    assert!(!editor.diagnostics().is_empty());
}
